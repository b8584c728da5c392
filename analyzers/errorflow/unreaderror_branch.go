package errorflow

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// formatLossInBranch describes how an error is lost even though it is tested, or returns "".
func formatLossInBranch(pass *rule.Pass, graph *cfg.Graph, definition *cfg.Definition, findReferences references) string {
	name := definition.Variable.Name
	if use := findSentinelOnlyUse(pass, graph, definition); use != nil {
		return fmt.Sprintf("%s looks for one error only, and after any other %s uses the result", formatLine(pass, definition.Uses[0]), formatLine(pass, use))
	}
	test := findOnlyNilTest(definition)
	if test == nil {
		return ""
	}
	failure := findBranch(test.Child(ir.Body))
	if isSwallowed(graph, failure.body) {
		if outer := findShadowedUse(definition, findReferences); outer != nil && isAlwaysNil(pass, outer) {
			return fmt.Sprintf("it is stored in an inner `%s`, and %s reads the outer one, which is always nil", name, formatLine(pass, outer))
		}
	}
	if message := findMessageWithoutCause(failure.body); message != nil && len(definition.Uses) == 1 {
		return fmt.Sprintf("the message on %s ends in a colon and omits `%s`", formatLine(pass, message), name)
	}
	isOverwritten := len(definition.Overwrites) > 0 && test.Child(ir.Alternative) == nil
	if isOverwritten && handlesOnlySpecificErrors(failure.body, definition.Variable) && !failure.hasComment(pass) {
		return fmt.Sprintf("the branch on %s falls through for other errors, and %s overwrites `%s`",
			formatLine(pass, test), formatLine(pass, definition.Overwrites[0].Target), name)
	}
	return ""
}

// findSentinelOnlyUse returns a use of another result of the call of definition,
// if the error is compared with sentinels only, so that any other failure reaches that use.
func findSentinelOnlyUse(pass *rule.Pass, graph *cfg.Graph, definition *cfg.Definition) *ir.Node {
	test := definition.Uses[0].Parent
	conditional := test.Enclosing(ir.If, ir.Block)
	if !isSentinelTest(test) || !conditional.Is(ir.If) || conditional.Child(ir.Alternative) != nil {
		return nil
	}
	hasOtherUse := slices.ContainsFunc(definition.Uses, func(use *ir.Node) bool { return isNilComparison(use) || !conditional.Span.Contains(use.Span) })
	if hasOtherUse || findBranch(conditional.Child(ir.Body)).hasComment(pass) || pass.FileAt(definition.Target.Span.Start).DocComment(definition.Target) != "" {
		return nil
	}
	for _, sibling := range findSiblings(graph, definition) {
		if index := slices.IndexFunc(sibling.Uses, func(use *ir.Node) bool { return use.Span.Start > conditional.Span.End }); index >= 0 {
			return sibling.Uses[index]
		}
	}
	return nil
}

// isSentinelTest reports whether test holds for one particular error, as `err == io.EOF` and `os.IsExist(err)` do.
func isSentinelTest(test *ir.Node) bool {
	if test.Kind == ir.Binary {
		return test.Name == "==" && isError(test.Last)
	}
	return test.Kind == ir.Call && test.Parent.Kind != ir.Unary && strings.HasPrefix(irutil.GetCalleeName(test), "Is")
}

// findOnlyNilTest returns the `if` whose condition is `err != nil` for the error of
// definition and that contains all its uses, or nil.
func findOnlyNilTest(definition *cfg.Definition) *ir.Node {
	comparison := definition.Uses[0].Parent
	if !isNilComparison(definition.Uses[0]) || comparison.Name != "!=" || comparison.Role != ir.Condition || comparison.Parent.Kind != ir.If {
		return nil
	}
	if !comparison.Parent.Span.Contains(definition.Uses[len(definition.Uses)-1].Span) {
		return nil
	}
	return comparison.Parent
}

func isAlwaysNil(pass *rule.Pass, use *ir.Node) bool {
	state, _ := cfg.Of(pass).GraphAt(use).NilState(use)
	return state == cfg.Nil
}

// isSwallowed reports whether the error branch body only logs, and then leaves without an error.
func isSwallowed(graph *cfg.Graph, body *ir.Node) bool {
	for statement := body.First; statement != nil && statement != body.Last; statement = statement.Next {
		if !isLogCall(statement.Child(ir.Value)) {
			return false
		}
	}
	return body.Last.Is(ir.Break) || body.Last.Is(ir.Return) && graph.Function.Kind == ir.Lambda && !returnsError(graph.Function)
}

// handlesOnlySpecificErrors reports whether body consists of `if` statements that each test variable and leave without an error.
func handlesOnlySpecificErrors(body *ir.Node, variable *ir.Symbol) bool {
	for statement := body.First; statement != nil; statement = statement.Next {
		condition := statement.Child(ir.Condition)
		selectsError := irutil.FindReference(condition, variable) != nil && condition.Name != "!" && condition.Name != "!="
		if statement.Kind != ir.If || statement.Child(ir.Alternative) != nil || !selectsError {
			return false
		}
		if last := statement.Child(ir.Body).Last; !last.Is(ir.Continue) && !last.Is(ir.Break) && !isSuccess(last) {
			return false
		}
	}
	return body.First != nil
}

// findShadowedUse returns the first read, after definition, of an outer error
// that the variable of definition hides, or nil if that read is neither a Return nor a test.
func findShadowedUse(definition *cfg.Definition, findReferences references) *ir.Node {
	inner := definition.Variable.Object
	if inner == nil || inner.Parent() == nil {
		return nil
	}
	_, outer := inner.Parent().Parent().LookupParent(inner.Name(), inner.Pos())
	if outer == nil {
		return nil
	}
	uses := findReferences(outer)
	index := sort.Search(len(uses), func(i int) bool { return uses[i].Span.Start >= definition.Target.Span.End })
	if index == len(uses) || !isError(uses[index]) || uses[index].Parent.Kind != ir.Return && !isNilComparison(uses[index]) {
		return nil
	}
	return uses[index]
}

// findMessageWithoutCause returns a call in the first statement of body whose message ends
// in a colon but omits the error.
func findMessageWithoutCause(body *ir.Node) *ir.Node {
	if body.First == nil {
		return nil
	}
	for call := range body.First.Children(ir.Value) {
		for argument := range call.Children(ir.Argument) {
			if argument.Kind == ir.String && (isError(call) || isLogCall(call)) && strings.HasSuffix(strings.TrimSpace(argument.Name), ":") && isFormatOrLast(argument) {
				return call
			}
		}
	}
	return nil
}

// isFormatOrLast reports whether no later argument is printed after the string argument.
func isFormatOrLast(argument *ir.Node) bool {
	return argument.Next == nil || strings.HasSuffix(irutil.GetCalleeName(argument.Parent), "f") && argument == argument.Parent.Child(ir.Argument)
}
