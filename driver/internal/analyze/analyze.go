// Package analyze runs analyzers over the targets of a plan, in import order
// and on every core. It passes facts from each unit to its importers, and loads
// a unit only if the result cache has no entry for it.
package analyze

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/driver/internal/config"
	"github.com/surelint/surelint/driver/internal/depfacts"
	"github.com/surelint/surelint/driver/internal/facts"
	"github.com/surelint/surelint/driver/internal/passes"
	"github.com/surelint/surelint/driver/internal/scheduler"
	"github.com/surelint/surelint/driver/internal/unitcheck"
	"github.com/surelint/surelint/driver/internal/workdir"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// Job is the analysis of one language's targets in one snapshot.
type Job struct {
	Dir      workdir.Dir
	Language ir.Language
	Platform plan.Platform
	Traits   *plan.Traits
	Snapshot *source.Snapshot
	// Targets are all of the plan's, and Requested those to run the rules on.
	Targets, Requested []*plan.Target

	Configs *config.Finder
	// Profiles are the distinct settings of the requested targets' files.
	Profiles []*config.Profile
	Flags    *FlagSetter
	Cache    *ResultCache
	// Portable, if set, is shared with the jobs of the other platforms.
	Portable *PortableResults
	// Inspector, if set, runs on the requested targets in place of the selected rules.
	Inspector *Inspector
	// Progress, if set, is called as requested targets finish, from any goroutine.
	Progress func(done, total int)
}

// Inspector is a single analyzer whose result is never cached.
type Inspector struct {
	Analyzer *analysis.Analyzer
	// Inputs are the results of analyzers that it requires, which then do not run.
	Inputs map[*analysis.Analyzer]any
	// IsRule is set to collect the analyzer's findings, as for a selected rule.
	IsRule bool
}

// Result is all that is kept of one unit. It is immutable, and its fields are
// exported for encoding/gob.
type Result struct {
	Check     unitcheck.Result
	Facts     facts.Set
	FactReads FactReads
	// IsBroken is set for a Go package with a syntax or type error.
	IsBroken bool
	// LoadedModules are the other modules whose bodies the rules read.
	LoadedModules []string
	LoadedDigest  source.Digest

	// isUncacheable is set when the result depends on more than its key covers.
	isUncacheable bool
	// skipPersist is set when checking again is faster than decoding the result.
	skipPersist bool
	// importUses is set until the result is added to [Job.Portable].
	importUses []plan.ImportUse
}

// run is the state of one call of Run.
type run struct {
	job          Job
	requirements passes.Requirements
	// salt hashes the inputs that all units share.
	salt     source.Digest
	onDemand *depfacts.Provider
	// units has an entry for each target before any worker starts.
	units map[*plan.Target]*unitState
}

type unitState struct {
	isRequested bool
	result      *Result
	// prerequisites and factSource are set by linkPrerequisites.
	prerequisites []*plan.Target
	factSource    *plan.Target
	facts         facts.Set
	// visibleFacts hashes the facts of the unit and of all that it imports. It is
	// zero if there are none, so that such an import changes no key.
	visibleFacts source.Digest
	// bodyFingerprint is computed only if another unit's rules read this one's bodies.
	bodyFingerprint     source.Digest
	bodyFingerprintOnce sync.Once
}

