package check

import (
	"slices"

	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

// instantiation is the state of one call of a generic function.
type instantiation struct {
	params []ir.Type
	// inferred holds the type arguments inferred from the call's arguments so
	// far, and contextual those from the expected result type and from callback
	// annotations. merged is scratch space.
	inferred, contextual, merged []ir.Type
}

// substitute returns t with the current best type arguments substituted.
func (in *instantiation) substitute(t *types.Type) *types.Type {
	if !t.IsGeneric() {
		return t
	}
	for i, inferred := range in.inferred {
		in.merged[i] = types.Refine(types.FromIR(inferred), types.FromIR(in.contextual[i])).IR()
	}
	return types.Substitute(t, in.params, in.merged)
}

// getInferencePhase returns the phase in which argument is checked: 0 for most
// expressions, 1 for literals, which are contextually typed, 2 for fully
// annotated lambdas, and 3 for lambdas with an unannotated parameter.
func getInferencePhase(argument *ir.Node) int {
	switch argument.Kind {
	case ir.Lambda:
		for param := range argument.Children(ir.Parameter) {
			if param.Child(ir.Declared) == nil {
				return 3
			}
		}
		return 2
	case ir.Object, ir.Array, ir.String:
		return 1
	default:
		return 0
	}
}

// checkGenericCall checks a call of a generic function without explicit type arguments.
func (c *Checker) checkGenericCall(n *ir.Node, callee *types.Type, expected, parameterExpected expectation) *types.Type {
	signature, params := callee.Signature(), callee.TypeParams()
	var buffer [9]ir.Type
	storage, count := buffer[:], len(params)
	if 3*count > len(storage) {
		storage = make([]ir.Type, 3*count)
	}
	in := instantiation{params, storage[:count], storage[count : 2*count], storage[2*count : 3*count]}
	result := callee.CallResult()
	if target := expected.literalType(); target != types.Top {
		types.Infer(result, target, params, in.contextual)
	}
	var candidates [3]types.Candidates
	inference := types.Inference{Params: params, Candidates: append(candidates[:0], make([]types.Candidates, count)...)}
	first := n.Child(ir.Argument)
	for i, argument := 0, first; argument != nil; i, argument = i+1, argument.Next {
		if argument.Kind == ir.Lambda && getParameterType(signature, i).IsGeneric() {
			types.Infer(getParameterType(signature, i), c.resolveLambdaSignature(argument), params, in.contextual)
		}
	}
	for currentPhase := range 4 {
		for i, argument := 0, first; argument != nil; i, argument = i+1, argument.Next {
			if getInferencePhase(argument) != currentPhase {
				continue
			}
			parameterExpected.typ = getParameterType(signature, i)
			if !parameterExpected.typ.IsGeneric() {
				c.checkExpr(argument, parameterExpected)
				continue
			}
			hint := expectation{typ: in.substitute(parameterExpected.typ), hintKind: expected.hintKind}
			if hint.hintKind == exactHint {
				hint.hintKind = minimumHint
			}
			if argument.Kind == ir.Object && types.Substitute(parameterExpected.typ, params, in.inferred).IsComplete() {
				hint.hintKind = exactHint
			}
			inference.AddArgument(parameterExpected.typ, c.checkExpr(argument, hint))
			for i := range in.inferred {
				in.inferred[i] = inference.Candidates[i].Resolve().IR()
			}
		}
	}
	faultCount := len(c.faults)
	for i, argument := 0, first; argument != nil && len(c.faults) == faultCount; i, argument = i+1, argument.Next {
		if declared := getParameterType(signature, i); declared.IsGeneric() {
			parameterExpected.typ = types.Substitute(declared, params, in.inferred)
			c.checkAssignable(argument, getType(argument), parameterExpected)
			if len(c.faults) == faultCount {
				c.checkBounds(argument, declared, &in, parameterExpected)
			}
		}
	}
	if len(c.faults) > faultCount {
		return types.Substitute(result, params, nil)
	}
	for i, param := range params {
		// With a string bound the argument keeps its literal type. The literal's
		// value is not tracked, so the type argument is unknown.
		if types.FromIR(in.inferred[i]) == types.FreshString && types.FromIR(param).Bound().Kind() == ir.StringType {
			in.inferred[i] = nil
		}
		// A default applies where neither an argument nor the context can decide.
		if defaultArgument := types.FromIR(param).DefaultArgument(); defaultArgument != nil && expected.typ == nil && !hasGenericParameter(signature) {
			in.inferred[i] = defaultArgument
		}
	}
	return in.substitute(result)
}

func hasGenericParameter(signature *ir.Signature) bool {
	return slices.ContainsFunc(signature.Params, func(param ir.FuncParam) bool { return types.FromIR(param.Type).IsGeneric() })
}

// checkBounds checks argument against the bounds of the type parameters that it
// determines.
func (c *Checker) checkBounds(argument *ir.Node, declared *types.Type, in *instantiation, childExpected expectation) {
	violatesBound := false
	for i, param := range in.params {
		in.merged[i] = in.inferred[i]
		if bound := types.Substitute(types.FromIR(param).Bound(), in.params, in.inferred); !types.IsAssignable(types.FromIR(in.inferred[i]), bound) {
			in.merged[i], violatesBound = bound, true
		}
	}
	if violatesBound {
		childExpected.typ = types.Substitute(declared, in.params, in.merged)
		c.checkAssignable(argument, getType(argument), childExpected)
	}
}
