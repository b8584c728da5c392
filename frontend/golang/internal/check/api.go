package check

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/surelint/surelint/frontend/golang/internal/lower"
	"github.com/surelint/surelint/frontend/golang/internal/parse"
	"github.com/surelint/surelint/frontend/ir"
)

// packageAPI is a package as its importers see it.
type packageAPI struct {
	lastUsed int
	// outline is set, until the build starts, if computing the key also computed
	// the outline.
	outline *outlineResult
	start   sync.Once
	done    chan struct{}

	// The remaining fields may be read once done is closed.
	loadGaps
	types *types.Package
	// base, if set, declares some of the objects in the scope of types.
	base       *types.Package
	tokenFiles []*token.File
	inProject  bool
	// files are kept for the project's packages, whose closed sets are read from them.
	files  []*parse.File
	owners func() lower.Owners
}

// startAPI starts to build the package's API, unless that has already begun.
func (p *Package) startAPI() *packageAPI {
	p.apiKey()
	api := p.api
	api.start.Do(func() {
		go func() {
			defer close(api.done)
			defer func() {
				if panicValue := recover(); panicValue != nil {
					api.err = fmt.Errorf("checking the declarations of %s failed: %v", p.Path, panicValue)
				}
			}()
			p.buildAPI(api)
		}()
	})
	return api
}

func (p *Package) buildAPI(api *packageAPI) {
	if p.Path == "unsafe" {
		api.types = types.Unsafe
		return
	}
	shared := p.getOutline(api.outline)
	api.outline = nil
	result := shared.load()
	api.hasUnreadableFile, api.err = result.hasUnreadableFile, result.err
	api.addUnparsed(p, result.UnparsedText)
	if result.hasUnreadableFile {
		api.addIncomplete(p.Path)
	}
	// Parsing waits for the imports, so that few syntax trees are in memory at
	// once.
	imports := p.newImporter(result.Imports)
	imports.await(&api.loadGaps)
	if p.base != nil {
		base := p.base.startAPI()
		<-base.done
		api.base = base.types
		api.merge(&base.loadGaps)
	}
	if api.err != nil {
		return
	}

	files := shared.parse()
	for i, file := range result.Files {
		api.addUnparsed(p, parse.UnparsedText(file.Text, files[i].Gaps))
	}
	if api.base != nil {
		api.types = p.checkExtension(api.base, files, imports)
	} else {
		api.types = p.checkWithoutBodies(files, imports, nil)
	}
	api.tokenFiles, api.inProject = p.listTokenFiles(files), p.InProject
	p.checker.retainFiles(api.tokenFiles)
	if p.InProject {
		api.files = files
	}
	api.owners = sync.OnceValue(func() lower.Owners { return lower.FindFieldOwners(api.types) })
	p.checker.apisByTypes.Store(api.types, api)
}

// checkWithoutBodies type-checks the declarations in files. info may be nil.
func (p *Package) checkWithoutBodies(files []*parse.File, imports *importer, info *types.Info) *types.Package {
	pkg := types.NewPackage(p.Path, p.Name)
	p.addDeclarations(pkg, listSyntax(files), imports, info)
	return pkg
}

// addDeclarations type-checks the declarations in files and adds them to pkg.
func (p *Package) addDeclarations(pkg *types.Package, files []*ast.File, imports *importer, info *types.Info) {
	config := &types.Config{IgnoreFuncBodies: true, FakeImportC: true, Importer: imports, Sizes: p.sizes, Error: func(error) {}}
	// Errors are reported where the package itself is checked.
	_ = types.NewChecker(config, p.checker.fset, pkg, info).Files(files)
}

func listSyntax(files []*parse.File) []*ast.File {
	syntax := make([]*ast.File, len(files))
	for i, file := range files {
		syntax[i] = file.Syntax
	}
	return syntax
}

func (p *Package) listTokenFiles(files []*parse.File) []*token.File {
	tokens := make([]*token.File, len(files))
	for i, file := range files {
		tokens[i] = p.checker.fset.File(file.Syntax.FileStart)
	}
	return tokens
}

// importer gives go/types the APIs of a package's imports.
type importer struct {
	from  *Package
	paths []string
	apis  []*packageAPI
}

// newImporter starts to build the APIs of the imports at paths, which are
// sorted.
func (p *Package) newImporter(paths []string) *importer {
	im := &importer{p, paths, make([]*packageAPI, len(paths))}
	for i, imported := range p.findImports(paths) {
		if imported != nil {
			im.apis[i] = imported.startAPI()
		}
	}
	return im
}

// await waits for the APIs, and merges their load gaps into gaps.
func (im *importer) await(gaps *loadGaps) {
	for _, api := range im.apis {
		if api == nil {
			continue
		}
		<-api.done
		gaps.merge(&api.loadGaps)
	}
}

// Import returns an empty package along with any error, so that go/types
// reports no use of its members.
func (im *importer) Import(written string) (*types.Package, error) {
	if at, found := slices.BinarySearch(im.paths, written); found && im.apis[at] != nil {
		return im.apis[at].types, nil
	}
	reason := "it was not found"
	if edge := im.from.Import(written); edge != nil && edge.Failure != "" {
		reason = edge.Failure
	}
	return types.NewPackage(written, guessPackageName(written)), errors.New(reason)
}

// guessPackageName guesses a package's name, as yaml for gopkg.in/yaml.v3.
func guessPackageName(importPath string) string {
	name := path.Base(importPath)
	if len(name) > 1 && name[0] == 'v' && strings.Trim(name[1:], "0123456789") == "" {
		name = path.Base(path.Dir(importPath))
	}
	for word := range ir.WordsOf(strings.TrimPrefix(name, "go-")) {
		return word
	}
	return "unnamed"
}
