package analyze

import (
	"path/filepath"
	"strconv"

	"github.com/surelint/surelint/driver/internal/config"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// computeKey hashes all that a result depends on, except for imported facts and
// dynamic dependencies. Paths are relative, so checkouts share results.
func (r *run) computeKey(target *plan.Target, mode plan.LoadMode, profiles []*config.Profile, runRules bool) source.Digest {
	var hasher source.Hasher
	// Platforms with one fingerprint may see different facts, and would evict each other's result.
	hasher.Text(r.job.Platform.Name())
	hasher.Digest(r.hashInputs(target, target.Fingerprint(mode), profiles, runRules))
	return hasher.Sum()
}

// hashInputs combines a target's fingerprint with its settings.
func (r *run) hashInputs(target *plan.Target, fingerprint source.Digest, profiles []*config.Profile, runRules bool) source.Digest {
	var hasher source.Hasher
	hasher.Digest(r.salt)
	hasher.Digest(fingerprint)
	hasher.Text(target.Path, strconv.FormatBool(runRules))
	for i, profile := range profiles {
		hasher.Digest(profile.Digest)
		hasher.Text(r.job.Dir.Relative(target.Files[i]))
	}
	if runRules && len(target.Files) > 0 {
		for _, name := range r.requirements.ConfigFiles {
			r.hashConfigFiles(&hasher, filepath.Dir(target.Files[0]), name)
		}
	}
	return hasher.Sum()
}

// hashConfigFiles adds the content of each file called name in dir and its ancestors.
func (r *run) hashConfigFiles(hasher *source.Hasher, dir, name string) {
	if path := filepath.Join(dir, name); r.job.Snapshot.Unreadable(path) == nil {
		hasher.Digest(r.job.Snapshot.Digest(path))
	}
	if parent := filepath.Dir(dir); parent != dir {
		r.hashConfigFiles(hasher, parent, name)
	}
}
