package syntax

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// RefutableLet is E0230.
var RefutableLet = rule.New(rule.Rule{
	Code:  "E0230",
	Name:  "refutablelet",
	Title: "a destructuring `let` that could fail",
	Explanation: "`let [a, b] = value` has no fallback arm, so it must match every value. Its pattern contains " +
		"only lower-case names, `_`, nested arrays and a final `...rest`, and it takes no annotation, " +
		"`owned` or `const`.\n\n" +
		"The value must be an array literal of the right length, or come from untyped code, " +
		"such as an npm hook. An `Array<T>` may have any length.",
	Help:       "Destructure the value in a `match`, with an arm for the other lengths.",
	Stage:      rule.Typecheck,
	Languages:  ir.Glyph,
	Supersedes: []string{missingTokenCode},
	Nodes:      []ir.Kind{ir.ArrayPattern},
	Examples: []rule.Example{newExample(`
pub fn first(xs: Array<int>) -> int {
  let [x, ..._] = xs
  return x
}
`, `
pub fn first(xs: Array<int>) -> int {
  return match xs {
    [x, ..._] => x,
    [] => 0,
  }
}
`)},
	Run: checkRefutableLets,
})

// missingTokenCode is the code that this rule's syntax errors supersede, so
// that they are reported under any selection.
const missingTokenCode = "E0002"

func checkRefutableLets(pass *rule.Pass) {
	for fault := range pass.FaultsOf(ir.RefutableLet) {
		pass.Report(rule.Finding{Span: fault.Span, Message: fault.Detail, Fault: fault, Supersedes: missingTokenCode})
	}
	for _, pattern := range pass.Nodes(ir.ArrayPattern) {
		if let := pattern.Parent; let.Kind == ir.Let && !let.Has(ir.Broken) {
			checkPatternLength(pass, pattern, let.Child(ir.Value).Unparen())
		}
	}
}

// checkPatternLength reports an array pattern that value may not match.
func checkPatternLength(pass *rule.Pass, pattern, value *ir.Node) {
	requiredLength, hasRest := countElements(pattern, ir.RestPattern)
	finding := rule.Finding{Span: pattern.Span, Expected: fmt.Sprintf("an array of length %d", requiredLength)}
	if hasRest {
		finding.Expected += " or more"
	}
	switch kind := value.TypeKind(); {
	case value.Is(ir.Array):
		length, spread := countElements(value, ir.Spread)
		if length == requiredLength && !spread || length >= requiredLength && hasRest {
			checkElements(pass, pattern, value)
			return
		}
		finding.Actual = fmt.Sprintf("an array of length %d", length)
		if spread {
			finding.Actual += " or more"
		}
	case kind == ir.UnknownType, kind == ir.OpaqueType, kind == ir.NeverType, kind == ir.ParameterType,
		kind == ir.ArrayType && hasRest && requiredLength == 0:
		return
	case kind == ir.ArrayType:
		finding.Actual = value.Type.String()
		finding.Message = fmt.Sprintf("this pattern needs %s, and an `%s` may have any length", finding.Expected, finding.Actual)
	default:
		finding.Actual = value.Type.String()
		finding.Message = fmt.Sprintf("this pattern needs an array, and the value is a `%s`", finding.Actual)
		finding.Help = "Bind the value to one name."
	}
	if finding.Message == "" {
		finding.Message = fmt.Sprintf("this pattern needs %s, and the value is %s", finding.Expected, finding.Actual)
	}
	pass.Report(finding)
}

func checkElements(pass *rule.Pass, pattern, literal *ir.Node) {
	for part, element := pattern.First, literal.First; part != nil && element != nil && element.Kind != ir.Spread; part, element = part.Next, element.Next {
		if part.Kind == ir.ArrayPattern {
			checkPatternLength(pass, part, element.Unparen())
		}
	}
}

// countElements counts the single-value elements of list, and reports whether
// it also has an element of variadicKind.
func countElements(list *ir.Node, variadicKind ir.Kind) (count int, isVariadic bool) {
	for element := range list.Children(ir.Element) {
		if element.Kind == variadicKind {
			isVariadic = true
		} else {
			count++
		}
	}
	return count, isVariadic
}
