package results

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// isTestScaffolding reports whether statement is in a test or a test helper, and
// either does not exercise the code under test or has its effect asserted later.
func (e *exemptions) isTestScaffolding(statement *ir.Node, c callee) bool {
	function := statement.Enclosing(ir.Func)
	if !irutil.IsInTestFile(e.pass, statement) {
		return function != nil && slices.ContainsFunc(slices.Collect(function.Children(ir.Parameter)), isTestHandle) && (isTeardown(statement) || statement.Has(ir.Spawned))
	}
	if !c.symbol.Is(ir.FuncSymbol) && !c.symbol.Is(ir.MethodSymbol) || isTeardown(statement) || isInGoroutine(statement) {
		return true
	}
	// An external driver marks only the package itself as part of the project.
	isOwn := c.symbol.Has(ir.InProject) || c.symbol.Module == strings.TrimSuffix(e.pass.Path, "_test")
	if !isOwn || strings.HasSuffix(e.pass.Analysis.Fset.PositionFor(c.symbol.Object.Pos(), false).Filename, "_test.go") {
		return true
	}
	isBenchmarkOrFuzz := function != nil && (strings.HasPrefix(function.Name, "Benchmark") || strings.HasPrefix(function.Name, "Fuzz"))
	return isBenchmarkOrFuzz || c.startsWith(stoppingVerbs...) || isAssertedLater(statement)
}

// isTestHandle reports whether n is a variable such as `t *testing.T`.
func isTestHandle(n *ir.Node) bool {
	return n.Symbol != nil && n.Symbol.Has(ir.Local) && slices.Contains([]string{"testing::T", "testing::B", "testing::TB"}, ir.DeclarationOf(n.Symbol.Type).Address())
}

// isAssertedLater reports whether statement acts on a variable of the test and
// an assertion follows, which checks its effect in place of its error.
func isAssertedLater(statement *ir.Node) bool {
	hasVariable := false
	for n := range statement.Preorder() {
		hasVariable = hasVariable || n.Is(ir.Ident) && n.Symbol.Has(ir.Local) && !isTestHandle(n)
	}
	if !hasVariable {
		return false
	}
	for n := range listFollowingNodes(statement) {
		if (n.Is(ir.Ident) || n.Is(ir.Member)) && (isTestHandle(n) || slices.Contains([]string{"assert", "require", "expect", "check"}, strings.ToLower(n.Name))) {
			return true
		}
	}
	return false
}
