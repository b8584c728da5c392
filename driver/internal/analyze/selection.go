package analyze

import (
	"flag"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/driver/internal/config"
	"github.com/surelint/surelint/driver/internal/metadata"
	"github.com/surelint/surelint/driver/internal/passes"
	"github.com/surelint/surelint/driver/internal/ruleset"
	"github.com/surelint/surelint/driver/internal/unitcheck"
	"github.com/surelint/surelint/internal/source"
)

// selectAnalyzers computes the requirements of the rules that are on for any
// requested file, or of the inspector. salt is part of every cache key.
func (job *Job) selectAnalyzers() (requirements passes.Requirements, salt source.Digest, err error) {
	var selected []*analysis.Analyzer
	var hasher source.Hasher
	for _, profile := range job.Profiles {
		for _, entry := range profile.Rules.Entries {
			// Two engines of one binary may offer different rules.
			hasher.Text(entry.Name)
			mayRun := profile.Setting(entry).On || entry.IsAlwaysOn() || len(entry.Supersedes) > 0 || unitcheck.IsPlannedForStaleCheck(profile, entry)
			if !mayRun || !entry.AppliesTo(job.Language) || slices.Contains(selected, entry.Analyzer) {
				continue
			}
			selected = append(selected, entry.Analyzer)
			if entry.IsExternal {
				if err := job.Flags.setFlags(entry, job.Profiles); err != nil {
					return requirements, salt, err
				}
			}
			entry.Analyzer.Flags.VisitAll(func(f *flag.Flag) { hasher.Text(f.Name, f.Value.String()) })
		}
	}
	if job.Inspector != nil {
		selected = []*analysis.Analyzer{job.Inspector.Analyzer}
	}
	requirements = passes.ComputeRequirements(selected, job.Language)
	for _, analyzer := range requirements.Project.Analyzers {
		hasher.Text(analyzer.Name)
	}
	if len(requirements.Dependency.Analyzers) > 0 && len(job.Profiles) > 0 {
		hasher.Digest(job.Profiles[0].Digest)
	}
	return requirements, hasher.Sum(), nil
}

// NeedsPositions reports whether profile selects an analyzer that may read the
// positions of imported Go objects: a third party's that has Go's syntax and types.
func NeedsPositions(profile *config.Profile) bool {
	return slices.ContainsFunc(profile.Rules.Entries, func(entry *ruleset.Entry) bool {
		return profile.Setting(entry).On && (entry.IsExternal || entry.GoSyntax) && !metadata.Get(entry.Analyzer).IgnoresImportedPositions
	})
}

// FlagSetter applies rules.toml options to the flags of external analyzers. It
// lives as long as its engine, so that it can reset a flag whose option was removed.
type FlagSetter struct {
	isConfigured map[*flag.Flag]bool
}

// setFlags fails if two profiles disagree, because flags are process-wide.
func (s *FlagSetter) setFlags(entry *ruleset.Entry, profiles []*config.Profile) (err error) {
	if s.isConfigured == nil {
		s.isConfigured = map[*flag.Flag]bool{}
	}
	entry.Analyzer.Flags.VisitAll(func(f *flag.Flag) {
		value, isConfigured := f.DefValue, false
		for _, profile := range profiles {
			option, ok := profile.Settings.Options[entry.Name][f.Name]
			if ok && isConfigured && option != value {
				err = fmt.Errorf("`%s` of %s is set to both %q and %q, and can have only one value in a run", f.Name, entry.Name, value, option)
			} else if ok {
				value, isConfigured = option, true
			}
		}
		if !isConfigured && !s.isConfigured[f] {
			return
		}
		s.isConfigured[f] = isConfigured
		if setErr := f.Value.Set(value); setErr != nil && isConfigured {
			err = fmt.Errorf("`%s` of %s cannot be %q: %w", f.Name, entry.Name, value, setErr)
		}
	})
	return err
}
