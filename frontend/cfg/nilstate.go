package cfg

import "github.com/surelint/surelint/frontend/ir"

// NilState says whether a value is nil. In Glyph, `None` is nil and `Some` is not.
type NilState uint8

const (
	// MaybeNil is the state of a value that is unknown, or that differs between paths.
	MaybeNil NilState = iota
	// Nil is the state of a value that is nil on every path.
	Nil
	// NonNil is the state of a value that is nil on no path.
	NonNil
)

func (s NilState) String() string { return [...]string{"maybe nil", "nil", "non-nil"}[s] }

// NilState returns the state of the variable that the Ident use reads, and the
// evidence on one path: the condition that tested it, or the Target that set it.
// Evidence more than 4,096 steps away is not found.
func (g *Graph) NilState(use *ir.Node) (state NilState, evidence *ir.Node) {
	if !use.Is(ir.Ident) {
		return MaybeNil, nil
	}
	return g.NilStateAt(use.Symbol, use)
}

// NilStateAt is [Graph.NilState] for the value of variable just before the step of n.
func (g *Graph) NilStateAt(variable *ir.Symbol, n *ir.Node) (state NilState, evidence *ir.Node) {
	start := g.locate(n)
	if start.block == nil || !start.block.IsReachable || !isVariable(variable) {
		return MaybeNil, nil
	}
	isShared := g.IsShared(variable)
	visited, stepCount := map[*Block]bool{}, 0
search:
	for stack := []location{start}; len(stack) > 0; {
		current := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for i := current.index - 1; i >= 0 && stepCount <= maxNearbySteps; i-- {
			stepCount++
			step := current.block.Steps[i]
			stepState, isEvidence := g.nilStateAfter(step, variable, isShared)
			if isEvidence && (stepState == MaybeNil || evidence != nil && stepState != state) {
				return MaybeNil, nil
			} else if isEvidence {
				if evidence == nil || isNearer(step.Node, evidence, n) {
					state, evidence = stepState, step.Node
				}
				continue search
			}
		}
		stepCount++
		if current.block.Index == 0 || stepCount > maxNearbySteps {
			return MaybeNil, nil
		}
		for _, predecessor := range current.block.Predecessors {
			if predecessor.IsReachable && !visited[predecessor] {
				visited[predecessor] = true
				stack = append(stack, location{predecessor, len(predecessor.Steps)})
			}
		}
	}
	return state, evidence
}

// isNearer reports whether a precedes use more closely than b does. A node after use, in a loop, is the farthest.
func isNearer(a, b, use *ir.Node) bool {
	return uint32(use.Span.Start-a.Span.Start) < uint32(use.Span.Start-b.Span.Start)
}

// nilStateAfter returns the state of variable after step, and false if step does not affect it.
func (g *Graph) nilStateAfter(step Step, variable *ir.Symbol, isShared bool) (NilState, bool) {
	n := step.Node
	switch step.Kind {
	case Write:
		definition := g.DefinitionAt(n)
		if definition == nil || definition.Variable != variable {
			return MaybeNil, isShared && n.Kind == ir.Unary
		} else if definition.IsZero() && isNilable(variable.Type) {
			return Nil, true
		}
		return InferNilState(definition.Value), true
	case True, False:
		operand, state := step.NilTest()
		return state, operand.Is(ir.Ident) && operand.Symbol == variable
	case Evaluate:
		// Other code runs during a call, and its writes become visible at a receive or an await.
		return MaybeNil, isShared && (n.Kind == ir.Call || n.Kind == ir.Await || n.Kind == ir.For || n.Kind == ir.Unary && n.Name == "<-")
	default:
		return MaybeNil, false
	}
}

func isNilable(t ir.Type) bool {
	switch ir.KindOf(t) {
	case ir.ErrorType, ir.PointerType, ir.InterfaceType, ir.TopType, ir.MapType, ir.FunctionType:
		return true
	default:
		return false
	}
}

// IsNil reports whether n is Go's `nil` or Glyph's `None`. n may be nil.
func IsNil(n *ir.Node) bool {
	n = n.Unparen()
	return n.Is(ir.Ident) && n.Name == "nil" && n.Symbol.Is(ir.ConstSymbol) && !n.Symbol.Has(ir.Local) || isOptionVariant(n, "None")
}

func isOptionVariant(n *ir.Node, name string) bool {
	return n.TypeKind() == ir.OptionType && n.Symbol.Is(ir.VariantSymbol) && n.Symbol.Name == name
}

// InferNilState returns the state that the form of the expression value implies. value may be nil.
func InferNilState(value *ir.Node) NilState {
	value = value.Unparen()
	switch {
	case IsNil(value):
		return Nil
	case value.Is(ir.Lambda), value.Is(ir.Object), value.Is(ir.Unary) && value.Name == "&", isOptionVariant(value, "Some"):
		return NonNil
	case value.Is(ir.Call) && value.Symbol != nil && value.Symbol.Name == "New" && value.Symbol.Module == "errors":
		return NonNil
	case value.Is(ir.Call) && value.Symbol != nil && value.Symbol.Name == "Errorf" && value.Symbol.Module == "fmt":
		return NonNil
	}
	return MaybeNil
}

// NilTest returns the expression whose state a [True] or [False] step
// establishes, and that state. operand is nil for any other step.
func (s Step) NilTest() (operand *ir.Node, state NilState) {
	if s.Kind != True && s.Kind != False {
		return nil, MaybeNil
	}
	test, holds := s.Node, s.Kind == True
	switch {
	case test.Kind == ir.Binary && (test.Name == "==" || test.Name == "!="):
		operand = test.First.Unparen()
		if IsNil(operand) {
			operand = test.Last.Unparen()
		} else if !IsNil(test.Last) {
			return nil, MaybeNil
		}
		holds = holds == (test.Name == "==")
	case test.Role == ir.Pattern && (IsNil(test.Child(ir.Value)) || isOptionVariant(test, "None")):
		operand = test.Parent.Parent.Child(ir.Subject).Unparen()
	case test.Role == ir.Pattern && isOptionVariant(test, "Some") && holds:
		return test.Parent.Parent.Child(ir.Subject).Unparen(), NonNil
	default:
		return nil, MaybeNil
	}
	if holds {
		return operand, Nil
	}
	return operand, NonNil
}
