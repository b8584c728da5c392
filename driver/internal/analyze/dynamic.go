package analyze

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/surelint/surelint/driver/internal/unitcheck"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// recordDynamicDependencies records what a unit's rules read that its cache key
// does not cover. Other modules' bodies can be revalidated later; an answer
// about the whole project cannot.
func (r *run) recordDynamicDependencies(result *Result, target *plan.Target, unit *ir.Unit) {
	usedProject, modules := unit.DynamicDependencies()
	result.LoadedModules = slices.Compact(slices.Sorted(slices.Values(modules)))
	digest, ok := r.hashModules(target, result.LoadedModules)
	result.LoadedDigest = digest
	result.isUncacheable = usedProject || !ok || slices.ContainsFunc(result.Check.Findings, func(finding unitcheck.Finding) bool {
		// Keys cover no absolute path, which an external analyzer's message or related location may have.
		return finding.HasImportedLocation || strings.Contains(finding.Diagnostic.Message, string(r.job.Dir)+string(filepath.Separator))
	})
}

func (r *run) isCacheEntryValid(target *plan.Target, cached *Result) bool {
	digest, ok := r.hashModules(target, cached.LoadedModules)
	return ok && digest == cached.LoadedDigest
}

// hashModules hashes the bodies of the modules at paths. It fails if target
// does not import them all, directly or indirectly.
func (r *run) hashModules(target *plan.Target, paths []string) (digest source.Digest, ok bool) {
	remaining := make(map[string]bool, len(paths))
	for _, path := range paths {
		remaining[path] = true
	}
	delete(remaining, target.Path)
	if len(remaining) == 0 {
		return digest, true
	}
	var hasher source.Hasher
	for imported := range target.WalkImports(func(*plan.Target) bool { return true }) {
		if !remaining[imported.Path] {
			continue
		}
		unit := r.units[imported]
		unit.bodyFingerprintOnce.Do(func() { unit.bodyFingerprint = imported.Fingerprint(plan.LoadBodies) })
		hasher.Digest(unit.bodyFingerprint)
		delete(remaining, imported.Path)
		if len(remaining) == 0 {
			return hasher.Sum(), true
		}
	}
	return digest, false
}
