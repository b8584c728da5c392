package analyze

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/surelint/surelint/driver/internal/config"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// PortableResults passes results between the jobs of one snapshot's platforms.
// The zero value is ready to use, and safe for concurrent use.
type PortableResults struct {
	mu sync.Mutex
	// byLocalKey is keyed by all of a result's inputs except for its imports.
	byLocalKey map[source.Digest][]portableResult
}

type portableResult struct {
	result      *Result
	fingerprint source.Digest
	// usesDigest is zero unless uses are all that the result depends on in its imports' API.
	uses       []plan.ImportUse
	usesDigest source.Digest
}

// portableUnit is a target's view of [PortableResults]. A nil one shares nothing.
type portableUnit struct {
	shared                *PortableResults
	loader                plan.PortableLoader
	localKey, fingerprint source.Digest
}

func (r *run) newPortableUnit(target *plan.Target, mode plan.LoadMode, profiles []*config.Profile, runRules bool) *portableUnit {
	loader, ok := target.Loader.(plan.PortableLoader)
	if !ok || r.job.Portable == nil {
		return nil
	}
	return &portableUnit{r.job.Portable, loader, r.hashInputs(target, loader.LocalFingerprint(mode), profiles, runRules), target.Fingerprint(mode)}
}

// findResult returns another platform's result whose imports are equivalent for this unit, or nil.
func (u *portableUnit) findResult(isValid func(*Result) bool) *Result {
	if u == nil {
		return nil
	}
	u.shared.mu.Lock()
	candidates := u.shared.byLocalKey[u.localKey]
	u.shared.mu.Unlock()
	for _, candidate := range candidates {
		if isValid(candidate.result) && (candidate.fingerprint == u.fingerprint || u.hasSameUses(candidate)) {
			return candidate.result
		}
	}
	return nil
}

func (u *portableUnit) hasSameUses(candidate portableResult) bool {
	if candidate.usesDigest == (source.Digest{}) {
		return false
	}
	digest, ok := u.loader.HashUses(candidate.uses)
	return ok && digest == candidate.usesDigest
}

// addResult offers a new result to the remaining platforms.
func (u *portableUnit) addResult(result *Result) {
	if u == nil || result.isUncacheable || len(result.Check.Failures) > 0 {
		return
	}
	entry := portableResult{result: result, fingerprint: u.fingerprint, uses: result.importUses}
	result.importUses = nil
	if entry.uses != nil {
		entry.usesDigest, _ = u.loader.HashUses(entry.uses) // It is zero on failure.
	}
	u.shared.mu.Lock()
	defer u.shared.mu.Unlock()
	if u.shared.byLocalKey == nil {
		u.shared.byLocalKey = map[source.Digest][]portableResult{}
	}
	u.shared.byLocalKey[u.localKey] = append(u.shared.byLocalKey[u.localKey], entry)
}

// listImportUses returns the imported package-level names that a package uses.
// It returns nil if the package's analysis may depend on more than their types:
// an error's suggestions come from whole scopes, unsafe and cgo expose memory
// layout, and an analyzer with full type information can inspect anything.
func listImportUses(pkg *plan.GoPackage, mode plan.LoadMode) []plan.ImportUse {
	if pkg == nil || pkg.Broken || pkg.Cgo || mode != plan.LoadBodies {
		return nil
	}
	isUsed := map[plan.ImportUse]bool{}
	for _, object := range pkg.Info.Uses {
		owner := object.Pkg()
		if owner == nil || owner == pkg.Types || object.Parent() != owner.Scope() {
			continue
		}
		if owner.Path() == "unsafe" {
			return nil
		}
		isUsed[plan.ImportUse{Path: owner.Path(), Name: object.Name()}] = true
	}
	uses := slices.AppendSeq([]plan.ImportUse{}, maps.Keys(isUsed))
	slices.SortFunc(uses, func(a, b plan.ImportUse) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Name, b.Name))
	})
	return uses
}
