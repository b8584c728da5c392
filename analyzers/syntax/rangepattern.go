package syntax

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// RangePattern is E0007.
var RangePattern = rule.New(rule.Rule{
	Code:        "E0007",
	Name:        "rangepattern",
	Title:       "range or comparison as a pattern",
	Explanation: "A pattern tests for one value. Glyph has none for a range such as `500..599` or a bound such as `< 0`.",
	Help:        "Match on the comparison's result, or give each value its own arm.",
	Stage:       rule.Parse,
	Languages:   ir.Glyph,
	Faults:      []*ir.FaultKind{ir.RangePattern},
	Examples: []rule.Example{newExample(`
pub fn advice(status: int) -> string {
  return match status {
    500..599 => "retry",
    else => "stop",
  }
}
`, `
pub fn advice(status: int) -> string {
  return match status >= 500 && status <= 599 {
    true => "retry",
    false => "stop",
  }
}
`)},
	Run: reportEachFault(describeRangePattern),
})

func describeRangePattern(_ *rule.Pass, fault *ir.Fault) rule.Finding {
	return rule.Finding{Message: formatToken(fault.Name) + " is a range, and a pattern tests for one value", Actual: fault.Name}
}
