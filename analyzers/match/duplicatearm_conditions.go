package match

import (
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// conditionChain holds the conditions that are known to be false, by their text without white space.
type conditionChain struct {
	pass    *rule.Pass
	earlier map[string]*ir.Node
	// visited are the `||` nodes and the patterns that are already checked.
	visited map[*ir.Node]bool
}

// checkRepeatedConditions reports a condition that repeats an earlier one of an
// `else if` chain, a switch with no subject, or a `||`. It skips the patterns in reported.
func checkRepeatedConditions(pass *rule.Pass, reported map[*ir.Node]bool) {
	chain := conditionChain{pass: pass, earlier: map[string]*ir.Node{}, visited: reported}
	for _, first := range pass.Nodes(ir.If) {
		if first.Role == ir.Alternative || !first.Last.Is(ir.If) {
			continue
		}
		for branch := first; branch.Is(ir.If); branch = branch.Child(ir.Alternative) {
			if branch == first || branch.Child(ir.Init) != nil {
				clear(chain.earlier)
			}
			chain.add(branch.Child(ir.Condition))
		}
	}
	for _, match := range pass.Nodes(ir.Match) {
		if match.Child(ir.Subject) != nil {
			continue
		}
		clear(chain.earlier)
		for arm := range match.Children(ir.Case) {
			for pattern := range arm.Children(ir.Pattern) {
				if !reported[pattern] {
					chain.add(pattern.Child(ir.Value))
				}
			}
		}
	}
	for _, binary := range pass.Nodes(ir.Binary) {
		if binary.Name == "||" && !chain.visited[binary] {
			clear(chain.earlier)
			chain.add(binary)
		}
	}
}

// add checks each `||` operand of condition, which may be nil.
func (c *conditionChain) add(condition *ir.Node) {
	condition.Walk(func(n *ir.Node) bool {
		switch {
		case n.Kind == ir.Paren || n.Kind == ir.Binary && n.Name == "||":
			c.visited[n] = true
			return true
		case n.Has(ir.Pure):
			c.addOperand(n)
		default:
			// A call may change what the earlier conditions read.
			clear(c.earlier)
		}
		return false
	})
}

func (c *conditionChain) addOperand(operand *ir.Node) {
	key := c.pass.Text(operand.Span)
	if !strings.ContainsAny(key, "\"'`") {
		key = strings.Join(strings.Fields(key), "")
	}
	earlier := c.earlier[key]
	if earlier == nil {
		c.earlier[key] = operand
		return
	}
	irutil.Report(c.pass, operand, rule.Finding{
		Message:  fmt.Sprintf("`%s` is already tested on line %d, so it is always false here", irutil.FormatExcerpt(c.pass, operand), irutil.GetLineNumber(c.pass, earlier.Span.Start)),
		Help:     "Change the condition to the one that was intended, or delete it.",
		Declined: "which condition was intended is not determined",
	})
}