// Run returns the results of the requested targets and of those that supply facts to them.
func Run(ctx context.Context, job Job) (map[*plan.Target]*Result, error) {
	requirements, salt, err := job.selectAnalyzers()
	if err != nil {
		return nil, err
	}
	r := &run{job: job, requirements: requirements, salt: salt, units: make(map[*plan.Target]*unitState, len(job.Targets))}
	states := make([]unitState, len(job.Targets))
	for i, target := range job.Targets {
		r.units[target] = &states[i]
	}
	for _, target := range job.Requested {
		r.units[target].isRequested = true
	}

	r.onDemand = depfacts.NewProvider(&job.Cache.dependencyFacts, job.Snapshot, job.Targets, requirements.OnDemand)
	r.linkPrerequisites()
	if !job.Traits.LoadsFast && len(job.Requested) > 0 {
		job.Cache.share(identifyProject(job.Dir, job.Requested[0]))
	}

	var doneCount atomic.Int64
	err = scheduler.Run(ctx, job.Requested, r.listPrerequisites, func(group []*plan.Target) error {
		if err := r.analyzeGroup(ctx, group); err != nil {
			return err
		}
		for _, target := range group {
			if job.Progress != nil && r.units[target].isRequested {
				job.Progress(int(doneCount.Add(1)), len(job.Requested))
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if job.Snapshot.Changed() == "" {
		r.onDemand.Save()
	}
	results := make(map[*plan.Target]*Result, len(job.Targets))
	for target, unit := range r.units {
		if unit.result != nil {
			results[target] = unit.result
		}
	}
	return results, nil
}

// analyzeGroup analyzes one target, or the members of an import cycle. A cycle's
// facts are computed first, so that each member sees those of all the others.
func (r *run) analyzeGroup(ctx context.Context, group []*plan.Target) (err error) {
	visibleFacts := r.hashImportedFacts(group)
	isCycle := len(group) > 1
	for _, target := range group {
		unit := r.units[target]
		unit.result, err = r.getResult(ctx, target, unit.isRequested && !isCycle, visibleFacts)
		if err != nil {
			return err
		}
		unit.facts = unit.result.Facts
		visibleFacts = hashFacts([]source.Digest{visibleFacts}, unit.facts)
	}
	for _, target := range group {
		unit := r.units[target]
		unit.visibleFacts = visibleFacts
		if unit.isRequested && isCycle {
			unit.result, err = r.getResult(ctx, target, true, visibleFacts)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// getResult returns the cached result, or loads and analyzes the target. With
// runRules false it computes only facts.
func (r *run) getResult(ctx context.Context, target *plan.Target, runRules bool, visibleFacts source.Digest) (result *Result, err error) {
	defer func() {
		if value := recover(); value != nil {
			failure := fmt.Sprintf("checking %s failed: %v", target.Path, passes.NewPanicError(value))
			result = &Result{Check: unitcheck.Result{Failures: []string{failure}}}
		}
	}()
	work := r.requirements.For(target, runRules)
	if !runRules && len(work.Analyzers) == 0 {
		return &Result{}, nil
	}
	if reused := r.reuseFacts(target); reused != nil {
		return reused, nil
	}
	profiles, err := r.listProfiles(target)
	if err != nil {
		return nil, err
	}
	imports := r.newImportIndex(target)
	if runRules && r.job.Inspector != nil {
		return r.analyzeTarget(ctx, target, imports, work, profiles, runRules)
	}

	key := r.computeKey(target, work.Mode, profiles, runRules)
	result = r.job.Cache.get(key)
	isValid := result != nil && r.isCacheEntryValid(target, result)
	if isValid && result.FactReads.Visible == visibleFacts {
		return result, nil
	}
	hasSameFacts := func(earlier *Result) bool {
		reads := &earlier.FactReads
		return reads.Visible == visibleFacts || !reads.IsAll && r.hashReads(reads, imports) == reads.Digest
	}
	portable := r.newPortableUnit(target, work.Mode, profiles, runRules)
	if !isValid || !hasSameFacts(result) {
		result = portable.findResult(func(other *Result) bool { return r.isCacheEntryValid(target, other) && hasSameFacts(other) })
	}
	isReused := result != nil
	if isReused {
		result = new(*result)
	} else {
		result, err = r.analyzeTarget(ctx, target, imports, work, profiles, runRules)
	}
	if err == nil && ctx.Err() == nil {
		result.FactReads.Visible = visibleFacts
		if !isReused {
			portable.addResult(result)
		}
		r.job.Cache.put(key, result)
	}
	return result, err
}

// maxPersistedFindings is about where decoding a fast-loading unit's findings takes as long as checking it.
const maxPersistedFindings = 16

func (r *run) analyzeTarget(ctx context.Context, target *plan.Target, imports importIndex, work passes.Work, profiles []*config.Profile, runRules bool) (*Result, error) {
	loaded, err := target.Load(ctx, work.Mode)
	if err != nil {
		return nil, err
	}
	runner := passes.New(target.Path, loaded, r.job.Snapshot, imports.facts)
	result := &Result{IsBroken: loaded.Go != nil && loaded.Go.Broken}
	if r.job.Portable != nil {
		result.importUses = listImportUses(loaded.Go, work.Mode)
	}
	if !r.onDemand.IsEmpty() && !result.IsBroken {
		if err := r.onDemand.Provide(ctx, runner.Facts, loaded.Go, imports.targets(), work.Analyzers); err != nil {
			return nil, err
		}
	}
	// A dependency has no settings of its own, and takes those of the first requested file.
	runner.Configure(&append(profiles, r.job.Profiles...)[0].Settings)
	input := unitcheck.Input{Dir: r.job.Dir, Runner: runner, Traits: r.job.Traits, Files: target.Files, Profiles: profiles}
	inspector := r.job.Inspector
	if inspector != nil {
		runner.Provide(inspector.Inputs)
		input.OnlyRule = inspector.Analyzer
	}
	for _, analyzer := range work.Analyzers {
		runner.Run(analyzer)
	}

	if runRules && inspector != nil && !inspector.IsRule {
		runner.Run(inspector.Analyzer)
	} else if runRules {
		result.Check = unitcheck.Run(input)
	}
	result.Facts, err = runner.Facts.Encode()
	if err != nil {
		runner.Failures = append(runner.Failures, err.Error())
	}
	result.FactReads = newFactReads(runner.Facts)
	result.FactReads.Digest = r.hashReads(&result.FactReads, imports)
	result.Check.Failures = append(result.Check.Failures, runner.Failures...)
	result.skipPersist = r.job.Traits.LoadsFast && len(result.Check.Findings) > maxPersistedFindings
	if unit := runner.Lowered(); unit != nil {
		r.recordDynamicDependencies(result, target, unit)
	}
	runner.Close()
	return result, nil
}

// listProfiles returns the settings of each of a target's files. A dependency's
// own rules.toml is never read.
func (r *run) listProfiles(target *plan.Target) ([]*config.Profile, error) {
	if !target.InProject && !target.Reported {
		return nil, nil
	}
	profiles := make([]*config.Profile, len(target.Files))
	for i, file := range target.Files {
		profile, err := r.job.Configs.Profile(file)
		if err != nil {
			return nil, err
		}
		profiles[i] = profile
	}
	return slices.Clip(profiles), nil
}
