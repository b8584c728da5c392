package typing

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// MissingValue is E0266.
var MissingValue = rule.New(rule.Rule{
	Code: "E0266", Name: "missingvalue", Title: "function can end without a value",
	Explanation: "A component, and a function or lambda with a result type other than `void`, must return a value on every path. A " +
		"body that is empty, or ends in `let`, `mut`, `defer`, `for` or a `loop` with a `break`, returns `undefined` " +
		"instead. A function declared `-> never` must not reach its end at all.",
	Help:  "End the body with a value or a `return`.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.225",
	Nodes: []ir.Kind{ir.Func, ir.Lambda},
	Examples: []rule.Example{rule.GlyphExample(`module main

pub fn first(scores: Array<number>) -> number {
  for score in scores {
    return score
  }
}
`, `  }
}`, `  }
  return 0
}`)},
	Run: checkMissingValues,
})

func checkMissingValues(pass *rule.Pass) {
	faults := irutil.NewFaultIndex(pass)
	for _, kind := range []ir.Kind{ir.Func, ir.Lambda} {
		for _, function := range pass.Nodes(kind) {
			result, body := function.Child(ir.Result), function.Child(ir.Body)
			if !body.Is(ir.Block) || body.Has(ir.Diverges) || !lacksValue(function, irutil.NodeType(result), body) {
				continue
			}
			finding := rule.Finding{
				Span: function.NameSpan, Message: "this component can reach the end of its body without returning an element",
				Cause: function.Symbol, CascadingFaults: faults.At(result),
				Declined: "the value to return is not determined",
			}
			if result != nil {
				finding.Span, finding.Expected = result.Span, pass.Text(result.Span)
				finding.Message = fmt.Sprintf("this function is declared to return `%s`, and can reach the end of its body", irutil.FormatExcerpt(pass, result))
			}
			irutil.Report(pass, function, finding)
		}
	}
}

func lacksValue(function *ir.Node, result ir.Type, body *ir.Node) bool {
	if irutil.EndsInExpression(body) {
		// An expression of unknown type may never return.
		return ir.KindOf(result) == ir.NeverType && body.Last.First.Type != nil
	}
	kind := ir.KindOf(result)
	return function.Has(ir.Component) || kind != ir.VoidType && kind != ir.UnknownType && kind != ir.OpaqueType
}
