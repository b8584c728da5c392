package ownership

import (
	"cmp"
	"fmt"
	"math"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// misuse is the first error in the use of a handle. At most one of its last three fields is set.
type misuse struct {
	let    *ir.Node
	handle *ir.Symbol
	// leak is the Return, Try, Break or Continue that exits while the handle is
	// not consumed, or the Block whose end does.
	leak *ir.Node
	// reuse is an Ident that is evaluated after the handle was consumed.
	reuse *ir.Node
	// alias is a Let that binds the handle to a second name.
	alias *ir.Node
}

// misuses follows each `let owned` handle along every path through its block.
var misuses = rule.NewShared("ownership", cfg.Needs, func(pass *rule.Pass) []misuse {
	var found []misuse
	for _, let := range pass.Nodes(ir.Let) {
		if !let.Has(ir.Owned) || let.Parent.Kind != ir.Block || let.Parent.Has(ir.Broken) || !isResource(let) {
			continue
		}
		graph := cfg.Of(pass).GraphAt(let)
		definition := graph.DefinitionAt(let.Child(ir.Target))
		if definition == nil || definition.Variable.Has(ir.Reassigned) {
			continue
		}
		t := tracker{let: let, definition: definition, firstPos: math.MaxInt32}
		t.recordEscapes()
		cfg.Walk(graph, let, handleState{}, t.visit)
		if t.first != (misuse{}) {
			t.first.let, t.first.handle = let, definition.Variable
			found = append(found, t.first)
		}
	}
	return found
})

var needsMisuses = rule.Needs{Requires: []*analysis.Analyzer{misuses.Analyzer}}

// handleState is the state of a handle on one path. The zero value is not consumed.
type handleState struct {
	// consumedBy is the Call that takes the handle as an `owned` argument.
	consumedBy *ir.Node
	// deferredIn is the Block at whose end consumedBy runs, until it has run.
	deferredIn *ir.Node
}

// tracker finds the misuse of one handle that comes first in the source.
type tracker struct {
	let        *ir.Node
	definition *cfg.Definition
	first      misuse
	firstPos   ir.Pos
}

func (t *tracker) record(pos ir.Pos, m misuse) {
	if pos < t.firstPos {
		t.firstPos, t.first = pos, m
	}
}

// recordEscapes records an empty misuse, which hides later ones, where the handle can no longer be tracked.
func (t *tracker) recordEscapes() {
	function := cfg.EnclosingFunction(t.let)
	for _, use := range t.definition.Uses {
		argument := irutil.IncludeParens(use)
		if argument.Role != ir.Argument || argument.Parent.Kind != ir.Call {
			continue
		}
		param, isKnown := irutil.FindParameter(argument)
		// A lambda may run at any time, or never.
		if param.Owned && cfg.EnclosingFunction(use) != function || !isKnown && mayHaveOwnedParameters(argument.Parent) {
			t.record(use.Span.Start, misuse{})
		}
	}
}

// mayHaveOwnedParameters reports whether call, whose signature is unknown, may call Glyph code.
func mayHaveOwnedParameters(call *ir.Node) bool {
	head := call
	for irutil.PreviousInChain(head) != nil {
		head = irutil.PreviousInChain(head)
	}
	symbol := cmp.Or(call.Symbol, head.Symbol)
	return symbol == nil || symbol.Has(ir.InProject|ir.Local)
}

func (t *tracker) visit(state handleState, step cfg.Step) (handleState, bool) {
	n, block := step.Node, t.let.Parent
	if state.deferredIn != nil && (n == state.deferredIn || !state.deferredIn.Span.Contains(n.Span)) {
		state.deferredIn = nil
	}
	isJump := n.Kind == ir.Break || n.Kind == ir.Continue
	switch {
	case step.Kind == cfg.Exit, n == block, isJump && !t.isInScope(n.Enclosing(ir.For, ir.Loop)):
		if state.consumedBy == nil {
			t.record(n.Span.End, misuse{leak: n})
		}
		return state, false
	case step.Kind != cfg.Evaluate:
	case n.Kind == ir.Ident && n.Symbol == t.definition.Variable:
		t.visitUse(state, n)
	case n.Kind == ir.Call:
		state = t.visitCall(state, n)
	}
	// Stop after the last use, so that many handles in one block take linear time.
	uses := t.definition.Uses
	return state, state.consumedBy == nil || n.Span.Start <= uses[len(uses)-1].Span.Start || t.isInScope(n.Enclosing(ir.For, ir.Loop))
}

// isInScope reports whether loop, which may be nil, is inside the handle's block.
func (t *tracker) isInScope(loop *ir.Node) bool {
	return loop != nil && loop.Span.Start > t.let.Span.Start
}

func (t *tracker) visitUse(state handleState, use *ir.Node) {
	if state.consumedBy != nil && state.deferredIn == nil {
		t.recordReuse(state, use)
	}
	if let := irutil.IncludeParens(use).Parent; let.Kind == ir.Let && let.Child(ir.Target).Is(ir.BindingPattern) {
		t.record(use.Span.End, misuse{alias: let})
	}
}

func (t *tracker) visitCall(state handleState, call *ir.Node) handleState {
	for argument := range call.Children(ir.Argument) {
		if use := argument.Unparen(); !use.Is(ir.Ident) || use.Symbol != t.definition.Variable {
			continue
		}
		if param, _ := irutil.FindParameter(argument); !param.Owned {
			continue
		}
		if state.consumedBy != nil {
			t.recordReuse(state, argument)
		}
		state = handleState{consumedBy: call}
		if statement := irutil.IncludeParens(call).Parent; statement.Has(ir.Deferred) {
			state.deferredIn = statement.Parent
		}
	}
	return state
}

func (t *tracker) recordReuse(state handleState, use *ir.Node) {
	pos, loop := use.Span.Start, state.consumedBy.Enclosing(ir.For, ir.Loop)
	if pos < state.consumedBy.Span.End && t.isInScope(loop) {
		// The use is in a later iteration. A `for` may also run no iteration, and that leak comes first.
		pos = loop.Span.End
		if loop.Kind == ir.For {
			pos = t.let.Parent.Span.End + 1
		}
	}
	t.record(pos, misuse{reuse: use})
}

// constraints are what every fix of a misuse must preserve.
func (m misuse) constraints() []string {
	return []string{
		fmt.Sprintf("consume `%s` exactly once on every path, by passing it to an `owned` parameter", m.handle.Name),
		"keep `owned` and `resource`: without them the handle is no longer tracked",
	}
}
