// Package lower turns a type-checked Go package into the shared IR.
//
// It reads an [analysis.Pass], so it works under any driver. Nodes are built
// eagerly, since rules find them by kind; types and symbols are thin views of
// go/types that work out members and closed sets only when asked.
package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/frontend/golang/internal/dialect"
	"github.com/surelint/surelint/frontend/golang/internal/parse"
	"github.com/surelint/surelint/frontend/golang/internal/sets"
	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

// Input is a pass and the extra information that its driver has.
type Input struct {
	// Pass has the result of [sets.Analyzer].
	Pass  *analysis.Pass
	Files []*parse.File
	// Errors are the type errors, without cascading errors.
	Errors []types.Error
	// InProject reports whether the project declares a package. If it is nil, the
	// driver must supply facts for all packages.
	InProject func(*types.Package) bool
	// NewProject returns the value of [ir.Unit.Project].
	NewProject func(*ir.Unit) ir.Project
	// Owners returns the [FindFieldOwners] of a package, which a driver may cache.
	Owners func(*types.Package) Owners
}

// BuildUnit lowers a package. release recycles its nodes, and need not be called.
func BuildUnit(in Input) (unit *ir.Unit, release func()) {
	storage := storages.Get().(*storage)
	unit = &storage.builder.Unit
	unit.Language, unit.Path, unit.Dialect = ir.Go, in.Pass.Pkg.Path(), dialect.Dialect{}
	l := &lowerer{view: newView(in), storage: storage, info: in.Pass.TypesInfo, undefined: findUndefinedNames(in.Errors)}

	base := ir.Pos(0)
	for _, file := range in.Files {
		unit.Files = append(unit.Files, l.lowerFile(file, base))
		base += ir.Pos(len(file.Source)) + 1
	}
	storage.builder.Index()
	recordFaults(unit, l.view, in)
	storage.builder.SetProject(in.NewProject(unit), nil)
	return unit, storage.release
}

// storage is the memory of one unit, reused to reduce garbage collection.
type storage struct {
	builder ir.Builder
	chunks  []*[512]ir.Node
	used    int
}

var storages = sync.Pool{New: func() any { return new(storage) }}

func (s *storage) allocate() *ir.Node {
	const size = len(s.chunks[0])
	if s.used == len(s.chunks)*size {
		s.chunks = append(s.chunks, new([size]ir.Node))
	}
	s.used++
	return &s.chunks[(s.used-1)/size][(s.used-1)%size]
}

func (s *storage) release() {
	for i := 0; i*len(s.chunks[0]) < s.used; i++ {
		clear(s.chunks[i][:])
	}
	s.used = 0
	s.builder.Reset()
	storages.Put(s)
}

type lowerer struct {
	*view
	*storage
	info *types.Info
	// undefined holds the positions of names that the checker found no object for.
	undefined map[token.Pos]bool
	// shift converts a position in the current file to one in the unit.
	shift int
	flow  flow
}

func (l *lowerer) span(start, end token.Pos) ir.Span {
	return ir.Span{Start: l.pos(start), End: l.pos(end)}
}

func (l *lowerer) pos(pos token.Pos) ir.Pos { return ir.Pos(int(pos) + l.shift) }

func (l *lowerer) newNode(kind ir.Kind, start, end token.Pos) *ir.Node {
	n := l.allocate()
	n.Kind, n.Span = kind, l.span(start, end)
	return n
}

// newNodeFrom creates a node that starts at its first child. Calling Pos would
// take quadratic time over a long chain of operators or calls.
func (l *lowerer) newNodeFrom(kind ir.Kind, role ir.Role, first *ir.Node, end token.Pos) *ir.Node {
	n := l.newNode(kind, end, end)
	n.Span.Start = first.Span.Start
	irbuild.Add(n, role, first)
	return n
}

func (l *lowerer) newOtherNode(name string, syntax ast.Node) *ir.Node {
	n := l.newNode(ir.Other, syntax.Pos(), syntax.End())
	n.Name = name
	return n
}

