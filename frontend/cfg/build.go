package cfg

import (
	"maps"
	"slices"

	"github.com/surelint/surelint/frontend/ir"
)

// builder appends steps to the current block. It fills each block once, so the
// steps of all blocks share one slice.
type builder struct {
	flow    *Flow
	graph   *Graph
	current *Block
	steps   []Step
	// starts holds the index in steps of the first step of each block.
	starts []int
	// targets are the enclosing statements that a jump can leave, innermost last.
	targets []jumpTarget
	labels  map[string]*Block
	// label names the statement that is built next.
	label string
	// nextArm is where a Fallthrough continues.
	nextArm *Block
}

// jumpTarget is a loop, switch or select. continueTo is nil unless it is a loop.
type jumpTarget struct {
	label               string
	breakTo, continueTo *Block
}

func buildGraph(flow *Flow, function *ir.Node) *Graph {
	b := &builder{flow: flow, graph: &Graph{Function: function}}
	b.startBlock(new(Block))
	if function.Kind == ir.Func || function.Kind == ir.Lambda {
		for child := function.First; child != nil; child = child.Next {
			if child.Kind == ir.Param {
				b.addStep(Write, child)
			}
		}
		b.build(function.Child(ir.Body))
	} else {
		b.build(function)
	}
	b.addStep(Exit, function)

	// An undeclared label, which is a compile error, ends the paths that jump to it.
	for _, name := range slices.Sorted(maps.Keys(b.labels)) {
		if b.labels[name].Index == 0 {
			b.startBlock(b.labels[name])
		}
	}
	b.starts = append(b.starts, len(b.steps))
	for i, block := range b.graph.Blocks {
		block.Steps = slices.Clip(b.steps[b.starts[i]:b.starts[i+1]])
	}
	markReachable(b.graph.Blocks[0])
	setLowestReachable(b.graph.Blocks)
	return b.graph
}

func markReachable(entry *Block) {
	entry.IsReachable = true
	for queue := []*Block{entry}; len(queue) > 0; queue = queue[1:] {
		for _, successor := range queue[0].Successors {
			if !successor.IsReachable {
				successor.IsReachable = true
				queue = append(queue, successor)
			}
		}
	}
}

func setLowestReachable(blocks []*Block) {
	isSet := make([]bool, len(blocks))
	var stack []*Block
	for _, lowest := range blocks {
		for stack = append(stack, lowest); len(stack) > 0; {
			block := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if !isSet[block.Index] {
				isSet[block.Index], block.lowestReachable = true, lowest.Index
				stack = append(stack, block.Predecessors...)
			}
		}
	}
}

func (b *builder) addStep(kind StepKind, n *ir.Node) { b.steps = append(b.steps, Step{kind, n}) }

func (b *builder) startBlock(block *Block) {
	block.Index, b.current = len(b.graph.Blocks), block
	b.graph.Blocks, b.starts = append(b.graph.Blocks, block), append(b.starts, len(b.steps))
}

func addEdge(from, to *Block) {
	from.Successors, to.Predecessors = append(from.Successors, to), append(to.Predecessors, from)
}

// continueIn starts block as the successor of the current block.
func (b *builder) continueIn(block *Block) {
	addEdge(b.current, block)
	b.startBlock(block)
}

// startBranch starts a new successor of from.
func (b *builder) startBranch(from *Block) {
	b.current = from
	b.continueIn(new(Block))
}

// jump ends the current path at target, or with no successor if target is nil.
// The steps that follow are unreachable.
func (b *builder) jump(target *Block) {
	if target != nil {
		addEdge(b.current, target)
	}
	b.startBlock(new(Block))
}

