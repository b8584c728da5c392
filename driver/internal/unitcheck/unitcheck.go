// Package unitcheck runs the selected rules on one loaded unit and reduces
// their findings to plain data.
//
// Rules report independently. This package alone applies the settings, drops a
// finding that another supersedes, and matches suppression comments.
package unitcheck

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/config"
	"github.com/surelint/surelint/driver/internal/passes"
	"github.com/surelint/surelint/driver/internal/ruleset"
	"github.com/surelint/surelint/driver/internal/workdir"
	"github.com/surelint/surelint/fixer"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
)

// Input is a loaded unit and its settings.
type Input struct {
	Dir    workdir.Dir
	Runner *passes.Runner
	Traits *plan.Traits
	// Profiles[i] is the settings of Files[i]. Any other file has Profiles[0].
	Files    []string
	Profiles []*config.Profile
	// OnlyRule, if set, is the one rule to run.
	OnlyRule *analysis.Analyzer
}

// Result holds no tree and no type, so it outlives the unit and can be cached.
type Result struct {
	Findings []Finding
	// CompileErrors do not depend on the selection. The fixer compares them before and after a fix.
	CompileErrors []fixer.CompileError
	// UnusedImports are those in files where their rule is off.
	UnusedImports []UnusedImport
	// FailedImports are the Go imports that did not load, whether reported here or elsewhere.
	FailedImports []diagnostic.Import
	Counts        map[string]int
	// Failures name the analyzers that crashed or broke their contract.
	Failures []string
}

// Finding is a diagnostic with the data that the fixer needs to verify its fix.
type Finding struct {
	Diagnostic   diagnostic.Diagnostic
	Unit         string
	Statement    fixer.Range
	ErrorClass   fixer.ErrorClass
	IsSuppressed bool
	// IsSkipNotice marks the S0001 that says that an analyzer could not run.
	IsSkipNotice bool
	// HasImportedLocation is set if a related location is outside the unit.
	HasImportedLocation bool
	// StaleSuppression is set for the S0300 of a comment that suppresses nothing.
	StaleSuppression *StaleSuppression
}

// checker is the state of one call of Run.
type checker struct {
	unit     *ir.Unit
	runner   *passes.Runner
	traits   *plan.Traits
	onlyRule *analysis.Analyzer
	locator  *locator

	// profileByFile omits the files that have defaultProfile.
	defaultProfile *config.Profile
	profileByFile  map[string]*config.Profile

	suppressions suppressions
	blocking     blockingErrors
	superseded   map[*ir.Fault]bool
	result       Result
}

// candidate is a rule's finding before filtering.
type candidate struct {
	profile *config.Profile
	entry   *ruleset.Entry
	finding *rule.Finding
	// duplicates are other rules' candidates for the same mistake, which have isDuplicate set.
	duplicates  []candidate
	isDuplicate bool
}

// Run checks the unit.
func Run(input Input) Result {
	unit := input.Runner.Unit()
	if unit == nil {
		return Result{}
	}
	c := &checker{
		unit: unit, runner: input.Runner, traits: input.Traits, onlyRule: input.OnlyRule,
		locator: &locator{dir: input.Dir, unit: unit}, suppressions: parseSuppressions(unit),
	}
	profiles := c.assignProfiles(input.Files, input.Profiles)
	if c.onlyRule == nil {
		c.blocking = blockingErrors{blockedRule: c.findBlockingErrors(), hasSelectedError: map[*ir.Node]bool{}}
	}

	var candidates []candidate
	for i, profile := range profiles {
		// Options are per pass, so each distinct profile needs passes of its own.
		if i > 0 {
			c.runner.Configure(&profile.Settings)
		}
		candidates = c.runRules(profile, candidates)
	}
	c.superseded = c.findSupersededFaults(candidates)
	for _, candidate := range c.mergeDuplicates(c.dropOverlapped(candidates)) {
		c.addFinding(candidate)
	}
	if c.onlyRule != nil {
		return c.result
	}

	c.recordUnusedImports()
	c.validateSuppressions()
	c.reportBlockingErrors()
	c.reportSkippedAnalyzers()
	c.reportUnownedErrors()
	c.recordCompileErrors()
	c.result.FailedImports = c.locator.listFailedImports()
	return c.result
}

