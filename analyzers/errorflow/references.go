package errorflow

import (
	"go/types"
	"sync"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// references returns the Idents that refer to a local Go variable, in source order.
type references func(variable types.Object) []*ir.Node

// indexReferences builds its index on first use, which most units never reach.
func indexReferences(pass *rule.Pass) references {
	getIndex := sync.OnceValue(func() map[types.Object][]*ir.Node {
		index := map[types.Object][]*ir.Node{}
		for _, use := range pass.Nodes(ir.Ident) {
			if use.Symbol.Has(ir.Local) {
				index[use.Symbol.Object] = append(index[use.Symbol.Object], use)
			}
		}
		return index
	})
	return func(variable types.Object) []*ir.Node { return getIndex()[variable] }
}
