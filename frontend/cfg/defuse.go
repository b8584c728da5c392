package cfg

import (
	"slices"

	"github.com/surelint/surelint/frontend/ir"
)

// Definition is one write to a local variable or parameter.
type Definition struct {
	Variable *ir.Symbol
	// Target is the Param, BindingPattern or Ident of the [Write] step.
	Target *ir.Node
	// Value is the assigned expression, without parentheses. It is nil for a
	// parameter, a loop variable, a part of a pattern, a compound assignment and
	// a declaration with no value.
	Value *ir.Node
	// ResultIndex selects the result of Value when one Value fills several targets.
	ResultIndex int
	// Uses are the nodes that can read the value, in source order: an Ident,
	// also inside a Lambda that is created or deferred while the value is current,
	// or a Return that has no values and so reads the named results.
	Uses []*ir.Node
	// Overwrites are the definitions that can replace the value, read or not.
	Overwrites []*Definition
	// Escapes is set when code outside the graph may read the value at any time:
	// the variable belongs to an enclosing function, or a closure or a pointer
	// already refers to it. It is also set, and the lists are incomplete, if the
	// variable's definitions times the blocks that this one reaches exceed a million.
	Escapes bool

	location location
}

// IsRead reports whether the value may be read.
func (d *Definition) IsRead() bool { return d.Escapes || len(d.Uses) > 0 }

// IsZero reports whether the definition implicitly stores the zero value, as a
// named result and a declaration with no value do.
func (d *Definition) IsZero() bool {
	return d.Target.Role == ir.Result || d.Target.Parent.Kind == ir.Let && d.Target.Parent.Child(ir.Value) == nil
}

// Definitions returns the reachable definitions, in the order of their steps.
func (g *Graph) Definitions() []*Definition { return g.getChains().definitions }

// DefinitionAt returns the definition whose Target is target, or nil.
func (g *Graph) DefinitionAt(target *ir.Node) *Definition { return g.getChains().byTarget[target] }

// ReachingDefinitions returns the definitions whose Uses contain use.
// Writes in other functions or through a pointer are not listed: see [Graph.IsShared].
func (g *Graph) ReachingDefinitions(use *ir.Node) []*Definition { return g.getChains().reaching[use] }

// IsShared reports whether code outside the graph may write to symbol while the
// function runs: an enclosing function, a closure that is not deferred, or a pointer.
func (g *Graph) IsShared(symbol *ir.Symbol) bool {
	v := g.getChains().variables[symbol]
	return v == nil || v.isFree || v.isWrittenElsewhere
}

// chains are the def-use chains of one graph.
type chains struct {
	graph       *Graph
	definitions []*Definition
	byTarget    map[*ir.Node]*Definition
	reaching    map[*ir.Node][]*Definition
	variables   map[*ir.Symbol]*variable
}

func (g *Graph) getChains() *chains {
	g.chainsOnce.Do(func() {
		c := &chains{graph: g, byTarget: map[*ir.Node]*Definition{}, reaching: map[*ir.Node][]*Definition{}, variables: map[*ir.Symbol]*variable{}}
		c.collectAccesses()
		visitedBy := make([]*Definition, len(g.Blocks))
		for _, definition := range c.definitions {
			c.link(definition, visitedBy)
		}
		g.chains = c
	})
	return g.chains
}

// link finds the uses and overwrites of definition. visitedBy holds, for each
// block, the last definition whose search entered it.
func (c *chains) link(definition *Definition, visitedBy []*Definition) {
	v := c.variables[definition.Variable]
	definition.Escapes = v.isFree || v.isAliased && definition.Target.Span.Start >= v.aliasedFrom
	if v.definitionCount == 1 && !v.isFree {
		// The only definition is the declaration, which dominates every use.
		for _, access := range v.accesses {
			c.addUse(definition, access.use)
		}
		c.addDeferredUses(definition, v)
	} else {
		c.searchUses(definition, v, visitedBy)
	}
	slices.SortFunc(definition.Uses, func(a, b *ir.Node) int { return int(a.Span.Start - b.Span.Start) })
	definition.Uses = slices.Compact(definition.Uses)
}

// maxSearchWork bounds the blocks visited for all definitions of one variable,
// since its chains can be quadratic in the size of the function.
const maxSearchWork = 1 << 20

func (c *chains) searchUses(definition *Definition, v *variable, visitedBy []*Definition) {
	reachesEnd, blockCount := false, 0
	for stack := []location{definition.location}; len(stack) > 0; blockCount++ {
		if blockCount*v.definitionCount > maxSearchWork {
			definition.Escapes, v.isWrittenElsewhere = true, true
			return
		}
		current := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if c.scanBlock(definition, v, current) {
			continue
		}
		if len(current.block.Successors) == 0 && !(v.isResult && returnsValues(current.block)) {
			reachesEnd = true
		}
		for _, successor := range current.block.Successors {
			if visitedBy[successor.Index] != definition && v.isAccessibleFrom(successor) {
				visitedBy[successor.Index] = definition
				stack = append(stack, location{successor, -1})
			}
		}
	}
	if reachesEnd {
		c.addDeferredUses(definition, v)
	}
}

// isAccessibleFrom reports whether an access to v may follow the start of block.
// It stops a search at the last access, so that long functions take linear time.
func (v *variable) isAccessibleFrom(block *Block) bool {
	return len(v.deferredUses) > 0 || block.lowestReachable <= v.accesses[len(v.accesses)-1].block.Index
}

// returnsValues reports whether block ends in a Return that overwrites the named results.
func returnsValues(block *Block) bool {
	last := len(block.Steps) - 1
	return last >= 0 && block.Steps[last].Kind == Exit && block.Steps[last].Node.Child(ir.Value) != nil
}

// scanBlock records the accesses to v in the rest of a block, and reports whether one is a write.
func (c *chains) scanBlock(definition *Definition, v *variable, after location) (isOverwritten bool) {
	first, _ := slices.BinarySearchFunc(v.accesses, after, func(a access, after location) int {
		if a.block.Index < after.block.Index || a.block == after.block && a.index <= after.index {
			return -1
		}
		return 1
	})
	for _, access := range v.accesses[first:] {
		if access.block != after.block {
			break
		}
		if access.definition != nil {
			if access.definition.Target != v.declaration {
				definition.Overwrites = append(definition.Overwrites, access.definition)
			}
			return true
		}
		c.addUse(definition, access.use)
	}
	return false
}

func (c *chains) addDeferredUses(definition *Definition, v *variable) {
	for _, use := range v.deferredUses {
		c.addUse(definition, use)
	}
}

// addUse links definition to use, which may be nil.
func (c *chains) addUse(definition *Definition, use *ir.Node) {
	if use == nil {
		return
	}
	definition.Uses = append(definition.Uses, use)
	if reaching := c.reaching[use]; len(reaching) == 0 || reaching[len(reaching)-1] != definition {
		c.reaching[use] = append(reaching, definition)
	}
}