// assignProfiles records each file's profile and returns the distinct ones.
func (c *checker) assignProfiles(files []string, profiles []*config.Profile) []*config.Profile {
	c.defaultProfile = profiles[0]
	distinct := profiles[:1:1]
	for i, profile := range profiles {
		if profile == c.defaultProfile {
			continue
		}
		if c.profileByFile == nil {
			c.profileByFile = map[string]*config.Profile{}
		}
		c.profileByFile[files[i]] = profile
		if !slices.Contains(distinct, profile) {
			distinct = append(distinct, profile)
		}
	}
	return distinct
}

func (c *checker) profileAt(pos ir.Pos) *config.Profile {
	return cmp.Or(c.profileByFile[c.unit.FileAt(pos).Path], c.defaultProfile)
}

// runRules appends the findings in the files that have profile.
func (c *checker) runRules(profile *config.Profile, candidates []candidate) []candidate {
	for _, entry := range profile.Rules.ByLanguage[c.unit.Language] {
		if !c.shouldRunRule(profile, entry) {
			continue
		}
		result := c.runner.Result(entry.Analyzer)
		if result == nil {
			continue
		}
		for i := range result.Findings {
			finding := &result.Findings[i]
			if !c.locator.isValid(finding.Span) {
				c.result.Failures = append(c.result.Failures, fmt.Sprintf("analyzer %s reported a span outside %s", entry.Name, c.unit.Path))
			} else if c.profileAt(finding.Span.Start) == profile {
				candidates = append(candidates, candidate{profile: profile, entry: entry, finding: finding})
			}
		}
		// Counts cover the whole unit, so one profile's pass supplies them.
		if profile == c.defaultProfile {
			c.addCounts(result.Counts)
		}
	}
	return candidates
}

func (c *checker) addCounts(counts map[string]int) {
	for label, count := range counts {
		if c.result.Counts == nil {
			c.result.Counts = map[string]int{}
		}
		c.result.Counts[label] += count
	}
}

func (c *checker) shouldRunRule(profile *config.Profile, entry *ruleset.Entry) bool {
	if c.onlyRule != nil {
		return entry.Analyzer == c.onlyRule
	}
	if len(entry.Facts) == 0 && !entry.ShouldRun(c.unit) {
		return false
	}
	setting := profile.Setting(entry)
	if (setting.On || entry.IsAlwaysOn()) && c.isEnforced(profile, setting, entry.Since) {
		return true
	}
	// A rule that is off still runs if it can replace a selected rule's finding, explains
	// why a selected rule is silent, or is needed to detect a stale suppression.
	return len(entry.Supersedes) > 0 || c.blocking.isOwner(entry) || c.suppressions.isListed(entry) && canRunWhenOff(profile, entry)
}

func (c *checker) recordCompileErrors() {
	for _, file := range c.unit.Files {
		if file.Unreadable != nil {
			c.result.CompileErrors = append(c.result.CompileErrors, NewUncheckedError(c.locator.dir.Relative(file.Path), file.Unreadable.Error()))
		}
	}
	for i := range c.unit.Faults {
		fault := &c.unit.Faults[i]
		if c.isEnforced(c.defaultProfile, config.Setting{}, fault.Since) && (fault.Kind.Class != ir.Unused || c.traits.RejectsUnused) {
			c.result.CompileErrors = append(c.result.CompileErrors, c.locator.newCompileError(fault))
		}
	}
}

// NewUncheckedError tells the fixer that a file could not be checked.
func NewUncheckedError(file, reason string) fixer.CompileError {
	return fixer.CompileError{File: file, Class: fixer.Unchecked, Name: reason, Description: "code that cannot be checked (" + reason + ")"}
}
