package cfg

import (
	"slices"

	"github.com/surelint/surelint/frontend/ir"
)

// buildCondition evaluates condition and ends the current block, with paths to onTrue and onFalse.
func (b *builder) buildCondition(condition *ir.Node, onTrue, onFalse *Block) {
	condition = condition.Unparen()
	switch {
	case condition.Is(ir.Unary) && condition.Name == "!":
		b.buildCondition(condition.First, onFalse, onTrue)
	case isLogical(condition):
		right := new(Block)
		if condition.Name == "&&" {
			b.buildCondition(condition.Child(ir.Left), right, onFalse)
		} else {
			b.buildCondition(condition.Child(ir.Left), onTrue, right)
		}
		b.startBlock(right)
		b.buildCondition(condition.Child(ir.Right), onTrue, onFalse)
	case condition == nil:
		addEdge(b.current, onTrue)
		addEdge(b.current, onFalse)
	default:
		b.build(condition)
		b.addOutcomes(condition, onTrue, onFalse)
	}
}

func isLogical(n *ir.Node) bool { return n.Is(ir.Binary) && (n.Name == "&&" || n.Name == "||") }

// addOutcomes ends the current block with the True and False steps of test.
func (b *builder) addOutcomes(test *ir.Node, onTrue, onFalse *Block) {
	from := b.current
	b.startBranch(from)
	b.addStep(True, test)
	addEdge(b.current, onTrue)
	b.startBranch(from)
	b.addStep(False, test)
	addEdge(b.current, onFalse)
}

func (b *builder) buildBinary(n *ir.Node) {
	switch {
	case isLogical(n):
		end := new(Block)
		b.buildCondition(n, end, end)
		b.startBlock(end)
	case n.Name == "??":
		b.build(n.Child(ir.Left))
		left, end := b.current, new(Block)
		b.startBranch(left)
		b.build(n.Child(ir.Right))
		addEdge(left, end)
		b.continueIn(end)
	default:
		b.buildChildren(n)
	}
}

func (b *builder) buildIf(n *ir.Node) {
	body, alternative, end := new(Block), new(Block), new(Block)
	b.build(n.Child(ir.Init))
	b.buildCondition(n.Child(ir.Condition), body, alternative)
	b.startBlock(body)
	b.build(n.Child(ir.Body))
	addEdge(b.current, end)
	b.startBlock(alternative)
	b.build(n.Child(ir.Alternative))
	b.continueIn(end)
}

// buildBody builds body with target as the innermost destination of jumps.
func (b *builder) buildBody(body *ir.Node, target jumpTarget) {
	b.targets = append(b.targets, target)
	b.build(body)
	b.targets = b.targets[:len(b.targets)-1]
}

func (b *builder) buildLoop(n *ir.Node, label string) {
	head, post, end := new(Block), new(Block), new(Block)
	b.build(n.Child(ir.Init))
	b.continueIn(head)
	if condition := n.Child(ir.Condition); condition != nil {
		body := new(Block)
		b.buildCondition(condition, body, end)
		b.startBlock(body)
	}
	b.buildBody(n.Child(ir.Body), jumpTarget{label, end, post})
	b.continueIn(post)
	b.build(n.Child(ir.Post))
	addEdge(b.current, head)
	b.startBlock(end)
}

func (b *builder) buildFor(n *ir.Node, label string) {
	head, end := new(Block), new(Block)
	b.build(n.Child(ir.Subject))
	b.continueIn(head)
	b.startBranch(head)
	for target := range n.Children(ir.Target) {
		if target.Kind == ir.Member || target.Kind == ir.Index || target.Kind == ir.Unary {
			b.buildChildren(target)
		}
		b.addWrites(target)
	}
	b.buildBody(n.Child(ir.Body), jumpTarget{label, end, head})
	addEdge(b.current, head)
	addEdge(head, end)
	b.startBlock(end)
}

func (b *builder) buildMatch(n *ir.Node, label string) {
	b.build(n.Child(ir.Init))
	b.build(n.Child(ir.Subject))
	if target := n.Child(ir.Target); target != nil {
		b.addWrites(target)
	}
	arms, end := slices.Collect(n.Children(ir.Case)), new(Block)
	bodies := make([]*Block, len(arms)+1)
	for i := range arms {
		bodies[i] = new(Block)
	}
	// In a Go switch `break` leaves the switch, and no case need match.
	var target jumpTarget
	var unmatched *Block
	if n.Has(ir.FallsOut) {
		target, unmatched = jumpTarget{label: label, breakTo: end}, end
	} else if len(arms) == 0 || n.Has(ir.Broken) {
		unmatched = end
	}
	for i, arm := range arms {
		if arm.Child(ir.Pattern) == nil {
			// The pattern did not parse, so the arm may match.
			addEdge(b.current, bodies[i])
			b.continueIn(new(Block))
		}
		for pattern := range arm.Children(ir.Pattern) {
			if pattern.Has(ir.CatchAll) && n.Has(ir.FallsOut) {
				// Go tries `default` last, wherever it is written.
				unmatched = bodies[i]
			} else {
				b.buildPattern(pattern, n, bodies[i])
			}
		}
	}
	if unmatched != nil {
		addEdge(b.current, unmatched)
	}

	outerNextArm := b.nextArm
	for i, arm := range arms {
		b.startBlock(bodies[i])
		for pattern := range arm.Children(ir.Pattern) {
			b.addWrites(pattern)
		}
		b.nextArm = bodies[i+1]
		b.buildBody(arm.Child(ir.Body), target)
		addEdge(b.current, end)
	}
	b.nextArm = outerNextArm
	b.startBlock(end)
}

// buildPattern tests one pattern of match, and continues where it does not match.
func (b *builder) buildPattern(pattern, match *ir.Node, body *Block) {
	next := new(Block)
	if match.Child(ir.Subject) == nil {
		b.buildCondition(pattern.Child(ir.Value), body, next)
	} else {
		b.build(pattern.Child(ir.Value))
		b.addOutcomes(pattern, body, next)
	}
	b.startBlock(next)
}

func (b *builder) buildSelect(n *ir.Node, label string) {
	// Go evaluates every channel and sent value before it chooses a case.
	for selectCase := range n.Children(ir.Case) {
		switch communication := selectCase.Child(ir.Init); {
		case communication.Is(ir.Other):
			b.buildChildren(communication)
		case communication != nil:
			b.build(getReceivedChannel(communication))
		}
	}
	head, end := b.current, new(Block)
	for selectCase := range n.Children(ir.Case) {
		b.startBranch(head)
		if communication := selectCase.Child(ir.Init); communication != nil {
			b.buildCommunication(communication)
		}
		b.buildBody(selectCase.Child(ir.Body), jumpTarget{label: label, breakTo: end})
		addEdge(b.current, end)
	}
	b.startBlock(end)
}

// getReceivedChannel returns the channel operand of the receive statement communication.
func getReceivedChannel(communication *ir.Node) *ir.Node {
	return communication.Child(ir.Value).Unparen().Child(ir.Operand)
}

// buildCommunication completes the chosen send or receive, whose operands are already evaluated.
func (b *builder) buildCommunication(communication *ir.Node) {
	if receive := communication.Child(ir.Value).Unparen(); receive != nil {
		b.addStep(Evaluate, receive)
	}
	for target := range communication.Children(ir.Target) {
		b.buildChildren(target.Unparen())
		b.addWrites(target)
	}
	b.addStep(Evaluate, communication)
}
