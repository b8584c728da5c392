// Package sets finds Go's closed sets: enums and sealed interfaces.
//
// Go has no such declaration, so they are inferred by convention from a
// package's declarations. Only the test for types that are merely embedded
// reads function bodies, and it affects no importer. An ambiguous type is left
// open, because a missed finding costs less than a false one.
package sets

import (
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
)

// Analyzer exports a [Closed] fact for each closed set. Its result is a [*Finder].
var Analyzer = &analysis.Analyzer{
	Name:             "surelintsets",
	Doc:              "finds enums and sealed interfaces",
	FactTypes:        []analysis.Fact{new(Closed)},
	ResultType:       reflect.TypeFor[*Finder](),
	RunDespiteErrors: true,
	Run:              run,
}

// Closed is the fact that a named type is a closed set. It lists its members by
// name, because an importer may see only part of the declaring package.
type Closed struct {
	// Members are in declared order.
	Members []Member
	Origin  Origin
}

// Member is a constant, or a type that implements a sealed interface.
type Member struct {
	Name string
	// Value is a constant's value, as [FormatValue] gives it.
	Value string
	// Aliases are later constants with the same value.
	Aliases []string
	// Pointer is set when only the pointer to the type implements the interface.
	Pointer bool
	// Partial is set for a type that implements only some instances of a generic interface.
	Partial bool
}

// Origin says where a package comes from.
type Origin uint8

// The origins.
const (
	Workspace Origin = iota
	Dependency
	Toolchain
)

// AFact implements [analysis.Fact].
func (*Closed) AFact() {}

func (c *Closed) String() string {
	names := make([]string, len(c.Members))
	for i, member := range c.Members {
		names[i] = member.Name
	}
	return "closed(" + strings.Join(names, ", ") + ")"
}

// Finder looks up the closed sets that one package can see.
type Finder struct {
	pass *analysis.Pass
	// Origin is that of the pass's package.
	Origin Origin
}

func run(pass *analysis.Pass) (any, error) {
	finder := &Finder{pass, findOrigin(pass)}
	var decls []*ast.GenDecl
	for _, file := range pass.Files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok {
				decls = append(decls, decl)
			}
		}
	}
	scope := collectDeclarations(pass.Fset, pass.Pkg.Scope(), decls)
	scope.boxed = sync.OnceValue(func() map[*types.TypeName]bool { return findBoxedTypes(pass) })
	for _, name := range scope.types {
		if members := scope.findMembers(name); members != nil {
			pass.ExportObjectFact(name, &Closed{members, finder.Origin})
		}
	}
	return finder, nil
}

// Declared returns the set that the declaring package found for a type, or nil.
func (f *Finder) Declared(name *types.TypeName) *Closed {
	if name.Pkg() == f.pass.Pkg && name.Parent() != nil && name.Parent() != name.Pkg().Scope() {
		return f.findLocal(name)
	}
	closed := new(Closed)
	if !f.pass.ImportObjectFact(name, closed) {
		return nil
	}
	return closed
}

// findLocal classifies a type declared in a function, which cannot have a fact.
func (f *Finder) findLocal(name *types.TypeName) *Closed {
	scope := name.Parent()
	var decls []*ast.GenDecl
	for _, file := range f.pass.Files {
		ast.Inspect(file, func(n ast.Node) bool {
			if n == nil || n.End() < scope.Pos() || n.Pos() > scope.End() {
				return false
			}
			if decl, ok := n.(*ast.GenDecl); ok && scope.Contains(decl.Pos()) {
				decls = append(decls, decl)
			}
			return true
		})
	}
	return newClosed(collectDeclarations(f.pass.Fset, scope, decls).findMembers(name), f.Origin)
}

// Inferred classifies a type from its package's types, without source or facts.
func (f *Finder) Inferred(name *types.TypeName) *Closed {
	return newClosed(collectDeclarations(f.pass.Fset, name.Pkg().Scope(), nil).findMembers(name), Dependency)
}

func newClosed(members []Member, origin Origin) *Closed {
	if members == nil {
		return nil
	}
	return &Closed{members, origin}
}

func findOrigin(pass *analysis.Pass) Origin {
	module := pass.Module
	if module != nil && module.Version != "" {
		return Dependency
	}
	if module != nil && module.Path != "" || len(pass.Files) == 0 {
		return Workspace
	}
	// Drivers give no module for the standard library, nor for any package in GOPATH mode.
	dir := path.Dir(filepath.ToSlash(pass.Fset.Position(pass.Files[0].Package).Filename))
	if src, ok := strings.CutSuffix(dir, pass.Pkg.Path()); ok {
		if _, err := os.Stat(src + "unsafe/unsafe.go"); err == nil {
			return Toolchain
		}
	}
	return Workspace
}

// The directives that mark an interface as closed, and any type as open.
const (
	SumDirective  = "//sumtype:decl"
	OpenDirective = "//surelint:open"
)

// FindDirective returns the directive that applies to a type's declaration, or "".
func FindDirective(decl *ast.GenDecl, spec *ast.TypeSpec) string {
	found := ""
	for _, group := range []*ast.CommentGroup{decl.Doc, spec.Doc, spec.Comment} {
		if group == nil {
			continue
		}
		for _, comment := range group.List {
			switch strings.Fields(comment.Text)[0] {
			case OpenDirective:
				return OpenDirective
			case SumDirective:
				found = SumDirective
			}
		}
	}
	return found
}

func isInTestFile(fset *token.FileSet, pos token.Pos) bool {
	file := fset.File(pos)
	return file != nil && strings.HasSuffix(file.Name(), "_test.go")
}
