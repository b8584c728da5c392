package syntax

import (
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// SeveralPayloads is E0010.
var SeveralPayloads = rule.New(rule.Rule{
	Code:  "E0010",
	Name:  "severalpayloads",
	Title: "a variant with several payloads",
	Explanation: "A variant carries at most one payload, in its declaration and in a pattern. Several values " +
		"are passed as a record, whose fields have names.",
	Help:      "Put the values in one record, and name its fields.",
	Stage:     rule.Parse,
	Languages: ir.Glyph,
	Faults:    []*ir.FaultKind{ir.SeveralPayloads},
	Examples: []rule.Example{newExample(`
pub type Shape =
  | Dot
  | Rect(number, number)
`, `
pub type Shape =
  | Dot
  | Rect({ width: number, height: number })
`)},
	Run: reportEachFault(describeSeveralPayloads),
})

func describeSeveralPayloads(pass *rule.Pass, fault *ir.Fault) rule.Finding {
	var fields []string
	for payload := range fault.Node.Children(ir.Payload) {
		fields = append(fields, "<field>: "+pass.Text(payload.Span))
	}
	return rule.Finding{
		Message:  fmt.Sprintf("`%s` is given %d payloads, and a variant has one", fault.Node.Name, len(fields)),
		Help:     fmt.Sprintf("Write `%s({ %s })`, naming each field.", fault.Node.Name, strings.Join(fields, ", ")),
		Cause:    fault.Node.Symbol,
		Declined: "the fields need names, which only the author can give",
	}
}
