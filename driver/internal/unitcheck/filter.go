package unitcheck

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/config"
	"github.com/surelint/surelint/driver/internal/ruleset"
	"github.com/surelint/surelint/frontend/ir"
)

// resolveSetting returns the setting that governs the finding, and its owner:
// the rule that it supersedes, or else its own. Selecting either rule selects it.
func (c candidate) resolveSetting() (setting config.Setting, owner *ruleset.Entry) {
	setting = c.profile.Setting(c.entry)
	owner = c.profile.Rules.Lookup(c.finding.Supersedes)
	if owner == nil {
		return setting, c.entry
	}
	setting.On = setting.On || c.profile.Setting(owner).On
	setting.Named = setting.Named || c.profile.Setting(owner).Named
	return setting, owner
}

// isEnforced reports whether the unit's language version has the restriction
// that the version since introduced. Selecting a rule by name enforces it in any version.
func (c *checker) isEnforced(profile *config.Profile, setting config.Setting, since string) bool {
	return since == "" || setting.Named || c.traits.IsEnforced(cmp.Or(profile.LanguageVersion, c.unit.Version), since)
}

func (c *checker) isCandidateEnforced(candidate candidate, setting config.Setting) bool {
	profile, finding := candidate.profile, candidate.finding
	if finding.Until != "" && !setting.Named && c.isEnforced(profile, setting, finding.Until) {
		return false
	}
	return c.isEnforced(profile, setting, candidate.entry.Since) && c.isEnforced(profile, setting, finding.Since) &&
		(finding.Fault == nil || c.isEnforced(profile, setting, finding.Fault.Since))
}

// addFinding adds the candidate to the result, unless it is filtered out.
func (c *checker) addFinding(candidate candidate) {
	entry, found := candidate.entry, candidate.finding
	if found.Supersedes == "" && c.superseded[found.Fault] {
		return
	}
	setting, owner := candidate.resolveSetting()
	if c.onlyRule != nil {
		setting.On = !setting.Ignored
	}
	isMandatory := owner.IsAlwaysOn()
	isSelected := setting.On || isMandatory
	isCompileError := found.Fault != nil || isMandatory ||
		c.traits.RejectsRuleErrors && entry.WarnsIn&c.unit.Language == 0 && entry.Stage != rule.Lint
	// This comes before the filters, so that a comment for a rule that is off is not stale.
	isSuppressed := !isMandatory && c.suppressions.match(candidate, isCompileError)
	blockedRule := c.blocking.blockedRule[found.Fault]
	if !isSelected && blockedRule == nil || !c.isCandidateEnforced(candidate, setting) {
		return
	}
	if c.unit.FileAt(found.Span.Start).Generated && !isCompileError {
		return
	}

	if setting.TrustsFixes && entry.IsExternal {
		found = trustFirstFix(found)
	}
	finding := c.locator.newFinding(entry, found)
	d := &finding.Diagnostic
	finding.IsSuppressed, d.IsCompileError = isSuppressed, isCompileError
	if setting.On && !isMandatory {
		d.Severity = candidate.profile.Severity(entry, c.unit.Language)
	}
	c.downgradeUnverified(d)
	if setting.NoFix {
		d.DowngradeToGuess("rules.toml sets `fix = false` for this rule")
	} else if !setting.On {
		d.DowngradeToGuess("the rule is not selected")
	}
	if !isSelected {
		d.Help = diagnostic.Text(fmt.Sprintf("%s is not selected, but this error prevents %s from checking the code. %s", owner.Code, blockedRule.Code, d.Help))
		c.blocking.pending = append(c.blocking.pending, pendingError{finding, c.findDeclaration(found.Span)})
		return
	}
	if len(c.blocking.blockedRule) > 0 && d.Severity == diagnostic.Error && !isSuppressed {
		c.blocking.hasSelectedError[c.findDeclaration(found.Span)] = true
	}
	c.result.Findings = append(c.result.Findings, finding)
}

// trustFirstFix returns a copy of found whose first fix is exact if it passes verification.
func trustFirstFix(found *rule.Finding) *rule.Finding {
	if len(found.Fixes) == 0 {
		return found
	}
	trusted := *found
	trusted.Fixes, trusted.Declined = slices.Clone(found.Fixes), ""
	trusted.Fixes[0] = rule.ExactIfItChecks(found.Fixes[0].Message, found.Fixes[0].Edits...)
	return &trusted
}

// downgradeUnverified downgrades an error to a warning, and an exact fix to a guess, if
// it may not hold in the unit's language version.
func (c *checker) downgradeUnverified(d *diagnostic.Diagnostic) {
	if c.traits.ExplainUnverified == nil {
		return
	}
	var insertedText strings.Builder
	if fix := d.ExactFix(); fix != nil {
		for _, edit := range fix.Edits {
			insertedText.WriteString(edit.Text)
		}
	}
	errorReason, fixReason := c.traits.ExplainUnverified(c.unit.Version, d.Code, insertedText.String())
	if errorReason != "" {
		d.Severity, d.IsCompileError = diagnostic.Warning, false
		d.Message += " (" + errorReason + ")"
	}
	if fixReason != "" {
		d.DowngradeToGuess(fixReason)
	}
}

// addDriverFinding adds a finding of one of the [DriverRules].
func (c *checker) addDriverFinding(profile *config.Profile, code string, finding *rule.Finding) {
	c.addFinding(candidate{profile: profile, entry: profile.Rules.Lookup(code), finding: finding})
}

// reportSkippedAnalyzers fails a unit that an external analyzer could not run
// on, unless a compile error fails it already.
func (c *checker) reportSkippedAnalyzers() {
	isCompileError := func(f Finding) bool {
		return f.Diagnostic.Severity == diagnostic.Error && f.Diagnostic.IsCompileError && !f.IsSuppressed
	}
	if c.runner.SkipReason == "" || slices.ContainsFunc(c.result.Findings, isCompileError) {
		return
	}
	start := c.unit.Files[0].Base
	finding := rule.Finding{
		Span: ir.Span{Start: start, End: start}, Message: c.runner.SkipReason,
		Help: "Fix any compile errors, which the default rules list. For cgo, run that analyzer under go vet and ignore it here.",
	}
	if len(c.unit.Faults) > 0 {
		finding.Span = c.unit.Faults[0].Span
		finding.Message += ": " + c.unit.Faults[0].Detail
	}
	c.addDriverFinding(c.defaultProfile, LoadCode, &finding)
	// S0001 is always on, so it was not filtered out.
	c.result.Findings[len(c.result.Findings)-1].IsSkipNotice = true
}
