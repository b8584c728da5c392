package unitcheck

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver/internal/config"
	"github.com/surelint/surelint/driver/internal/passes"
	"github.com/surelint/surelint/driver/internal/ruleset"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/suppress"
)

// regressionCode is reported only by --since, so a check cannot tell whether its suppression is stale.
const regressionCode = "S0201"

// suppressions are a unit's suppression comments.
type suppressions struct {
	*suppress.Index
	// usedBy lists the rules whose findings each directive has suppressed.
	usedBy map[*suppress.Directive][]*ruleset.Entry
	// listedNames holds, in lower case, each name in a `//surelint:ignore` comment.
	listedNames map[string]bool
}

func parseSuppressions(unit *ir.Unit) suppressions {
	s := suppressions{suppress.NewIndex(unit), map[*suppress.Directive][]*ruleset.Entry{}, map[string]bool{}}
	for _, d := range s.Directives {
		if d.IsThirdParty {
			continue
		}
		for _, name := range d.Rules {
			s.listedNames[strings.ToLower(name)] = true
		}
	}
	return s
}

// match reports whether a comment suppresses the candidate or one of its
// duplicates, and marks each such comment as used.
func (s *suppressions) match(c candidate, isCompileError bool) bool {
	if len(s.Directives) == 0 {
		return false
	}
	_, owner := c.resolveSetting()
	identity := suppress.Rule{Code: c.entry.Code, Names: []string{c.entry.Name, c.entry.Suite, c.entry.Group, owner.Code, owner.Name}}
	if c.entry.Configured {
		identity.Names = append(identity.Names, suppress.ForbidGroup)
	}
	directives := s.FindSuppressing(c.finding.Span, identity, isCompileError)
	for _, d := range directives {
		if !slices.Contains(s.usedBy[d], c.entry) || !slices.Contains(s.usedBy[d], owner) {
			s.usedBy[d] = append(s.usedBy[d], c.entry, owner)
		}
	}
	isSuppressed := len(directives) > 0
	for _, duplicate := range c.duplicates {
		isSuppressed = s.match(duplicate, isCompileError) || isSuppressed
	}
	return isSuppressed
}

// isListed reports whether a `//surelint:ignore` comment lists the rule.
func (s *suppressions) isListed(entry *ruleset.Entry) bool {
	return len(s.listedNames) > 0 && (s.listedNames[strings.ToLower(entry.Code)] || s.listedNames[strings.ToLower(entry.Name)])
}

// validateSuppressions reports S0300. It must run after every rule.
func (c *checker) validateSuppressions() {
	// A compile error may have hidden the finding that a directive suppresses.
	hasCompileError := slices.ContainsFunc(c.unit.Faults, func(f ir.Fault) bool { return f.Kind.Class != ir.Unused })
	declarations := sync.OnceValue(func() []*ir.Node { return listDeclarations(c.unit) })
	for _, d := range c.suppressions.Directives {
		if d.IsThirdParty {
			continue
		}
		profile := c.profileAt(d.Comment.Start)
		message, staleCodes := validateDirective(profile, d, c.suppressions.usedBy[d], hasCompileError)
		if message == "" {
			continue
		}
		index := len(c.result.Findings)
		c.addDriverFinding(profile, suppressionCode, &rule.Finding{Span: d.Comment, Message: message})
		if staleCodes != nil && index < len(c.result.Findings) && c.unit.Language == ir.Go {
			c.result.Findings[index].StaleSuppression = &StaleSuppression{staleCodes, listReferences(c.unit, declarations(), d.Covered)}
		}
	}
}

// validateDirective returns the S0300 message for d, or "" if d is valid.
// staleCodes is set if its only fault is that it suppresses nothing for them.
func validateDirective(profile *config.Profile, d *suppress.Directive, usedBy []*ruleset.Entry, hasCompileError bool) (message string, staleCodes []string) {
	if len(d.Rules) == 0 {
		return "this suppression names no rule", nil
	}
	for _, name := range d.Rules {
		entry := profile.Rules.Lookup(name)
		switch {
		case entry == nil && !profile.IsExternal(name):
			return fmt.Sprintf("this suppression names an %v", profile.Rules.Unknown(name)), nil
		case entry == nil || entry.Code == regressionCode || !profile.Setting(entry).On && !canRunWhenOff(profile, entry):
			// The rule did not run, so d may still be needed.
		case entry.IsAlwaysOn():
			return entry.Code + " cannot be suppressed, because it means that code was not checked", nil
		case !hasCompileError && !slices.Contains(usedBy, entry):
			staleCodes = append(staleCodes, entry.Code)
		}
	}
	if d.Reason == "" {
		return "this suppression gives no reason, so it has no effect", nil
	}
	if staleCodes != nil {
		return formatStaleMessage(staleCodes), staleCodes
	}
	return "", nil
}

// IsPlannedForStaleCheck reports whether a rule's facts are computed even if it
// is off, so that S0300 can tell whether a suppression of it is stale.
func IsPlannedForStaleCheck(profile *config.Profile, entry *ruleset.Entry) bool {
	isCheapDefault := !entry.Optional && !entry.IsExternal && !entry.Dependencies && !entry.GoSyntax
	return isCheapDefault && profile.Setting(profile.Rules.Lookup(suppressionCode)).On
}

// canRunWhenOff reports whether a rule that is off can still run on a loaded
// unit: its facts are planned, or it needs none and no more type information than the IR has.
func canRunWhenOff(profile *config.Profile, entry *ruleset.Entry) bool {
	if IsPlannedForStaleCheck(profile, entry) {
		return true
	}
	required := passes.ComputeRequirements([]*analysis.Analyzer{entry.Analyzer}, ir.Go)
	return required.Reported.Mode == plan.LoadBodies && required.Project.Mode == plan.LoadDeclarations
}
