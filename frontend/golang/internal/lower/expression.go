package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

func (l *lowerer) lowerExpressions(parent *ir.Node, role ir.Role, list []ast.Expr) {
	for _, e := range list {
		irbuild.Add(parent, role, l.lowerExpression(e))
	}
}

// lowerExpression lowers a value, or a type in a value's position. e may be nil.
func (l *lowerer) lowerExpression(e ast.Expr) *ir.Node { return l.lower(e, false) }

// lowerWrittenType lowers an expression in a type's position, even if it does not
// resolve.
func (l *lowerer) lowerWrittenType(e ast.Expr) *ir.Node { return l.lower(e, true) }

func (l *lowerer) lower(e ast.Expr, isType bool) *ir.Node {
	if e == nil {
		return nil
	}
	n := l.lowerSyntax(e, isType)
	if n.Type == nil {
		n.Type = l.getType(l.info.Types[e].Type)
	}
	return n
}

func (l *lowerer) lowerSyntax(e ast.Expr, isType bool) *ir.Node {
	switch e := e.(type) {
	case *ast.Ident:
		return l.lowerIdentifier(e, isType)
	case *ast.SelectorExpr:
		return l.lowerSelector(e, isType)
	case *ast.BasicLit:
		return l.lowerLiteral(e)
	case *ast.CallExpr:
		return l.call(e)
	case *ast.CompositeLit:
		return l.lowerComposite(e)
	case *ast.IndexExpr:
		return l.index(e.X, []ast.Expr{e.Index}, e.End(), isType)
	case *ast.IndexListExpr:
		return l.index(e.X, e.Indices, e.End(), isType)
	case *ast.BinaryExpr:
		n := l.newNodeFrom(ir.Binary, ir.Left, l.lower(e.X, isType), e.OpPos)
		l.setToken(n, e.Op, e.OpPos)
		irbuild.Add(n, ir.Right, l.lower(e.Y, isType))
		if e.Op == token.LOR {
			markPureCondition(n.First)
			markPureCondition(n.Last)
		}
		n.Span.End = n.Last.Span.End
		return n
	case *ast.UnaryExpr:
		return l.lowerUnary(e.Op, e.OpPos, l.lower(e.X, isType))
	case *ast.StarExpr:
		n := l.lowerUnary(token.MUL, e.Star, l.lower(e.X, isType))
		if isType || l.info.Types[e].IsType() {
			n.Kind, n.Name = ir.Other, "pointer"
		}
		return n
	case *ast.ParenExpr:
		n := l.newNode(ir.Paren, e.Pos(), e.End())
		irbuild.Add(n, ir.Operand, l.lower(e.X, isType))
		return n
	case *ast.FuncLit:
		n := l.newNode(ir.Lambda, e.Pos(), e.End())
		l.lowerSignature(n, e.Type)
		outer := l.flow
		l.flow = flow{scope: e.Body}
		irbuild.Add(n, ir.Body, l.lowerBlock(e.Body))
		l.flow = outer
		return n
	case *ast.SliceExpr:
		n := l.newNodeFrom(ir.Other, ir.Operand, l.lowerExpression(e.X), e.End())
		n.Name = "slice"
		l.lowerExpressions(n, ir.Operand, []ast.Expr{e.Low, e.High, e.Max})
		return n
	case *ast.TypeAssertExpr:
		n := l.newNodeFrom(ir.Other, ir.Operand, l.lowerExpression(e.X), e.End())
		n.Name = "assert"
		irbuild.Add(n, ir.Operand, l.lowerWrittenType(e.Type))
		return n
	}
	return l.lowerTypeLiteral(e)
}

