package lower

import (
	"go/ast"
	"go/token"

	"github.com/surelint/surelint/frontend/ir"
)

// flow tracks the jumps of one function, to determine which statements diverge.
type flow struct {
	scope ast.Node
	// open are the enclosing statements that a break can exit.
	open   []breakable
	labels map[string]ast.Stmt
	gotos  map[string]bool
}

type breakable struct {
	statement ast.Stmt
	hasBreak  bool
}

func (f *flow) enter(s ast.Stmt) { f.open = append(f.open, breakable{statement: s}) }

// leave closes the innermost statement, which diverges if only a break could
// end it and none does.
func (f *flow) leave(n *ir.Node, isEndless bool) {
	last := len(f.open) - 1
	if isEndless && !f.open[last].hasBreak {
		n.Flags |= ir.Diverges
	}
	f.open = f.open[:last]
}

func (f *flow) visitLabel(s *ast.LabeledStmt) {
	if f.labels == nil {
		f.labels = map[string]ast.Stmt{}
	}
	f.labels[s.Label.Name] = s.Stmt
}

// recordBreak marks the target of a break, or every enclosing statement if
// label is undefined.
func (f *flow) recordBreak(label string) {
	for i := len(f.open) - 1; i >= 0; i-- {
		if label == "" || f.open[i].statement == f.labels[label] {
			f.open[i].hasBreak = true
			return
		}
	}
	for i := range f.open {
		f.open[i].hasBreak = true
	}
}

func (f *flow) isJumpedTo(label string) bool {
	if f.gotos == nil {
		f.gotos = map[string]bool{}
		ast.Inspect(f.scope, func(n ast.Node) bool {
			if branch, ok := n.(*ast.BranchStmt); ok && branch.Tok == token.GOTO && branch.Label != nil {
				f.gotos[branch.Label.Name] = true
			}
			_, nested := n.(*ast.FuncLit)
			return !nested
		})
	}
	return f.gotos[label]
}
