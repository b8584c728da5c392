package check

import (
	"go/ast"
	"go/parser"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/frontend/golang/internal/lower"
	"github.com/surelint/surelint/frontend/golang/internal/parse"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
)

// isServedByAPI reports whether the package's API is enough for mode.
func (p *Package) isServedByAPI(mode plan.LoadMode) bool {
	return mode == plan.LoadDeclarations && p.InProject
}

// Load parses and checks the package.
func (p *Package) Load(mode plan.LoadMode, newProject func(*ir.Unit) ir.Project) (*plan.Loaded, error) {
	if p.isServedByAPI(mode) && p.Path != "unsafe" {
		api := p.startAPI()
		<-api.done
		if api.err != nil {
			return nil, api.err
		}
		return p.newLoaded(newProject, api.files, api.types, new(types.Info), nil, func() {}), nil
	}

	paths := make([]string, len(p.Imports))
	status := lower.LoadStatus{FailedImports: map[string]bool{}}
	for i, edge := range p.Imports {
		paths[i] = edge.Path
		if edge.Package == nil {
			status.FailedImports[edge.Path] = edge.Failure != ""
		}
	}
	imports := p.newImporter(paths)
	var gaps loadGaps
	files, size := p.parse(mode, &gaps)
	tokens := p.listTokenFiles(files)
	imports.await(&gaps)
	if gaps.err != nil {
		p.checker.removeFiles(tokens)
		return nil, gaps.err
	}

	config := types.Config{FakeImportC: true, Importer: imports, Sizes: p.sizes, GoVersion: p.GoVersion}
	pkg, info := types.NewPackage(p.Path, p.Name), newInfo(mode, size)
	errs := checkFiles(config, p.checker.fset, pkg, info, listSyntax(files))
	errs = append(p.addNonTestErrors(errs, config, files, pkg, info), p.findCompilerErrors(files, pkg)...)
	imports.importBases(pkg)

	status.Unparsed, status.HasUnreadableFile = gaps.unparsed, gaps.hasUnreadableFile
	loaded := p.newLoaded(newProject, files, pkg, info, lower.FilterCascadingErrors(errs, files, pkg, info, status), func() {
		p.checker.removeFiles(tokens)
	})
	lowerUnit := loaded.Lower
	loaded.Lower = func(pass *analysis.Pass) *ir.Unit {
		unit := lowerUnit(pass)
		imports.reportImportErrors(unit)
		return unit
	}
	loaded.Go.Cgo = usesCgo(pkg)
	loaded.Go.Broken = len(loaded.Go.Errors) > 0 || len(errs) > 0 && !loaded.Go.Cgo || gaps.hasUnreadableFile ||
		slices.ContainsFunc(files, func(file *parse.File) bool { return len(file.Gaps) > 0 })
	if mode == plan.LoadFullTypeInfo {
		loaded.Go.OtherFiles, loaded.Go.IgnoredFiles = p.listOtherFiles()
	}
	return loaded, nil
}

func usesCgo(pkg *types.Package) bool {
	return slices.ContainsFunc(pkg.Imports(), func(imported *types.Package) bool { return imported.Path() == "C" })
}

// parse returns the package's files and their size in bytes.
func (p *Package) parse(mode plan.LoadMode, gaps *loadGaps) (files []*parse.File, size int) {
	parserMode := parser.ParseComments
	if mode < plan.LoadFullTypeInfo {
		parserMode |= parser.SkipObjectResolution
	}
	for _, path := range p.Files {
		text, err := p.read(path)
		if err != nil {
			text, gaps.hasUnreadableFile = "", true
		}
		file := parse.Source(p.checker.fset, path, text, p.Name, parserMode)
		if err != nil {
			file.Gaps, file.Unreadable = nil, err
		}
		gaps.addUnparsed(p, parse.UnparsedText(text, file.Gaps))
		if file.Syntax.Name.Name != p.Name {
			gaps.addUnparsed(p, text) // go/types reports the clause and skips the file.
		}
		files, size = append(files, file), size+len(text)
	}
	return files, size
}

func (p *Package) newLoaded(newProject func(*ir.Unit) ir.Project, files []*parse.File, pkg *types.Package, info *types.Info, errs []types.Error, release func()) *plan.Loaded {
	releaseNodes := func() {}
	inProject := func(other *types.Package) bool { return other == pkg && p.InProject || p.checker.isInProject(other) }
	return &plan.Loaded{
		Go: &plan.GoPackage{Fset: p.checker.fset, Files: listSyntax(files), Types: pkg, Info: info, Sizes: p.sizes, Errors: errs, Module: p.module()},
		Lower: func(pass *analysis.Pass) (unit *ir.Unit) {
			unit, releaseNodes = lower.BuildUnit(lower.Input{Pass: pass, Files: files, Errors: errs, InProject: inProject, NewProject: newProject, Owners: p.checker.getFieldOwners})
			return unit
		},
		Release: func() {
			releaseNodes()
			release()
		},
	}
}

func (c *Checker) isInProject(pkg *types.Package) bool {
	api, ok := c.apisByTypes.Load(pkg)
	return ok && api.(*packageAPI).inProject
}

func (c *Checker) getFieldOwners(pkg *types.Package) lower.Owners {
	if api, ok := c.apisByTypes.Load(pkg); ok {
		return api.(*packageAPI).owners()
	}
	return lower.FindFieldOwners(pkg)
}

func (p *Package) module() *analysis.Module {
	if p.Module == nil {
		return &analysis.Module{GoVersion: p.GoVersion}
	}
	return &analysis.Module{Path: p.Module.Path, Version: p.Module.Version, Main: p.Module.Main, Dir: p.Module.Dir, GoMod: p.Module.GoMod, GoVersion: p.GoVersion}
}

// listOtherFiles returns the package's non-Go files, and the files that constraints
// exclude. The go command never sees a name that starts with a dot or an underscore.
func (p *Package) listOtherFiles() (other, ignored []string) {
	if p.ImmutableVersion != "" || strings.HasSuffix(p.Name, "_test") {
		return nil, nil
	}
	isHidden := func(path string) bool { return strings.IndexAny(filepath.Base(path), "._") == 0 }
	return p.OtherFiles, slices.DeleteFunc(slices.Concat(p.IgnoredOtherFiles, p.IgnoredFiles), isHidden)
}

func newInfo(mode plan.LoadMode, size int) *types.Info {
	// Typical source bytes for each map entry.
	const perType, perUse, perDef = 14, 22, 130
	info := &types.Info{
		Types:     make(map[ast.Expr]types.TypeAndValue, size/perType),
		Uses:      make(map[*ast.Ident]types.Object, size/perUse),
		Defs:      make(map[*ast.Ident]types.Object, size/perDef),
		Implicits: map[ast.Node]types.Object{},
	}
	if mode == plan.LoadFullTypeInfo {
		info.Instances = map[*ast.Ident]types.Instance{}
		info.Selections = map[*ast.SelectorExpr]*types.Selection{}
		info.Scopes = map[ast.Node]*types.Scope{}
		info.FileVersions = map[*ast.File]string{}
	}
	return info
}