// build adds the steps of n, which may be nil.
func (b *builder) build(n *ir.Node) {
	if n == nil {
		return
	}
	label := b.label
	b.label = ""
	switch n.Kind {
	case ir.String, ir.Number, ir.BigInt, ir.Bool, ir.Void, ir.JSXText, ir.Annotation,
		ir.TypeName, ir.TypeRecord, ir.TypeUnion, ir.TypeLiterals, ir.TypeFunc, ir.TypeOf, ir.TypeExtern:
		if n != b.graph.Function {
			return
		}
		b.buildChildren(n)
	case ir.Lambda, ir.Func, ir.TypeDecl:
	case ir.Let, ir.Assign:
		b.buildAssignment(n)
	case ir.If:
		b.buildIf(n)
	case ir.Loop:
		b.buildLoop(n, label)
	case ir.For:
		b.buildFor(n, label)
	case ir.Match:
		b.buildMatch(n, label)
	case ir.Select:
		b.buildSelect(n, label)
	case ir.Label:
		b.startLabel(n.Name)
	case ir.Binary:
		b.buildBinary(n)
	default:
		b.buildChildren(n)
	}
	b.addStep(Evaluate, n)
	b.buildJump(n)
}

func (b *builder) buildChildren(n *ir.Node) {
	for child := n.First; child != nil; child = child.Next {
		b.build(child)
	}
}

// buildJump adds the transfer of control that follows the evaluation of n, if any.
func (b *builder) buildJump(n *ir.Node) {
	switch n.Kind {
	case ir.Return:
		b.addStep(Exit, n)
		b.jump(nil)
	case ir.Try:
		from := b.current
		b.startBranch(from)
		b.addStep(Exit, n)
		b.startBranch(from)
	case ir.Break, ir.Continue:
		b.jump(b.findTarget(n))
	case ir.Goto:
		b.graph.hasGoto = true
		b.jump(b.labelBlock(n.Name))
	case ir.Fallthrough:
		b.jump(b.nextArm)
	case ir.Call, ir.Await:
		if b.flow.NeverReturns(n) && !isDeferOrGoCall(n) {
			b.jump(nil)
		}
	default:
	}
}

// isDeferOrGoCall reports whether call is the operand of `defer` or `go`.
func isDeferOrGoCall(call *ir.Node) bool {
	for call.Parent.Is(ir.Paren) {
		call = call.Parent
	}
	return call.Parent.Has(ir.Deferred | ir.Spawned)
}

// findTarget returns the destination of a Break or Continue, or nil if it has none.
func (b *builder) findTarget(jump *ir.Node) *Block {
	for _, target := range slices.Backward(b.targets) {
		destination := target.breakTo
		if jump.Kind == ir.Continue {
			destination = target.continueTo
		}
		if destination != nil && (jump.Name == "" || jump.Name == target.label) {
			return destination
		}
	}
	return nil
}

func (b *builder) labelBlock(name string) *Block {
	if b.labels == nil {
		b.labels = map[string]*Block{}
	}
	if b.labels[name] == nil {
		b.labels[name] = new(Block)
	}
	return b.labels[name]
}

func (b *builder) buildAssignment(n *ir.Node) {
	isCompound := n.Kind == ir.Assign && n.Name != "="
	for target := range n.Children(ir.Target) {
		if isCompound {
			b.build(target.Unparen())
		} else if n.Kind == ir.Assign {
			b.buildChildren(target.Unparen())
		}
	}
	for value := range n.Children(ir.Value) {
		b.build(value)
	}
	for target := range n.Children(ir.Target) {
		b.addWrites(target)
	}
}

// addWrites adds a Write for an assigned expression, or for each binding of a pattern.
func (b *builder) addWrites(target *ir.Node) {
	target = target.Unparen()
	switch target.Kind {
	case ir.Ident, ir.Member, ir.Index, ir.Unary:
		b.addStep(Write, target)
	default:
		target.Walk(func(part *ir.Node) bool {
			if part.Kind == ir.BindingPattern {
				b.addStep(Write, part)
			}
			return part.Kind != ir.ValuePattern
		})
	}
}

func (b *builder) startLabel(name string) {
	// A label that is declared twice, which is a compile error, keeps its first block.
	if block := b.labelBlock(name); block.Index == 0 {
		b.continueIn(block)
	}
	b.label = name
}
