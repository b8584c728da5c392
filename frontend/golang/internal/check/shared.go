package check

import (
	"go/parser"
	"path/filepath"
	"sync"

	"github.com/surelint/surelint/frontend/golang/internal/parse"
	"github.com/surelint/surelint/internal/source"
)

// sharedOutline is a package's outline and its syntax, which do not depend on
// the platform once the files are chosen.
type sharedOutline struct {
	load  func() *outlineResult
	parse func() []*parse.File
}

type sharedOutlineKey struct {
	content source.Digest
	dir     string
}

// getOutline returns the package's outline. computed, if not nil, is that outline.
// In a run with several platforms, the result is kept for the next until [Checker.Flush].
func (p *Package) getOutline(computed *outlineResult) *sharedOutline {
	shared := new(sharedOutline)
	shared.load = sync.OnceValue(func() *outlineResult {
		if computed != nil {
			return computed
		}
		return p.loadOutline(p.contentKey())
	})
	shared.parse = sync.OnceValue(func() []*parse.File { return p.parseOutline(shared.load()) })
	if !p.isMultiPlatform {
		return shared
	}
	known, _ := p.checker.sharedOutlines.LoadOrStore(sharedOutlineKey{p.contentKey(), p.Dir}, shared)
	return known.(*sharedOutline)
}

func (p *Package) parseOutline(result *outlineResult) []*parse.File {
	mode := parser.SkipObjectResolution
	if p.InProject {
		mode |= parser.ParseComments
	}
	files := make([]*parse.File, len(result.Files))
	for i, file := range result.Files {
		files[i] = parse.Source(p.checker.fset, filepath.Join(p.Dir, file.Path), file.Text, p.Name, mode)
	}
	return files
}
