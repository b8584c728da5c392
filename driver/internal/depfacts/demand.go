package depfacts

import (
	"go/ast"
	"go/types"
	"iter"
	"strings"

	"github.com/surelint/surelint/driver/internal/facts"
	"github.com/surelint/surelint/driver/internal/metadata"
	"github.com/surelint/surelint/internal/plan"
)

// demand is the facts that are needed from one package.
type demand struct {
	functions             map[functionName]analyzerSet
	wholePackageAnalyzers analyzerSet
}

type demands map[*types.Package]*demand

func (d demands) get(pkg *types.Package) *demand {
	if d[pkg] == nil {
		d[pkg] = &demand{functions: map[functionName]analyzerSet{}}
	}
	return d[pkg]
}

// add demands the facts that analyzers have about object.
func (d demands) add(object types.Object, analyzers analyzerSet) {
	if analyzers == 0 {
		return
	}
	if !hasDeclaredBody(object) {
		d.get(object.Pkg()).wholePackageAnalyzers |= analyzers
	} else if qualifier, ok := new(facts.Namer).Qualify(object); ok {
		d.get(object.Pkg()).functions[functionName{qualifier, object.Name()}] |= analyzers
	}
}

// hasDeclaredBody reports whether object is a function or a concrete method.
func hasDeclaredBody(object types.Object) bool {
	function, ok := object.(*types.Func)
	return ok && (function.Signature().Recv() == nil || !types.IsInterface(function.Signature().Recv().Type()))
}

// collectDemands returns the imported facts that analyzers can read on a whole package.
func (p *Provider) collectDemands(pkg *plan.GoPackage, analyzers analyzerSet, usedObjects []types.Object) demands {
	demands := demands{}
	for _, file := range pkg.Files {
		isTest := strings.HasSuffix(pkg.Fset.File(file.FileStart).Name(), "_test.go")
		for _, decl := range file.Decls {
			for reference := range findReferences(pkg.Types, pkg.Info, decl, true) {
				reference.IsInTest = isTest
				if !reference.IsLocal {
					demands.add(reference.Object, p.filterApplicable(analyzers, reference))
				}
			}
		}
	}
	var byMarker analyzerSet
	for i := range analyzers.all() {
		if p.scopes[i].Marker != "" {
			byMarker |= 1 << i
		}
	}
	if byMarker != 0 {
		for _, imported := range pkg.Types.Imports() {
			demands.get(imported).wholePackageAnalyzers |= byMarker
		}
		for _, object := range usedObjects {
			demands.get(object.Pkg()).wholePackageAnalyzers |= byMarker
		}
	}
	return demands
}

// filterApplicable returns the analyzers that can read a fact at reference.
func (p *Provider) filterApplicable(analyzers analyzerSet, reference metadata.Reference) (applicable analyzerSet) {
	for i := range analyzers.all() {
		if appliesTo := p.scopes[i].AppliesTo; appliesTo != nil && appliesTo(reference) {
			applicable |= 1 << i
		}
	}
	return applicable
}

// findReferences yields the uses under root of functions, and of fields and
// package-level variables of function type. root belongs to pkg. Function
// literals affect no fact, so they are skipped unless isReported is set.
func findReferences(pkg *types.Package, info *types.Info, root ast.Decl, isReported bool) iter.Seq[metadata.Reference] {
	return func(yield func(metadata.Reference) bool) {
		isStatementCallee := map[*ast.Ident]bool{}
		var isReturned map[*ast.Ident]bool
		if function, ok := root.(*ast.FuncDecl); ok {
			isReturned = findReturnedNames(info, function)
		}
		isDone := false
		ast.Inspect(root, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncLit:
				return isReported && !isDone
			case *ast.ExprStmt:
				if call, ok := ast.Unparen(node.X).(*ast.CallExpr); ok {
					isStatementCallee[findCalleeName(call.Fun)] = true
				}
			case *ast.Ident:
				if reference, ok := newReference(pkg, info.Uses[node]); ok && !isDone {
					reference.IsStatement, reference.MayBeReturned, reference.IsReported = isStatementCallee[node], isReturned[node], isReported
					isDone = !yield(reference)
				}
			}
			return !isDone
		})
	}
}

// newReference reports false unless object, which may be nil, can be called from another package.
func newReference(pkg *types.Package, object types.Object) (reference metadata.Reference, ok bool) {
	switch used := object.(type) {
	case *types.Func:
		object = used.Origin()
	case *types.Var:
		if used.Kind() != types.PackageVar && used.Kind() != types.FieldVar {
			return reference, false
		}
		object = used.Origin()
	default:
		return reference, false
	}
	signature, ok := object.Type().Underlying().(*types.Signature)
	return metadata.Reference{Object: object, Signature: signature, IsLocal: object.Pkg() == pkg}, ok && object.Pkg() != nil
}

// findCalleeName returns f in the callees f, x.f and f[T], and otherwise nil.
func findCalleeName(callee ast.Expr) *ast.Ident {
	switch callee := ast.Unparen(callee).(type) {
	case *ast.Ident:
		return callee
	case *ast.SelectorExpr:
		return callee.Sel
	case *ast.IndexExpr:
		return findCalleeName(callee.X)
	case *ast.IndexListExpr:
		return findCalleeName(callee.X)
	}
	return nil
}

// all yields the indexes in the set, in ascending order.
func (s analyzerSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; s>>i != 0; i++ {
			if s>>i&1 == 1 && !yield(i) {
				return
			}
		}
	}
}
