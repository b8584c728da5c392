package check

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"

	"github.com/surelint/surelint/frontend/golang/internal/lower"
	"github.com/surelint/surelint/frontend/golang/internal/outline"
	"github.com/surelint/surelint/frontend/golang/internal/parse"
	"github.com/surelint/surelint/internal/plan"
)

// functionLoader implements [plan.FunctionLoader].
//
// go/types checks either all of a package's bodies or none. So the declarations
// are checked once, and a body is checked later as a function literal in the
// scope of its declaration, whose parameters are then replaced by the declared ones.
type functionLoader struct {
	pkg   *Package
	types *types.Package
	// sources is keyed by the position of a function's name.
	sources map[token.Pos]functionSource
	isCgo   bool
	batch   *batch
}

type functionSource struct {
	outline.Range
	path string
	// imports maps the names of the file's imports to their paths.
	imports map[string]string
}

// batch is the functions added since the last call of Finish.
type batch struct {
	info *types.Info
	// texts caches the files that were read, by path.
	texts map[string]string
	// parsed has a file for each function that was parsed, or nil if it has no usable body.
	parsed     map[*types.Func]*ast.File
	checked    map[*types.Func]bool
	tokenFiles []*token.File
	// referenced are the package-level functions and variables that checked bodies refer to.
	referenced map[types.Object]bool
}

// NewFunctionLoader implements [plan.PartialLoader].
func (p *Package) NewFunctionLoader() (plan.FunctionLoader, error) {
	result := p.buildOutline(outline.Package{KeepsAll: true})
	if result.err != nil {
		return nil, result.err
	}
	l := &functionLoader{pkg: p, sources: map[token.Pos]functionSource{}}
	files := make([]*parse.File, len(result.Files))
	for i, file := range result.Files {
		source := result.Sources[i]
		path := p.Files[slices.IndexFunc(p.Files, func(path string) bool { return filepath.Base(path) == file.Path })]
		files[i] = parse.Source(p.checker.fset, path, file.Text, p.Name, parser.SkipObjectResolution)
		l.isCgo = l.isCgo || source.Imports["C"] != ""
		ranges := source.Functions
		for _, decl := range files[i].Syntax.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok && len(files[i].Gaps) == 0 {
				l.sources[function.Name.Pos()] = functionSource{ranges[0], path, source.Imports}
				ranges = ranges[1:]
			}
		}
	}
	// Nothing reports a position in an outline, so the file set need not keep them.
	defer p.checker.removeFiles(p.listTokenFiles(files))
	var err error
	l.types, err = p.checkDeclarations(files, result.Imports, nil)
	return l, err
}

func (l *functionLoader) Types() *types.Package { return l.types }

func (l *functionLoader) Add(function *types.Func, needsBody func(*ast.BlockStmt) bool) (*ast.FuncDecl, *types.Info) {
	if l.batch == nil {
		l.batch = &batch{
			info: newInfo(plan.LoadFullTypeInfo, 0), texts: map[string]string{},
			parsed: map[*types.Func]*ast.File{}, checked: map[*types.Func]bool{}, referenced: map[types.Object]bool{},
		}
	}
	b := l.batch
	file, isParsed := b.parsed[function]
	if !isParsed {
		file = l.parseFunction(function)
		b.parsed[function] = file
	}
	if file == nil {
		return nil, nil
	}
	decl := file.Decls[0].(*ast.FuncDecl)
	if !needsBody(decl.Body) {
		return nil, nil
	}
	if !b.checked[function] && !l.checkFunction(function, decl) {
		b.parsed[function] = nil
		return nil, nil
	}
	b.checked[function] = true
	return decl, b.info
}

// parseFunction returns a file that declares only function, or nil if that has no body.
func (l *functionLoader) parseFunction(function *types.Func) *ast.File {
	source, ok := l.sources[function.Pos()]
	if !ok {
		return nil
	}
	text, isRead := l.batch.texts[source.path]
	if !isRead {
		text, _ = l.pkg.read(source.path) // An unreadable file is too short for the range.
		l.batch.texts[source.path] = text
	}
	if source.End > len(text) {
		return nil
	}
	fset := l.pkg.checker.fset
	file, err := parser.ParseFile(fset, source.path, "package "+l.pkg.Name+";"+text[source.Start:source.End], parser.SkipObjectResolution)
	l.batch.tokenFiles = append(l.batch.tokenFiles, fset.File(file.FileStart))
	if err != nil || len(file.Decls) != 1 {
		return nil
	}
	if decl, ok := file.Decls[0].(*ast.FuncDecl); !ok || decl.Body == nil {
		return nil
	}
	return file
}

