package ir

import "slices"

// FailureIndex returns the index of the value of type t that reports a failure:
// 0 for a Result or an error, the index of the last error in a tuple, and
// otherwise -1. Any type with Go's Error method is an error.
func FailureIndex(t Type) int {
	values := []Type{t}
	if KindOf(t) == TupleType {
		values = t.Args()
	}
	for i, value := range slices.Backward(values) {
		if isFailure(value) {
			return i
		}
	}
	return -1
}

func isFailure(t Type) bool {
	kind := KindOf(t)
	if kind == ResultType || kind == ErrorType {
		return true
	}
	mayHaveMethods := kind == InterfaceType || kind == ParameterType || DeclarationOf(t) != nil && DeclarationOf(t).Module != ""
	return mayHaveMethods && slices.ContainsFunc(t.Members(), func(member Field) bool {
		if !member.Method || member.Name != "Error" || KindOf(member.Type) != FunctionType {
			return false
		}
		signature := member.Type.Signature()
		return len(signature.Params) == 0 && KindOf(signature.Result) == StringType
	})
}

// ResultType is what the Func or Lambda n returns. n may be nil.
func (n *Node) ResultType() Type {
	if n == nil {
		return nil
	}
	t := n.Type
	if t == nil && n.Symbol != nil {
		t = n.Symbol.Type
	}
	if KindOf(t) != FunctionType {
		return nil
	}
	return t.Signature().Result
}
