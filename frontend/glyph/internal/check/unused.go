package check

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/glyph/internal/editdistance"
	"github.com/surelint/surelint/frontend/ir"
)

// leaveScope ends the scope that began at mark.
func (c *Checker) leaveScope(mark int) {
	if mark < c.scope.mark() {
		c.reportUnused(mark)
		c.scope.pop(mark)
	}
}

func (c *Checker) reportUnused(mark int) {
	for i := mark; i < len(c.scope.bindings); i++ {
		b := &c.scope.bindings[i]
		switch {
		case b.used || b.unusedNode == nil:
		case b.unusedNode.Kind == ir.ImportName:
			c.report(ir.Fault{Kind: ir.UnusedImport, Node: b.unusedNode, Name: b.name, Symbol: b.unusedNode.Symbol})
		case !strings.HasPrefix(b.name, "_"):
			c.reportAtName(b.unusedNode, ir.Fault{Kind: ir.UnusedBinding, Symbol: b.symbol})
		}
	}
}

// markWordsUsed marks as used each binding whose name occurs in text, such as
// raw TypeScript.
func (c *Checker) markWordsUsed(text string) {
	for word := range ir.WordsOf(text) {
		if b := c.scope.find(word, c.depth+1, false); b != nil {
			b.used = true
		}
	}
}

// filterCascadingErrors returns the faults in source order, without those that
// another error may have caused: unparsed text may declare or use a name, and
// an apparently unused name may be misspelled at its use.
func (c *Checker) filterCascadingErrors() []ir.Fault {
	if len(c.faults) == 0 {
		return nil
	}
	unparsed := map[string]bool{}
	c.source.Root.Walk(func(n *ir.Node) bool {
		if n.Kind == ir.Bad {
			n.Walk(func(inner *ir.Node) bool {
				unparsed[inner.Name] = true
				return true
			})
		}
		return n.Kind != ir.Bad && n.Has(ir.Broken)
	})
	const maxCompared = 64
	var unknown []*ir.Node
	for _, fault := range c.faults {
		if (fault.Kind == ir.UnknownName || fault.Kind == ir.UnknownVariant) && len(unknown) < maxCompared {
			unknown = append(unknown, fault.Node)
		}
	}
	faults := slices.DeleteFunc(c.faults, func(fault ir.Fault) bool {
		if fault.Kind.Class != ir.Unused {
			return fault.Kind == ir.UnknownName && unparsed[fault.Name]
		}
		return unparsed[fault.Name] || slices.ContainsFunc(unknown, func(n *ir.Node) bool { return mayBeMisspelling(n, fault.Node) })
	})
	slices.SortStableFunc(faults, func(a, b ir.Fault) int { return int(a.Span.Start - b.Span.Start) })
	return faults
}

// mayBeMisspelling reports whether use may be a misspelling of declared.
func mayBeMisspelling(use, declared *ir.Node) bool {
	if declared.Kind != ir.ImportName && !declared.Enclosing(ir.Block).Span.Contains(use.Span) {
		return false
	}
	return editdistance.IsLikelyTypo(use.Name, declared.Name)
}
