package since

import (
	"os"
	"path/filepath"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/internal/baseline"
	"github.com/surelint/surelint/internal/source"
)

// revision is the work tree or the merge base.
type revision struct {
	*driver.Engine
	root    string
	request driver.Request
	report  *driver.Report
	index   *revisionIndex
}

func (r *revision) tree() baseline.Tree {
	return baseline.Tree{Root: r.root, Dir: r.Dir(), Read: r.report.Source}
}

// toName returns a file's slash path from the root, which is the same in both
// revisions. file is absolute, or relative as in a diagnostic.
func (r *revision) toName(file string) string { return r.tree().RelativeName(file) }

func (r *revision) toPath(name string) string { return filepath.Join(r.root, name) }

// newBaseRevision creates the engine that checks the requested paths in the merge base.
func (c *comparison) newBaseRevision(requested []string) (*revision, error) {
	base := &revision{root: c.checkout.dir, report: &driver.Report{}, index: &revisionIndex{}}
	// A path that the base lacks may be a renamed sibling, so its nearest existing ancestor is used.
	toBasePath := func(path string) string {
		for path = base.toPath(c.head.toName(path)); source.Within(base.root, path); path = filepath.Dir(path) {
			if _, err := os.Stat(path); err == nil {
				return path
			}
		}
		return base.root
	}
	for _, root := range requested {
		base.request.Paths = append(base.request.Paths, toBasePath(root))
	}
	options := c.options
	options.Dir, options.Progress = toBasePath(c.head.Dir()), nil
	options.NoBaseline = true
	if options.Config != "" {
		options.Config = base.toPath(c.explicitConfigName())
	}
	var err error
	base.Engine, err = driver.New(options)
	return base, err
}
