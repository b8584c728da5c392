package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"strconv"

	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

// lowerDeclaration adds one node to parent for each spec of decl, or one for a group
// of imports.
func (l *lowerer) lowerDeclaration(parent *ir.Node, role ir.Role, decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		irbuild.Add(parent, role, l.lowerFunction(decl))
	case *ast.GenDecl:
		if decl.Tok == token.IMPORT {
			irbuild.Add(parent, role, l.lowerImports(decl))
			return
		}
		for _, spec := range decl.Specs {
			var n *ir.Node
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				n = l.lowerTypeDecl(spec)
			case *ast.ValueSpec:
				n = l.lowerValueDecl(spec, decl.Tok)
			}
			if !decl.Lparen.IsValid() {
				n.Span.Start = l.pos(decl.Pos())
			}
			irbuild.Add(parent, role, n)
		}
	default:
		irbuild.Add(parent, role, l.newNode(ir.Bad, decl.Pos(), decl.End()))
	}
}

func (l *lowerer) lowerImports(decl *ast.GenDecl) *ir.Node {
	group := l.newNode(ir.ImportGroup, decl.Pos(), decl.End())
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ImportSpec)
		n := l.newNode(ir.Import, spec.Pos(), spec.End())
		n.Name, _ = strconv.Unquote(spec.Path.Value) // The parser reports an invalid path.
		n.NameSpan = l.span(spec.Path.Pos(), spec.Path.End())

		name := l.allocate()
		name.Kind, name.Flags = ir.ImportName, ir.Namespace
		name.Name, name.NameSpan = path.Base(n.Name), n.NameSpan
		if object := l.info.PkgNameOf(spec); object != nil {
			name.Name, name.Symbol = object.Name(), l.getSymbol(object)
		}
		if spec.Name != nil {
			l.setName(name, spec.Name)
			name.Flags |= ir.Renamed
		}
		name.Span = name.NameSpan
		irbuild.Add(n, ir.Target, name)
		irbuild.Add(group, ir.Decl, n)
	}
	return group
}

// declare makes n the declaration of id.
func (l *lowerer) declare(n *ir.Node, id *ast.Ident) {
	l.setName(n, id)
	n.Symbol = l.getSymbol(l.info.Defs[id])
	if n.Symbol != nil {
		n.Type = n.Symbol.Type
	}
	if n.Symbol.Has(ir.Exported) {
		n.Flags |= ir.Public
	}
}

func (l *lowerer) lowerFunction(decl *ast.FuncDecl) *ir.Node {
	n := l.newNode(ir.Func, decl.Pos(), decl.End())
	l.declare(n, decl.Name)
	l.lowerFields(n, ir.Receiver, ir.Param, decl.Recv)
	l.lowerSignature(n, decl.Type)
	if decl.Body != nil {
		irbuild.Add(n, ir.Body, l.lowerBlock(decl.Body))
	}
	return n
}

func (l *lowerer) lowerSignature(n *ir.Node, signature *ast.FuncType) {
	l.lowerFields(n, ir.TypeParameter, ir.TypeParam, signature.TypeParams)
	l.lowerFields(n, ir.Parameter, ir.Param, signature.Params)
	l.lowerFields(n, ir.Result, ir.Param, signature.Results)
}

// lowerFields adds a node for each name. In `a, b T` the type is written once, so it
// is the child of b alone. A result with no name is just its written type.
func (l *lowerer) lowerFields(parent *ir.Node, role ir.Role, kind ir.Kind, list *ast.FieldList) {
	if list == nil {
		return
	}
	for _, field := range list.List {
		written := l.lowerWrittenType(field.Type)
		if len(field.Names) == 0 && role == ir.Result {
			irbuild.Add(parent, role, written)
			continue
		}
		var n *ir.Node
		for _, id := range field.Names {
			n = l.newNode(kind, id.Pos(), id.End())
			l.declare(n, id)
			irbuild.Add(parent, role, n)
		}
		if n == nil {
			n = l.newNode(kind, field.Pos(), field.End())
			n.Type = written.Type
			if id := getEmbeddedName(field.Type); kind == ir.FieldDecl && id != nil && l.info.Defs[id] != nil {
				l.declare(n, id)
			}
			irbuild.Add(parent, role, n)
		}
		if n.Symbol.Is(ir.MethodSymbol) {
			n.Flags |= ir.Method
		}
		n.Span.End = l.pos(field.End())
		irbuild.Add(n, ir.Declared, written)
	}
}

func getEmbeddedName(e ast.Expr) *ast.Ident {
	switch e := e.(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.StarExpr:
		return getEmbeddedName(e.X)
	case *ast.IndexExpr:
		return getEmbeddedName(e.X)
	case *ast.IndexListExpr:
		return getEmbeddedName(e.X)
	}
	return nil
}

func (l *lowerer) lowerTypeDecl(spec *ast.TypeSpec) *ir.Node {
	n := l.newNode(ir.TypeDecl, spec.Pos(), spec.End())
	l.declare(n, spec.Name)
	l.lowerFields(n, ir.TypeParameter, ir.TypeParam, spec.TypeParams)
	written := l.lowerWrittenType(spec.Type)
	n.Flags |= written.Flags & ir.Interface
	irbuild.Add(n, ir.Declared, written)
	return n
}

func (l *lowerer) lowerValueDecl(spec *ast.ValueSpec, keyword token.Token) *ir.Node {
	n := l.newNode(ir.Let, spec.Pos(), spec.End())
	if keyword == token.CONST {
		n.Flags |= ir.Const
	}
	for _, id := range spec.Names {
		irbuild.Add(n, ir.Target, l.lowerBinding(id))
		n.Flags |= n.Last.Flags & ir.Public
	}
	if spec.Type != nil {
		irbuild.Add(n, ir.Declared, l.lowerWrittenType(spec.Type))
	}
	l.lowerExpressions(n, ir.Value, spec.Values)
	return n
}

// lowerBinding lowers a name on the left of a declaration. A name that `:=` only
// assigns to is a binding too, with the symbol of the earlier one.
func (l *lowerer) lowerBinding(e ast.Expr) *ir.Node {
	id, ok := e.(*ast.Ident)
	if !ok {
		return l.lowerExpression(e)
	}
	if id.Name == "_" {
		return l.newNode(ir.WildcardPattern, id.Pos(), id.End())
	}
	n := l.newNode(ir.BindingPattern, id.Pos(), id.End())
	l.declare(n, id)
	if n.Symbol == nil {
		if earlier, ok := l.info.Uses[id].(*types.Var); ok {
			n.Symbol = l.getSymbol(earlier)
			n.Type = n.Symbol.Type
			markReassigned(n)
		}
	}
	return n
}

func markReassigned(target *ir.Node) {
	target = target.Unparen()
	if target.Kind != ir.Member && target.Symbol.Has(ir.Local) {
		target.Symbol.Flags |= ir.Reassigned
	}
}
