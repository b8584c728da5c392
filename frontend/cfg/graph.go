package cfg

import (
	"math"
	"sync"

	"github.com/surelint/surelint/frontend/ir"
)

// Graph is the control-flow graph of one function. The body of a nested Lambda
// belongs to the graph of that Lambda.
type Graph struct {
	// Function is the Func or Lambda, or another result of [EnclosingFunction].
	Function *ir.Node
	// Blocks starts with the entry block, and includes unreachable blocks.
	Blocks []*Block

	locationsOnce, chainsOnce sync.Once
	locations                 map[*ir.Node]location
	chains                    *chains
	hasGoto                   bool
}

// Block is a basic block: steps that always execute in sequence.
type Block struct {
	// Index is the position in [Graph.Blocks].
	Index                    int
	Steps                    []Step
	Successors, Predecessors []*Block
	// IsReachable is set when a path leads here from the entry block.
	IsReachable bool

	// lowestReachable is the lowest Index among this block and those that a path from it reaches.
	lowestReachable int
}

// Step is one event on a path through a function.
type Step struct {
	Kind StepKind
	Node *ir.Node
}

// StepKind says what happens to the Node of a [Step].
type StepKind uint8

const (
	// Evaluate completes an expression or a statement, after its operands or
	// nested statements. A Block is evaluated only when control reaches its end.
	// A deferred Call is evaluated at its `defer`. Literals and types have no step.
	Evaluate StepKind = iota
	// Write stores to a Param, a BindingPattern or the target of an Assign. The
	// target is evaluated first only by a compound assignment such as `+=`.
	Write
	// True starts the branch on which a condition holds or the pattern of an Arm
	// matches. A condition is split at `!`, `&&`, `||` and parentheses.
	True
	// False starts the other branch.
	False
	// Exit leaves the function: at a Return, at a Try that fails, or at the end
	// of the body, for which Node is [Graph.Function].
	Exit
)

// location is the position of a step in a graph.
type location struct {
	block *Block
	index int
}

// locate returns the last Evaluate or Write step of n. Its block is nil if n has none.
func (g *Graph) locate(n *ir.Node) location {
	g.locationsOnce.Do(func() {
		stepCount := 0
		for _, block := range g.Blocks {
			stepCount += len(block.Steps)
		}
		g.locations = make(map[*ir.Node]location, stepCount)
		for _, block := range g.Blocks {
			for i, step := range block.Steps {
				if step.Kind == Evaluate || step.Kind == Write {
					g.locations[step.Node] = location{block, i}
				}
			}
		}
	})
	return g.locations[n]
}

// IsReachable reports whether a path from the entry reaches the start of n, a
// statement or an expression. It is true for a node with no step.
func (g *Graph) IsReachable(n *ir.Node) bool {
	// The first step of n precedes all its branches and so dominates its other steps.
	hasStep, isReachable := false, false
	n.Walk(func(part *ir.Node) bool {
		if block := g.locate(part).block; block != nil {
			hasStep, isReachable = true, isReachable || block.IsReachable
		}
		return !isReachable && part.Kind != ir.Lambda
	})
	return isReachable || !hasStep
}

// Completes reports whether a path from the entry reaches the end of the
// statement or expression n. A jump such as `return` completes before it jumps.
func (g *Graph) Completes(n *ir.Node) bool {
	block := g.locate(n).block
	return block != nil && block.IsReachable
}

// CanReturn reports whether a path from the entry reaches an [Exit] step.
func (g *Graph) CanReturn() bool {
	for _, block := range g.Blocks {
		if last := len(block.Steps) - 1; block.IsReachable && last >= 0 && block.Steps[last].Kind == Exit {
			return true
		}
	}
	return false
}

// Walk follows every path that starts after the step of start, or at the entry
// if start is nil. It calls visit with each step and the state before it; visit
// returns the state after it, and false to end that path. A block is entered
// once in each distinct state, so states must be few. A true branch is followed
// before its false branch.
func Walk[State comparable](g *Graph, start *ir.Node, state State, visit func(State, Step) (State, bool)) {
	walk(g, start, state, math.MaxInt, visit)
}

// maxNearbySteps limits [WalkNearby] to about 600 lines of code.
const maxNearbySteps = 4096

// WalkNearby is [Walk], but it stops after 4,096 steps. A rule that walks from many
// nodes, and reports only what it has found, then takes linear time on any function.
func WalkNearby[State comparable](g *Graph, start *ir.Node, state State, visit func(State, Step) (State, bool)) {
	walk(g, start, state, maxNearbySteps, visit)
}

func walk[State comparable](g *Graph, start *ir.Node, state State, maxSteps int, visit func(State, Step) (State, bool)) {
	type entry struct {
		location
		state State
	}
	first := location{g.Blocks[0], 0}
	if start != nil {
		first = g.locate(start)
		first.index++
	}
	if first.block == nil {
		return
	}
	visited := map[entry]bool{}
	for stack := []entry{{first, state}}; len(stack) > 0 && maxSteps > 0; {
		current := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		state, continues := current.state, true
		for i := current.index; continues && i < len(current.block.Steps) && maxSteps > 0; i++ {
			maxSteps--
			state, continues = visit(state, current.block.Steps[i])
		}
		for i := len(current.block.Successors) - 1; continues && i >= 0; i-- {
			if next := (entry{location{current.block.Successors[i], 0}, state}); !visited[next] {
				visited[next] = true
				stack = append(stack, next)
			}
		}
	}
}

// Search is [Walk] without a state: visit returns false to end a path.
func (g *Graph) Search(start *ir.Node, visit func(Step) bool) {
	Walk(g, start, struct{}{}, func(state struct{}, step Step) (struct{}, bool) { return state, visit(step) })
}

// SearchNearby is [WalkNearby] without a state.
func (g *Graph) SearchNearby(start *ir.Node, visit func(Step) bool) {
	WalkNearby(g, start, struct{}{}, func(state struct{}, step Step) (struct{}, bool) { return state, visit(step) })
}
