package syntax

import (
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/ir"
)

// TooDeep is E0011.
var TooDeep = rule.New(rule.Rule{
	Code:  "E0011",
	Name:  "toodeep",
	Title: "nesting past 64 levels",
	Explanation: "Expressions, types, patterns, blocks and JSX nest at most 64 levels deep. The token that " +
		"would open the next level is marked, once in each declaration.",
	Help:      "Move the inner levels into a `let` or a function of their own.",
	Stage:     rule.Parse,
	Languages: ir.Glyph,
	Faults:    []*ir.FaultKind{ir.TooDeep},
	Examples: []rule.Example{newExample(
		"\npub const one = "+strings.Repeat("(", grammar.MaxNesting+1)+"1"+strings.Repeat(")", grammar.MaxNesting+1)+"\n",
		"\npub const one = 1\n",
	)},
	Run: reportEachFault(describeTooDeep),
})

func describeTooDeep(_ *rule.Pass, fault *ir.Fault) rule.Finding {
	return rule.Finding{Message: fmt.Sprintf("%s nests deeper than the limit of %d levels", formatToken(fault.Name), grammar.MaxNesting)}
}