// checkFunction type-checks decl as the declaration of function, and reports whether it has no error.
func (l *functionLoader) checkFunction(function *types.Func, decl *ast.FuncDecl) bool {
	scope, info := function.Scope(), l.batch.info
	if scope == nil || !l.declareImports(decl, scope.Parent(), l.sources[function.Pos()].imports) {
		return false
	}
	// At the end of the signature its type parameters are in scope, and its parameters are not yet.
	decl.Type.TypeParams = nil
	literal := &ast.FuncLit{Type: decl.Type, Body: decl.Body}
	if types.CheckExpr(l.pkg.checker.fset, l.types, scope.End()-1, literal, info) != nil {
		return false
	}
	declared, checked := function.Signature(), info.TypeOf(literal).(*types.Signature)
	if declared.Params().Len() != checked.Params().Len() || declared.Results().Len() != checked.Results().Len() {
		return false
	}
	replacements := map[types.Object]types.Object{}
	for i := range checked.Params().Len() {
		replacements[checked.Params().At(i)] = declared.Params().At(i)
	}
	for i := range checked.Results().Len() {
		replacements[checked.Results().At(i)] = declared.Results().At(i)
	}

	isValid := true
	for node := range ast.Preorder(literal) {
		id, ok := node.(*ast.Ident)
		if !ok {
			continue
		}
		object := info.Uses[id]
		if replacement := replacements[object]; replacement != nil {
			info.Uses[id] = replacement
		} else if replacement := replacements[info.Defs[id]]; replacement != nil {
			info.Defs[id] = replacement
		}
		if isPackageLevelValue(object) {
			l.batch.referenced[object] = true
		}
		if variable, ok := info.ObjectOf(id).(*types.Var); l.isCgo && ok {
			object = variable
		}
		if l.isCgo && isTyped(object) && lower.InvolvesC(object.Type()) {
			isValid = false
		}
	}
	info.Defs[decl.Name] = function
	if decl.Recv != nil && len(decl.Recv.List) == 1 && len(decl.Recv.List[0].Names) == 1 {
		info.Defs[decl.Recv.List[0].Names[0]] = declared.Recv()
	}
	return isValid
}

func isTyped(object types.Object) bool {
	switch object.(type) {
	case *types.Func, *types.Var, *types.Const, *types.TypeName:
		return true
	}
	return false
}

func isPackageLevelValue(object types.Object) bool {
	switch object.(type) {
	case *types.Func, *types.Var:
		return object.Pkg() != nil && object.Parent() == object.Pkg().Scope()
	}
	return false
}

// declareImports adds to fileScope the imports that decl may use and that the
// outline did not need. It reports false if decl uses C, whose types are unknown.
func (l *functionLoader) declareImports(decl *ast.FuncDecl, fileScope *types.Scope, imports map[string]string) bool {
	for node := range ast.Preorder(decl) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok {
			continue
		}
		qualifier, ok := selector.X.(*ast.Ident)
		if !ok || imports[qualifier.Name] == "" {
			continue
		}
		path := imports[qualifier.Name]
		if path == "C" {
			return false
		}
		if fileScope.Lookup(qualifier.Name) != nil {
			continue
		}
		importer := l.pkg.newImporter([]string{path})
		importer.await(new(loadGaps))
		if imported, err := importer.Import(path); err == nil && imported != nil {
			fileScope.Insert(types.NewPkgName(token.NoPos, l.types, qualifier.Name, imported))
		}
	}
	return true
}

func (l *functionLoader) Finish() *plan.Loaded {
	b, p := l.batch, l.pkg
	l.batch = nil
	// Analyzers visit functions in source order, which can affect the facts of recursive ones.
	byPosition := func(a, b types.Object) int { return cmp.Compare(a.Pos(), b.Pos()) }
	for function := range b.parsed {
		b.referenced[function] = true
	}
	var files []*ast.File
	stubs := &ast.File{Name: ast.NewIdent(p.Name)}
	imports := map[*types.Package]bool{}
	for _, object := range slices.SortedFunc(maps.Keys(b.referenced), byPosition) {
		function, _ := object.(*types.Func)
		switch {
		case object.Pkg() != l.types:
			imports[object.Pkg()] = true
		case b.checked[function]:
			file := b.parsed[function]
			b.info.FileVersions[file], b.info.Scopes[file] = p.GoVersion, function.Scope().Parent()
			files = append(files, file)
		default:
			stubs.Decls = append(stubs.Decls, newStub(object, b.info))
		}
	}
	l.types.SetImports(slices.Collect(maps.Keys(imports)))
	return &plan.Loaded{
		Go:      &plan.GoPackage{Fset: p.checker.fset, Files: append(files, stubs), Types: l.types, Info: b.info, Sizes: p.sizes, Module: p.module()},
		Release: func() { p.checker.removeFiles(b.tokenFiles) },
	}
}

// newStub declares a function without a body, or a variable without a value, and records it in info.
func newStub(object types.Object, info *types.Info) ast.Decl {
	name := ast.NewIdent(object.Name())
	info.Defs[name] = object
	if _, isFunction := object.(*types.Func); isFunction {
		return &ast.FuncDecl{Name: name, Type: &ast.FuncType{Params: new(ast.FieldList)}}
	}
	return &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{&ast.ValueSpec{Names: []*ast.Ident{name}}}}
}
