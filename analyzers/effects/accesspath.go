package effects

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// accessPath is a variable and a path of fields and constant keys from it.
type accessPath struct {
	root *ir.Symbol
	path string
	// indexed is set when a step is an element or an entry.
	indexed bool
}

// maxPathLength bounds the work on each link of a long chain.
const maxPathLength = 16

// resolveAccessPath returns the access path that n reads or writes, if its keys
// are constant. `array.get(xs, i)` and `record.get(m, k)` read an element.
func resolveAccessPath(n *ir.Node) (p accessPath, fixed bool) {
	for range maxPathLength {
		var key *ir.Node
		n = n.Unparen()
		switch {
		case n.Is(ir.Ident):
			p.root = n.Symbol
			return p, p.root != nil
		case n.Is(ir.Member):
			p.path, n = "."+n.Name+p.path, n.Child(ir.Operand)
			continue
		case n.Is(ir.Index):
			key, n = n.Child(ir.Argument), n.Child(ir.Operand)
		case n.Is(ir.Call) && n.Count(ir.Argument) == 2 && (irutil.IsLibrary(n.Symbol, "std/array", "get") || irutil.IsLibrary(n.Symbol, "std/record", "get")):
			key, n = n.Last, n.Child(ir.Argument)
		}
		switch {
		case key.Is(ir.String), key.Is(ir.Number):
			p.path = fmt.Sprintf("[%q]%s", key.Name, p.path)
		case key.Is(ir.Ident) && key.Symbol != nil && !key.Symbol.Has(ir.Reassigned):
			p.path = fmt.Sprintf("[%p]%s", key.Symbol, p.path)
		default:
			return p, false
		}
		p.indexed = true
	}
	return p, false
}
