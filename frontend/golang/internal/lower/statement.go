package lower

import (
	"go/ast"
	"go/token"

	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

func (l *lowerer) lowerBlock(block *ast.BlockStmt) *ir.Node {
	return l.lowerStatements(l.newNode(ir.Block, block.Pos(), block.End()), block.List)
}

// lowerClause makes a Block of what follows the colon of a case.
func (l *lowerer) lowerClause(colon token.Pos, list []ast.Stmt) *ir.Node {
	block := l.lowerStatements(l.newNode(ir.Block, colon+1, colon+1), list)
	if block.First != nil {
		block.Span = ir.Span{Start: block.First.Span.Start, End: block.Last.Span.End}
	}
	return block
}

func (l *lowerer) lowerStatements(block *ir.Node, list []ast.Stmt) *ir.Node {
	for _, s := range list {
		l.addStatement(block, s)
	}
	for n := block.First; n != nil; n = n.Next {
		if n.Has(ir.JumpTarget) {
			block.Flags &^= ir.Diverges
		}
		block.Flags |= n.Flags & ir.Diverges
	}
	return block
}

// addStatement appends the nodes of s to block: one for each label and declared spec.
func (l *lowerer) addStatement(block *ir.Node, s ast.Stmt) {
	switch s := s.(type) {
	case *ast.DeclStmt:
		l.lowerDeclaration(block, ir.Statement, s.Decl)
	case *ast.LabeledStmt:
		l.addLabeled(block, s)
	default:
		irbuild.Add(block, ir.Statement, l.lowerStatement(s))
	}
}

// lowerStatement returns nil for a missing or empty statement.
func (l *lowerer) lowerStatement(s ast.Stmt) *ir.Node {
	switch s := s.(type) {
	case nil, *ast.EmptyStmt:
		return nil
	case *ast.BlockStmt:
		return l.lowerBlock(s)
	case *ast.ExprStmt:
		n := l.lowerExpressionStatement(s, s.X, 0)
		if n.First.Unparen().Has(ir.Panics) {
			n.Flags |= ir.Diverges
		}
		return n
	case *ast.GoStmt:
		return l.lowerExpressionStatement(s, s.Call, ir.Spawned)
	case *ast.DeferStmt:
		return l.lowerExpressionStatement(s, s.Call, ir.Deferred)
	case *ast.AssignStmt:
		return l.lowerAssignment(s, s.Lhs, s.Tok, s.TokPos, s.Rhs)
	case *ast.IncDecStmt:
		return l.lowerAssignment(s, []ast.Expr{s.X}, s.Tok, s.TokPos, nil)
	case *ast.ReturnStmt:
		n := l.newNode(ir.Return, s.Pos(), s.End())
		n.Flags = ir.Diverges
		l.lowerExpressions(n, ir.Value, s.Results)
		return n
	case *ast.SendStmt:
		n := l.newOtherNode("send", s)
		l.lowerExpressions(n, ir.Operand, []ast.Expr{s.Chan, s.Value})
		return n
	case *ast.IfStmt:
		return l.lowerIf(s)
	case *ast.BranchStmt:
		return l.lowerBranch(s)
	case *ast.ForStmt:
		return l.lowerLoop(s)
	case *ast.RangeStmt:
		return l.rangeLoop(s)
	case *ast.SelectStmt:
		return l.lowerSelect(s)
	case *ast.SwitchStmt:
		return l.lowerValueSwitch(s)
	case *ast.TypeSwitchStmt:
		return l.lowerTypeSwitch(s)
	}
	return l.newNode(ir.Bad, s.Pos(), s.End())
}

func (l *lowerer) lowerExpressionStatement(s ast.Stmt, e ast.Expr, flags ir.Flags) *ir.Node {
	n := l.newNode(ir.ExprStmt, s.Pos(), s.End())
	n.Flags = flags
	irbuild.Add(n, ir.Value, l.lowerExpression(e))
	return n
}

func (l *lowerer) lowerAssignment(s ast.Stmt, targets []ast.Expr, operator token.Token, pos token.Pos, values []ast.Expr) *ir.Node {
	n := l.newNode(ir.Assign, s.Pos(), s.End())
	if operator == token.DEFINE {
		n.Kind = ir.Let
	} else {
		l.setToken(n, operator, pos)
	}
	l.lowerTargets(n, operator, targets...)
	l.lowerExpressions(n, ir.Value, values)
	return n
}

func (l *lowerer) lowerTargets(parent *ir.Node, operator token.Token, targets ...ast.Expr) {
	for _, target := range targets {
		switch {
		case target == nil:
		case operator == token.DEFINE:
			irbuild.Add(parent, ir.Target, l.lowerBinding(target))
		default:
			irbuild.Add(parent, ir.Target, l.lowerExpression(target))
			markReassigned(parent.Last)
		}
	}
}

func (l *lowerer) lowerIf(s *ast.IfStmt) *ir.Node {
	n := l.newNode(ir.If, s.Pos(), s.Pos())
	irbuild.Add(n, ir.Init, l.lowerStatement(s.Init))
	irbuild.Add(n, ir.Condition, l.lowerExpression(s.Cond))
	body, alternative := l.lowerBlock(s.Body), l.lowerStatement(s.Else)
	irbuild.Add(n, ir.Body, body)
	irbuild.Add(n, ir.Alternative, alternative)
	if alternative.Is(ir.If) {
		markPureCondition(n.Child(ir.Condition))
		markPureCondition(alternative.Child(ir.Condition))
	}
	n.Span.End = n.Last.Span.End
	if body.Has(ir.Diverges) && alternative.Has(ir.Diverges) {
		n.Flags |= ir.Diverges
	}
	return n
}

func (l *lowerer) lowerLoop(s *ast.ForStmt) *ir.Node {
	n := l.newNode(ir.Loop, s.Pos(), s.End())
	l.flow.enter(s)
	irbuild.Add(n, ir.Init, l.lowerStatement(s.Init))
	irbuild.Add(n, ir.Condition, l.lowerExpression(s.Cond))
	irbuild.Add(n, ir.Post, l.lowerStatement(s.Post))
	irbuild.Add(n, ir.Body, l.lowerBlock(s.Body))
	l.flow.leave(n, s.Cond == nil)
	return n
}

func (l *lowerer) rangeLoop(s *ast.RangeStmt) *ir.Node {
	n := l.newNode(ir.For, s.Pos(), s.End())
	l.flow.enter(s)
	l.lowerTargets(n, s.Tok, s.Key, s.Value)
	irbuild.Add(n, ir.Subject, l.lowerExpression(s.X))
	irbuild.Add(n, ir.Body, l.lowerBlock(s.Body))
	l.flow.leave(n, false)
	return n
}

func (l *lowerer) lowerSelect(s *ast.SelectStmt) *ir.Node {
	n := l.newNode(ir.Select, s.Pos(), s.End())
	l.flow.enter(s)
	diverges := true
	for _, clause := range s.Body.List {
		clause := clause.(*ast.CommClause)
		arm := l.newNode(ir.SelectCase, clause.Pos(), clause.End())
		irbuild.Add(arm, ir.Init, l.lowerStatement(clause.Comm))
		irbuild.Add(arm, ir.Body, l.lowerClause(clause.Colon, clause.Body))
		diverges = diverges && arm.Last.Has(ir.Diverges)
		irbuild.Add(n, ir.Case, arm)
	}
	l.flow.leave(n, diverges)
	return n
}

// addLabeled appends a Label and then the statement that it labels.
func (l *lowerer) addLabeled(block *ir.Node, s *ast.LabeledStmt) {
	l.flow.visitLabel(s)
	label := l.newNode(ir.Label, s.Pos(), s.Colon+1)
	l.setName(label, s.Label)
	irbuild.Add(block, ir.Statement, label)
	l.addStatement(block, s.Stmt)
	if l.flow.isJumpedTo(s.Label.Name) {
		for n := label; n != nil; n = n.Next {
			n.Flags |= ir.JumpTarget
		}
	}
}

func (l *lowerer) lowerBranch(s *ast.BranchStmt) *ir.Node {
	n := l.newNode(ir.Continue, s.Pos(), s.End())
	n.Flags = ir.Diverges
	if s.Label != nil {
		l.setName(n, s.Label)
	}
	switch s.Tok {
	case token.BREAK:
		n.Kind = ir.Break
		l.flow.recordBreak(n.Name)
	case token.GOTO:
		n.Kind = ir.Goto
	case token.FALLTHROUGH:
		n.Kind = ir.Fallthrough
	}
	return n
}