func (l *lowerer) lowerTypeLiteral(e ast.Expr) *ir.Node {
	newComposite := func(name string, length ast.Expr, parts ...ast.Expr) *ir.Node {
		n := l.newOtherNode(name, e)
		irbuild.Add(n, ir.Operand, l.lowerExpression(length))
		for _, part := range parts {
			irbuild.Add(n, ir.Operand, l.lowerWrittenType(part))
		}
		return n
	}
	switch e := e.(type) {
	case *ast.ArrayType:
		return newComposite("array", e.Len, e.Elt)
	case *ast.MapType:
		return newComposite("map", nil, e.Key, e.Value)
	case *ast.ChanType:
		return newComposite("chan", nil, e.Value)
	case *ast.Ellipsis:
		return newComposite("ellipsis", nil, e.Elt)
	case *ast.FuncType:
		n := l.newNode(ir.TypeFunc, e.Pos(), e.End())
		l.lowerSignature(n, e)
		return n
	case *ast.StructType:
		n := l.newNode(ir.TypeRecord, e.Pos(), e.End())
		l.lowerFields(n, ir.Element, ir.FieldDecl, e.Fields)
		return n
	case *ast.InterfaceType:
		n := l.newNode(ir.TypeRecord, e.Pos(), e.End())
		n.Flags = ir.Interface
		l.lowerFields(n, ir.Element, ir.FieldDecl, e.Methods)
		return n
	}
	return l.newNode(ir.Bad, e.Pos(), e.End())
}

func (l *lowerer) lowerIdentifier(id *ast.Ident, isType bool) *ir.Node {
	n := l.newNode(ir.Ident, id.Pos(), id.End())
	n.Name, n.NameSpan = id.Name, n.Span
	object := l.info.Uses[id]
	n.Symbol = l.getSymbol(object)
	switch object := object.(type) {
	case *types.Var:
		// The symbol's type is not the narrowed one inside a type switch.
		n.Type = l.getType(object.Type())
	case *types.TypeName:
		isType = true
	case *types.Const:
		if object.Pkg() == nil && object.Name() != "iota" {
			n.Kind, n.Symbol = ir.Bool, nil
		}
	}
	if isType {
		n.Kind = ir.TypeName
	}
	return n
}

func (l *lowerer) lowerSelector(e *ast.SelectorExpr, isType bool) *ir.Node {
	symbol := l.getSymbol(l.info.Uses[e.Sel])
	kind, role := ir.Member, ir.Operand
	if isType || symbol.Is(ir.TypeSymbol) {
		kind, role = ir.TypeName, ir.Qualifier
	}
	n := l.newNodeFrom(kind, role, l.lowerExpression(e.X), e.End())
	l.setName(n, e.Sel)
	n.Symbol = symbol
	return n
}

func (l *lowerer) lowerLiteral(e *ast.BasicLit) *ir.Node {
	n := l.newNode(ir.Number, e.Pos(), e.End())
	n.Name, n.NameSpan = e.Value, n.Span
	if e.Kind == token.STRING {
		n.Kind = ir.String
		n.Name, _ = strconv.Unquote(e.Value) // A bad literal is the parser's to report.
	}
	return n
}

func (l *lowerer) lowerUnary(operator token.Token, pos token.Pos, operand *ir.Node) *ir.Node {
	n := l.newNode(ir.Unary, pos, pos)
	n.Span.End = operand.Span.End
	l.setToken(n, operator, pos)
	irbuild.Add(n, ir.Operand, operand)
	return n
}

// index lowers an element access or the instantiation of a generic type or function.
func (l *lowerer) index(base ast.Expr, indices []ast.Expr, end token.Pos, isType bool) *ir.Node {
	operand := l.lower(base, isType)
	var n *ir.Node
	role := ir.TypeArgument
	switch {
	case operand.Kind == ir.TypeName:
		n = operand
		n.Span.End, n.Type = l.pos(end), nil
	case (operand.Symbol.Is(ir.FuncSymbol) || operand.Symbol.Is(ir.MethodSymbol)) && operand.Kind != ir.Call:
		n, role = l.newNodeFrom(ir.Other, ir.Operand, operand, end), ir.Operand
		n.Name = instantiation
	default:
		n = l.newNodeFrom(ir.Index, ir.Operand, operand, end)
		l.lowerExpressions(n, ir.Argument, indices)
		return n
	}
	for _, argument := range indices {
		irbuild.Add(n, role, l.lowerWrittenType(argument))
	}
	return n
}