func (l *lowerer) setName(n *ir.Node, id *ast.Ident) {
	n.Name, n.NameSpan = id.Name, l.span(id.Pos(), id.End())
}

func (l *lowerer) setToken(n *ir.Node, tok token.Token, pos token.Pos) {
	n.Name = tok.String()
	n.NameSpan = l.span(pos, pos+token.Pos(len(n.Name)))
}

func (l *lowerer) lowerFile(parsed *parse.File, base ir.Pos) *ir.File {
	syntax := parsed.Syntax
	file := &ir.File{Source: parsed.Source, Base: base, Unreadable: parsed.Unreadable, Token: l.fset.File(syntax.FileStart)}
	file.Path = file.Token.Name()
	if file.Unreadable != nil {
		return file
	}
	l.shift = int(base) - int(syntax.FileStart)
	file.Generated = isGenerated(syntax)
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			start := int(comment.Slash - syntax.FileStart)
			file.Comments = append(file.Comments, newSpan(file, start, start+measureComment(file.Source[start:])))
		}
	}

	file.Root = l.newNode(ir.Root, syntax.FileStart, syntax.FileEnd)
	if syntax.Name.Pos() > syntax.Package {
		clause := l.newNode(ir.ModuleDecl, syntax.Package, syntax.Name.End())
		l.setName(clause, syntax.Name)
		clause.Name = l.pkg.Path()
		irbuild.Add(file.Root, ir.Decl, clause)
	}
	gaps := parsed.Gaps
	for _, decl := range syntax.Decls {
		gaps = l.addGapsBefore(file, gaps, l.pos(decl.Pos()))
		l.flow = flow{scope: decl}
		l.lowerDeclaration(file.Root, ir.Decl, decl)
	}
	l.addGapsBefore(file, gaps, file.Root.Span.End+1)
	return file
}

// addGapsBefore adds a Bad node for each gap that starts before pos, and returns the rest.
func (l *lowerer) addGapsBefore(file *ir.File, gaps []parse.Gap, pos ir.Pos) []parse.Gap {
	for ; len(gaps) > 0 && file.Base+ir.Pos(gaps[0].Start) < pos; gaps = gaps[1:] {
		bad := l.allocate()
		bad.Span = newSpan(file, gaps[0].Start, gaps[0].End)
		if body := file.Root.Last.Child(ir.Body); gaps[0].Body && body != nil {
			irbuild.Add(body, ir.Statement, bad)
		} else {
			irbuild.Add(file.Root, ir.Decl, bad)
		}
		for n := bad; n != nil; n = n.Parent {
			n.Flags |= ir.Broken
		}
	}
	return gaps
}

func newSpan(file *ir.File, start, end int) ir.Span {
	return ir.Span{Start: file.Base + ir.Pos(start), End: file.Base + ir.Pos(end)}
}

// measureComment measures the source, since go/ast drops carriage returns.
func measureComment(text string) int {
	if strings.HasPrefix(text, "/*") {
		inside, _, _ := strings.Cut(text[2:], "*/")
		return min(len(inside)+len("/**/"), len(text))
	}
	line, _, _ := strings.Cut(text, "\n")
	return len(strings.TrimSuffix(line, "\r"))
}

// isGenerated ignores the header that cgo adds to a handwritten file, which is
// the form in which other drivers pass it.
func isGenerated(file *ast.File) bool {
	comments := file.Comments
	if len(comments) > 1 && strings.HasPrefix(comments[0].List[0].Text, "// Code generated by cmd/cgo") && strings.HasPrefix(comments[1].List[0].Text, "//line ") {
		comments = comments[1:]
	}
	return ast.IsGenerated(&ast.File{Package: file.Package, Comments: comments})
}

func getSetFinder(pass *analysis.Pass) *sets.Finder {
	return pass.ResultOf[sets.Analyzer].(*sets.Finder)
}
