package graph

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"

	"github.com/surelint/surelint/frontend/golang/internal/parse"
)

// linkTestVariant returns the package as its own tests compile it.
func (l *linker) linkTestVariant(pkgDir *packageDir, nonTest *Package) *Package {
	tested := new(*nonTest)
	tested.Files = slices.Concat(nonTest.Files, listPaths(pkgDir.tests))
	l.linkImports(tested, pkgDir, collectImports(pkgDir.nonTest, pkgDir.tests))
	cachedResults := map[*Package]bool{}
	for i := range tested.Imports {
		edge := &tested.Imports[i]
		if own := nonTest.Import(edge.Path); own != nil && own.Package == nil && edge.Package != nil {
			// The edge was removed from nonTest to break a cycle, so remove it here too.
			edge.Package = nil
			l.copyFailure(nonTest, tested, edge.Path)
		} else if l.dependsOn(edge.Package, nonTest, cachedResults) {
			edge.Package = nil
			l.broken = append(l.broken, brokenImport{tested, edge.Path, failure{
				message: fmt.Sprintf("import cycle in test: %s depends on %s; move the test to package %s_test", edge.Path, pkgDir.Path, pkgDir.name),
			}})
		}
	}
	return l.add(tested)
}

func (l *linker) linkExternalTests(pkgDir *packageDir, nonTest, tested *Package) *Package {
	pkg := new(*nonTest)
	pkg.Path, pkg.Name, pkg.Files = nonTest.Path+"_test", nonTest.Name+"_test", listPaths(pkgDir.externalTests)
	pkg.AllowsMissingBodies = pkgDir.Standard
	l.linkImports(pkg, pkgDir, collectImports(pkgDir.externalTests))
	if tested == nonTest {
		return l.add(pkg)
	}
	cachedResults := map[*Package]bool{}
	if l.countIntermediates(pkg, nonTest, cachedResults) <= maxCopies || !nonTest.InProject || l.mayAddMethods(pkgDir.tests) {
		l.redirect(pkg, nonTest, map[*Package]*Package{nonTest: tested}, cachedResults)
		return l.add(pkg)
	}
	for i := range pkg.Imports {
		if edge := &pkg.Imports[i]; edge.Package == nonTest {
			edge.Package, edge.Base = tested, nonTest
		}
	}
	return l.add(pkg)
}

// maxCopies limits the packages that are copied for one external test. Copies
// are what the go command builds, but their total is quadratic in the import depth.
const maxCopies = 16

// countIntermediates returns the number of packages through which pkg depends on nonTest.
func (l *linker) countIntermediates(pkg, nonTest *Package, cachedResults map[*Package]bool) (count int) {
	var visit func(importer *Package)
	visited := map[*Package]bool{nonTest: true}
	visit = func(importer *Package) {
		for _, edge := range importer.Imports {
			if count <= maxCopies && !visited[edge.Package] && l.dependsOn(edge.Package, nonTest, cachedResults) {
				visited[edge.Package] = true
				count++
				visit(edge.Package)
			}
		}
	}
	visit(pkg)
	return count
}

// mayAddMethods reports whether tests may declare a method on a non-test type,
// which changes that type for every package that depends on it.
func (l *linker) mayAddMethods(tests []file) bool {
	var receivers []*ast.Ident
	isTestType := map[string]bool{}
	for _, test := range tests {
		text, err := l.snapshot.Read(test.contentPath)
		parsed := parse.Source(token.NewFileSet(), "", text, "p", parser.SkipObjectResolution)
		if err != nil || len(parsed.Gaps) > 0 {
			return true
		}
		for _, decl := range parsed.Syntax.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if decl.Recv != nil {
					receivers = append(receivers, parse.GetReceiverName(decl))
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if spec, ok := spec.(*ast.TypeSpec); ok && !spec.Assign.IsValid() {
						isTestType[spec.Name.Name] = true
					}
				}
			}
		}
	}
	return slices.ContainsFunc(receivers, func(name *ast.Ident) bool { return name == nil || !isTestType[name.Name] })
}

// redirect replaces the imports of pkg that depend on nonTest by copies that
// depend on its test variant, so that pkg sees one version of each type.
func (l *linker) redirect(pkg, nonTest *Package, copies map[*Package]*Package, cachedResults map[*Package]bool) {
	for i, edge := range pkg.Imports {
		if !l.dependsOn(edge.Package, nonTest, cachedResults) {
			continue
		}
		if copies[edge.Package] == nil {
			variant := new(*edge.Package)
			variant.Imports = slices.Clone(variant.Imports)
			l.redirect(variant, nonTest, copies, cachedResults)
			copies[edge.Package] = l.add(variant)
		}
		pkg.Imports[i].Package = copies[edge.Package]
	}
}

// dependsOn reports whether from is target or depends on it.
func (l *linker) dependsOn(from, target *Package, cachedResults map[*Package]bool) bool {
	if from == nil || from == target || l.order[from] < l.order[target] {
		return from == target
	}
	result, ok := cachedResults[from]
	if !ok {
		result = slices.ContainsFunc(from.Imports, func(edge Import) bool { return l.dependsOn(edge.Package, target, cachedResults) })
		cachedResults[from] = result
	}
	return result
}