const instantiation = "instantiate"

func (l *lowerer) call(e *ast.CallExpr) *ir.Node {
	callee := l.lowerExpression(e.Fun)
	if isWrittenType(callee.Unparen()) {
		n := l.newNodeFrom(ir.Other, ir.Operand, callee, e.End())
		n.Name = "conversion"
		l.lowerExpressions(n, ir.Operand, e.Args)
		return n
	}

	var typeArguments *ir.Node
	if callee.Kind == ir.Other && callee.Name == instantiation {
		callee.First.Type = callee.Type
		callee, typeArguments = callee.First, callee.First.Next
		callee.Next = nil
	}
	n := l.newNodeFrom(ir.Call, ir.Callee, callee, e.End())
	for typeArguments != nil {
		argument := typeArguments
		typeArguments, argument.Next = argument.Next, nil
		irbuild.Add(n, ir.TypeArgument, argument)
	}
	for i, argument := range e.Args {
		value := l.lowerExpression(argument)
		if e.Ellipsis.IsValid() && i == len(e.Args)-1 {
			value = l.newNodeFrom(ir.Spread, ir.Operand, value, e.Ellipsis+token.Pos(len("...")))
			value.Type = value.First.Type
		}
		irbuild.Add(n, ir.Argument, value)
	}

	if named := callee.Unparen(); (named.Kind == ir.Ident || named.Kind == ir.Member) && named.Symbol != nil {
		n.Symbol = named.Symbol
		if _, builtin := n.Symbol.Object.(*types.Builtin); builtin && n.Symbol.Name == "panic" {
			n.Flags |= ir.Panics
		}
	}
	return n
}

func isWrittenType(n *ir.Node) bool {
	switch n.Kind {
	case ir.TypeName, ir.TypeFunc, ir.TypeRecord:
		return true
	case ir.Other:
		return n.Name == "pointer" || n.Name == "array" || n.Name == "map" || n.Name == "chan"
	default:
		return false
	}
}

func (l *lowerer) lowerComposite(e *ast.CompositeLit) *ir.Node {
	n := l.newNode(ir.Object, e.Pos(), e.End())
	n.Type = l.getType(l.info.Types[e].Type)
	irbuild.Add(n, ir.Declared, l.lowerWrittenType(e.Type))
	hasFields := true
	switch getLiteralType(n).(type) {
	case *types.Slice, *types.Array:
		n.Kind, hasFields = ir.Array, false
	case *types.Map:
		hasFields = false
	}
	for _, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			irbuild.Add(n, ir.Element, l.lowerEntry(pair, hasFields))
		} else {
			irbuild.Add(n, ir.Element, l.lowerExpression(element))
		}
	}
	return n
}

// getLiteralType is the underlying type of a composite literal, whose & may be implied.
func getLiteralType(literal *ir.Node) types.Type {
	t := unwrap(literal.Type)
	if t == nil {
		return nil
	}
	return getPointee(t).Underlying()
}

func (l *lowerer) lowerEntry(pair *ast.KeyValueExpr, hasFields bool) *ir.Node {
	n := l.newNode(ir.Entry, pair.Pos(), pair.End())
	id, _ := pair.Key.(*ast.Ident)
	symbol := l.getSymbol(l.info.Uses[id])
	if id != nil && hasFields && (symbol == nil || symbol.Kind == ir.FieldSymbol) {
		l.setName(n, id)
		n.Symbol = symbol
	} else {
		key := l.lowerExpression(pair.Key)
		n.NameSpan = key.Span
		if key.Kind == ir.String {
			n.Name = key.Name
		}
		irbuild.Add(n, ir.Key, key)
	}
	irbuild.Add(n, ir.Value, l.lowerExpression(pair.Value))
	return n
}
