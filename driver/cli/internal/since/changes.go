package since

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/importers"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// changes finds the directories that differ between the revisions. A check can
// be removed only in such a directory or in its importers, so nothing else is
// indexed. It compares directories so that a deleted file counts.
type changes struct {
	head, base *revision
	disk       *source.Snapshot
	// sources and manifests cache the results by directory name.
	sources, manifests map[string]bool
}

func newChanges(head, base *revision) *changes {
	return &changes{head, base, source.NewSnapshot(head.request.Overlay), map[string]bool{}, map[string]bool{}}
}

// newInspectRequest returns a request to run analyzer on the affected targets of r.
// Load errors are ignored, since the check has reported them.
func (c *changes) newInspectRequest(r *revision, analyzer *analysis.Analyzer) driver.InspectRequest {
	return driver.InspectRequest{
		Request: r.request, Analyzer: analyzer, OnLoadError: func(plan.LoadError) {},
		SelectTargets: func(targets []*plan.Target) []*plan.Target { return c.filterAffected(r, targets) },
	}
}

// filterAffected returns the requested targets of r that the change can affect.
func (c *changes) filterAffected(r *revision, targets []*plan.Target) []*plan.Target {
	return importers.FindTransitive(targets, func(target *plan.Target) bool {
		return slices.ContainsFunc(target.Files, func(file string) bool {
			name := r.toName(file)
			return filepath.IsLocal(name) && (c.hasChangedSource(path.Dir(name)) || c.hasChangedManifest(path.Dir(name)))
		})
	})
}

func (c *changes) hasChangedSource(dir string) bool {
	differs, isCached := c.sources[dir]
	if !isCached {
		current, currentErr := os.ReadDir(c.head.toPath(dir))
		old, oldErr := os.ReadDir(c.base.toPath(dir))
		differs = currentErr != nil || oldErr != nil || slices.ContainsFunc(slices.Concat(current, old), func(entry os.DirEntry) bool {
			return source.DetectLanguage(entry.Name()) != 0 && c.isFileChanged(path.Join(dir, entry.Name()))
		})
		c.sources[dir] = differs
	}
	return differs
}

var manifestNames = []string{"go.mod", "go.work", "package.json"}

// hasChangedManifest compares the build manifests in dir and its ancestors.
func (c *changes) hasChangedManifest(dir string) bool {
	differs, isCached := c.manifests[dir]
	if !isCached {
		differs = dir != "." && c.hasChangedManifest(path.Dir(dir)) ||
			slices.ContainsFunc(manifestNames, func(name string) bool { return c.isFileChanged(path.Join(dir, name)) })
		c.manifests[dir] = differs
	}
	return differs
}

func (c *changes) isFileChanged(name string) bool {
	current, currentErr := c.disk.Read(c.head.toPath(name))
	old, oldErr := c.disk.Read(c.base.toPath(name))
	return current != old || (currentErr == nil) != (oldErr == nil)
}
