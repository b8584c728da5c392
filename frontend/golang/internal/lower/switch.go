package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/surelint/surelint/frontend/golang/internal/sets"
	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

func (l *lowerer) beginMatch(s, init ast.Stmt) *ir.Node {
	n := l.newNode(ir.Match, s.Pos(), s.End())
	n.Flags, n.NameSpan = ir.FallsOut, l.span(s.Pos(), s.Pos()+token.Pos(len("switch")))
	l.flow.enter(s)
	irbuild.Add(n, ir.Init, l.lowerStatement(init))
	return n
}

func (l *lowerer) lowerValueSwitch(s *ast.SwitchStmt) *ir.Node {
	n := l.beginMatch(s, s.Init)
	subject := l.getType(types.Typ[types.Bool])
	if s.Tag != nil {
		irbuild.Add(n, ir.Subject, l.lowerExpression(s.Tag))
		subject = n.Last.Type
	}
	return l.lowerArms(n, s.Body, subject, l.lowerValuePattern)
}

func (l *lowerer) lowerTypeSwitch(s *ast.TypeSwitchStmt) *ir.Node {
	n := l.beginMatch(s, s.Init)
	var guard ast.Expr
	var binding *ir.Node
	switch assign := s.Assign.(type) {
	case *ast.ExprStmt:
		guard = assign.X
	case *ast.AssignStmt:
		guard, binding = assign.Rhs[0], l.lowerBinding(assign.Lhs[0])
	}
	if assertion, ok := guard.(*ast.TypeAssertExpr); ok {
		guard = assertion.X
	}
	subject := l.lowerExpression(guard)
	if binding.Is(ir.BindingPattern) {
		// go/types declares a variable in each clause. The IR has one symbol for
		// all of them.
		binding.Type = subject.Type
		binding.Symbol = &ir.Symbol{Kind: ir.VarSymbol, Flags: ir.Local, Name: binding.Name, Type: subject.Type}
		for _, clause := range s.Body.List {
			if object := l.info.Implicits[clause]; object != nil {
				l.symbols[object], binding.Symbol.Object = binding.Symbol, object
			}
		}
	}
	irbuild.Add(n, ir.Target, binding)
	irbuild.Add(n, ir.Subject, subject)
	return l.lowerArms(n, s.Body, subject.Type, l.lowerTypePattern)
}

func (l *lowerer) lowerArms(match *ir.Node, body *ast.BlockStmt, subject ir.Type, pattern func(ast.Expr, ir.Type) *ir.Node) *ir.Node {
	hasDefault, diverges := false, true
	for _, clause := range body.List {
		clause := clause.(*ast.CaseClause)
		arm := l.newNode(ir.Arm, clause.Pos(), clause.End())
		if clause.List == nil {
			wildcard := l.newNode(ir.WildcardPattern, clause.Case, clause.Case+token.Pos(len("default")))
			wildcard.Flags, wildcard.Type, hasDefault = ir.CatchAll, subject, true
			irbuild.Add(arm, ir.Pattern, wildcard)
		}
		for _, e := range clause.List {
			n := l.lowerUnknownVariant(e, subject)
			if n == nil {
				n = pattern(e, subject)
			}
			n.Type = subject
			irbuild.Add(arm, ir.Pattern, n)
		}
		irbuild.Add(arm, ir.Body, l.lowerClause(clause.Colon, clause.Body))
		diverges = diverges && arm.Last.Has(ir.Diverges)
		irbuild.Add(match, ir.Case, arm)
	}
	l.flow.leave(match, hasDefault && diverges)
	return match
}

// lowerUnknownVariant returns the pattern for an undefined name over a closed set, or nil.
func (l *lowerer) lowerUnknownVariant(e ast.Expr, subject ir.Type) *ir.Node {
	if len(l.undefined) == 0 || subject == nil {
		return nil
	}
	named := ast.Unparen(e)
	if star, ok := named.(*ast.StarExpr); ok {
		named = star.X
	}
	var qualifier ast.Expr
	if selector, ok := named.(*ast.SelectorExpr); ok {
		qualifier, named = selector.X, selector.Sel
	}
	id, ok := named.(*ast.Ident)
	if !ok || !l.undefined[id.Pos()] || subject.Set() == nil {
		return nil
	}
	n := l.newNode(ir.VariantPattern, e.Pos(), e.End())
	l.setName(n, id)
	irbuild.Add(n, ir.Qualifier, l.lowerExpression(qualifier))
	return n
}

func (l *lowerer) lowerValuePattern(e ast.Expr, subject ir.Type) *ir.Node {
	n := l.newNodeFrom(ir.ValuePattern, ir.Value, l.lowerExpression(e), e.End())
	// For an interface subject 1 and "1" are distinct, but their patterns would have the same Name.
	isInterface := subject != nil && types.IsInterface(unwrap(subject)) && subject.Kind() != ir.ParameterType
	if value := l.info.Types[e].Value; value != nil && value.Kind() != constant.Unknown && !isInterface {
		n.Kind, n.Name, n.NameSpan = ir.ConstantPattern, sets.FormatValue(value), n.Span
		if named := n.First.Unparen(); named.Kind != ir.Call {
			n.Symbol = named.Symbol
		}
	} else if isPure(n.First) {
		n.Flags |= ir.Pure
	}
	if ir.KindOf(subject) == ir.BoolType {
		markPureCondition(n.First)
	}
	return n
}

func (l *lowerer) lowerTypePattern(e ast.Expr, subject ir.Type) *ir.Node {
	if id, ok := ast.Unparen(e).(*ast.Ident); ok {
		if _, isNil := l.info.Uses[id].(*types.Nil); isNil {
			return l.lowerValuePattern(e, subject)
		}
	}
	return l.newNodeFrom(ir.TypePattern, ir.Declared, l.lowerWrittenType(e), e.End())
}

// markPureCondition sets [ir.Pure] on condition if it applies. A `||` has it on its operands instead.
func markPureCondition(condition *ir.Node) {
	condition = condition.Unparen()
	if condition != nil && !(condition.Is(ir.Binary) && condition.Name == "||") && isPure(condition) {
		condition.Flags |= ir.Pure
	}
}

// isPure reports whether evaluating n twice in a row gives equal values.
func isPure(n *ir.Node) bool {
	pure := true
	n.Walk(func(n *ir.Node) bool {
		switch n.Kind {
		case ir.Call:
			predeclared := n.Symbol.Is(ir.FuncSymbol) && n.Symbol.Object.Pkg() == nil
			pure = pure && predeclared && (n.Symbol.Name == "len" || n.Symbol.Name == "cap")
		case ir.Unary:
			pure = pure && n.Name != "<-" && (n.Name != "&" || n.First.Kind != ir.Object)
		case ir.Lambda, ir.Bad:
			pure = false
		default:
		}
		return pure
	})
	return pure
}
