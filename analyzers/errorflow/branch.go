package errorflow

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// branch is the body of an `if`, an `else` or an arm. The zero branch has no body.
type branch struct {
	body *ir.Node
	// tests are the outcomes that hold on every entry to body.
	tests []cfg.Step
}

// findBranch returns the innermost branch around n, within its function.
func findBranch(n *ir.Node) branch {
	for ; n.Parent != nil && n.Kind != ir.Lambda; n = n.Parent {
		switch parent := n.Parent; {
		case parent.Kind == ir.If && (n.Role == ir.Body || n.Role == ir.Alternative):
			return branch{n, appendOutcomes(nil, parent.Child(ir.Condition), n.Role == ir.Body)}
		case parent.Kind == ir.Arm && n.Role == ir.Body && parent.Count(ir.Pattern) != 1, parent.Kind == ir.SelectCase && n.Role == ir.Body:
			return branch{body: n}
		case parent.Kind == ir.Arm && n.Role == ir.Body && parent.Parent.Child(ir.Subject) == nil:
			return branch{n, appendOutcomes(nil, parent.First.Child(ir.Value), true)}
		case parent.Kind == ir.Arm && n.Role == ir.Body:
			return branch{n, []cfg.Step{{Kind: cfg.True, Node: parent.Child(ir.Pattern)}}}
		}
	}
	return branch{}
}

// appendOutcomes appends the outcomes that follow when condition has the value holds.
func appendOutcomes(tests []cfg.Step, condition *ir.Node, holds bool) []cfg.Step {
	condition = condition.Unparen()
	switch {
	case condition == nil:
		return tests
	case condition.Kind == ir.Unary && condition.Name == "!":
		return appendOutcomes(tests, condition.First, !holds)
	case condition.Kind == ir.Binary && (holds && condition.Name == "&&" || !holds && condition.Name == "||"):
		return appendOutcomes(appendOutcomes(tests, condition.First, holds), condition.Last, holds)
	case holds:
		return append(tests, cfg.Step{Kind: cfg.True, Node: condition})
	}
	return append(tests, cfg.Step{Kind: cfg.False, Node: condition})
}

// findFailure returns the error that has failed on entry to b, and the test that shows it.
func (b branch) findFailure() (failure, test *ir.Node) {
	for _, step := range b.tests {
		if operand, state := step.NilTest(); state == cfg.NonNil && isError(operand) {
			return operand, step.Node
		}
		if pattern := step.Node; pattern.Kind == ir.VariantPattern && pattern.Name == "Err" && pattern.TypeKind() == ir.ResultType {
			return pattern.Parent.Parent.Child(ir.Subject).Unparen(), pattern
		}
	}
	return nil, nil
}

// hasComment reports whether a comment is in or after the first line of the
// `if` or arm that owns b, or on the line above it. Such code is taken as deliberate.
func (b branch) hasComment(pass *rule.Pass) bool {
	file, owner := pass.FileAt(b.body.Span.Start), b.body.Parent
	lines := file.Lines(ir.Span{Start: owner.Span.Start, End: b.body.Span.End})
	if b.body.Role == ir.Alternative {
		lines.Start = b.body.Span.Start
	}
	return len(file.CommentsIn(lines)) > 0 || file.DocComment(owner) != ""
}
