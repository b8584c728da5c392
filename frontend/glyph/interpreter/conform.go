package interpreter

import (
	"github.com/surelint/surelint/frontend/glyph/internal/js"
	"github.com/surelint/surelint/frontend/glyph/internal/stdlib"
	"github.com/surelint/surelint/frontend/ir"
)

// typeExpr is a type as it is written in the source. Validation uses these
// because the checker's types erase `int` and refinements.
type typeExpr struct {
	*ir.Node
	declaringModule *module
	// arguments are those of the generic declaration that the node is in.
	arguments map[*ir.Symbol]typeExpr
}

// withNode returns the type expression n, which is nested in t.
func (t typeExpr) withNode(n *ir.Node) typeExpr {
	if n == nil {
		abortOnInvalidCode()
	}
	return typeExpr{n, t.declaringModule, t.arguments}
}

// builtinName returns the name of t if it is a prelude or library type, or "".
func (t typeExpr) builtinName() string {
	if t.Kind == ir.TypeName && t.Symbol.Is(ir.TypeSymbol) && isLibrarySymbol(t.Symbol) {
		return t.Name
	}
	return ""
}

// resolveType follows aliases and type parameters. A type that has a descriptor
// resolves to its TypeDecl.
func (e *evaluator) resolveType(t typeExpr) typeExpr {
	for t.Is(ir.TypeName) && t.builtinName() == "" {
		e.ChargeSteps(1)
		if argument, ok := t.arguments[t.Symbol]; ok {
			t = argument
			continue
		}
		t = e.instantiateDeclaration(t.Symbol, t)
		if hasDescriptor(t.Node) {
			return t
		}
		t = t.withNode(t.Child(ir.Declared))
	}
	return t.withNode(t.Node)
}

// instantiateDeclaration returns the declaration of symbol, applied to the type
// arguments of use.
func (e *evaluator) instantiateDeclaration(symbol *ir.Symbol, use typeExpr) typeExpr {
	if !symbol.Is(ir.TypeSymbol) {
		abortUncheckableType()
	}
	decl, declaringModule := e.findDeclaration(symbol)
	e.ChargeSteps(decl.Count(ir.Note))
	t, argument := typeExpr{Node: decl, declaringModule: declaringModule}, use.Child(ir.TypeArgument)
	for param := range decl.Children(ir.TypeParameter) {
		if argument == nil || argument.Role != ir.TypeArgument || decl.Child(ir.Declared).Is(ir.TypeUnion) {
			abortUncheckableType()
		}
		e.ChargeAllocation(256)
		if t.arguments == nil {
			t.arguments = map[*ir.Symbol]typeExpr{}
		}
		t.arguments[param.Symbol], argument = use.withNode(argument), argument.Next
	}
	if decl.Has(ir.Interface) {
		abortUncheckableType()
	}
	return t
}

func hasDescriptor(decl *ir.Node) bool {
	body := decl.Child(ir.Declared)
	return body.Is(ir.TypeRecord) || body.Is(ir.TypeUnion) || decl.Child(ir.Condition) != nil
}

func abortUncheckableType() { js.Abort("it checks a value against a type that has no runtime check") }

// conforms reports whether v passes the runtime check for type t.
func (e *evaluator) conforms(v js.Value, t typeExpr) (ok bool) {
	e.Enter()
	e.validationDepth++
	// The outermost levels of a value are not checked here, so the count needs a margin.
	if e.validationDepth > stdlib.MaxValidationDepth*9/10 {
		js.AbortUnsupported("a check of a value near Glyph's nesting limit")
	}
	js.RequireKnown(v)
	t = e.resolveType(t)
	switch t.Kind {
	case ir.TypeDecl:
		ok = e.conformsToDeclared(v, t)
	case ir.TypeName:
		ok = e.conformsToBuiltin(v, t)
	case ir.TypeFunc:
		ok = hasType[*js.Func](v)
	case ir.TypeLiterals:
		for literal := t.First; literal != nil && !ok; literal = literal.Next {
			ok = e.StrictEqual(e.evalLiteral(literal), v)
		}
	case ir.TypeRecord:
		if hasType[*js.Array](v) {
			js.AbortUnsupported("an array checked against an unnamed record")
		}
		ok = hasType[*js.Object](v) && e.hasFields(js.As[*js.Object](v), t, false)
	default:
		abortUncheckableType()
	}
	e.validationDepth--
	e.Leave()
	return ok
}

func hasType[T js.Value](v js.Value) bool {
	_, ok := v.(T)
	return ok
}

func (e *evaluator) conformsToBuiltin(v js.Value, t typeExpr) bool {
	argument := t.Child(ir.TypeArgument)
	switch t.builtinName() {
	case "unknown":
		return v != nil
	case "void":
		return v == nil
	case "string":
		return hasType[js.String](v)
	case "bool":
		return hasType[js.Bool](v)
	case "bigint":
		return hasType[js.BigInt](v)
	case "number":
		return hasType[js.Number](v)
	case "int":
		return hasType[js.Number](v) && js.As[js.Number](v).IsInteger()
	case "Nullable":
		return v == js.Null{} || e.conforms(v, t.withNode(argument))
	case "Option":
		return e.Tag(v) == "None" || e.Tag(v) == "Some" && e.conforms(e.Payload(v), t.withNode(argument))
	case "Array":
		a, ok := v.(*js.Array)
		for i := 0; ok && i < len(a.Items); i++ {
			ok = e.conforms(a.Items[i], t.withNode(argument))
		}
		return ok
	case "Record":
		if e.resolveType(t.withNode(argument)).builtinName() != "string" {
			js.AbortUnsupported("the check of a Record's keys")
		}
		o, ok := v.(*js.Object)
		if ok {
			for _, field := range e.Fields(o) {
				ok = ok && e.conforms(field.Value, t.withNode(argument.Next))
			}
		}
		return ok
	}
	abortUncheckableType()
	return false
}

// conformsToDeclared implements `T.is(v)`.
func (e *evaluator) conformsToDeclared(v js.Value, decl typeExpr) bool {
	body := decl.withNode(decl.Child(ir.Declared))
	o, isObject := v.(*js.Object)
	switch body.Kind {
	case ir.TypeRecord:
		return isObject && e.hasFields(o, body, true) && len(e.listUndeclaredKeys(o, decl)) == 0
	case ir.TypeUnion:
		tag := e.Tag(v)
		for variant := range body.Children(ir.Element) {
			e.ChargeSteps(1)
			if variant.Name != tag {
				continue
			}
			payload := variant.Child(ir.Payload)
			if payload.Is(ir.TypeRecord) {
				return e.hasFields(o, body.withNode(payload), true)
			}
			return payload == nil || e.conforms(e.Payload(v), body.withNode(payload))
		}
		return false
	default:
		return e.conforms(v, body) && e.satisfiesRefinement(v, decl)
	}
}

// hasFields reports whether o has valid values for the fields that record
// declares. If nullIsAbsent is set, as for a named type's direct fields, null
// counts as an omitted optional field.
func (e *evaluator) hasFields(o *js.Object, record typeExpr, nullIsAbsent bool) bool {
	for field := range record.Children(ir.Element) {
		e.ChargeSteps(1)
		v, present := e.Lookup(o, field.Name)
		isOmitted := !present || nullIsAbsent && js.IsNullish(v)
		if isOmitted && field.Has(ir.Optional) {
			continue
		}
		if !e.conforms(v, record.withNode(field.Child(ir.Declared))) {
			return false
		}
	}
	return true
}

// listUndeclaredKeys lists the keys that a strict record rejects.
func (e *evaluator) listUndeclaredKeys(o *js.Object, decl typeExpr) (keys []string) {
	if decl.Symbol.Has(ir.IsOpen) {
		return nil
	}
	for _, field := range e.Fields(o) {
		if !e.declaresField(decl, field.Key) {
			keys = append(keys, field.Key)
		}
	}
	return keys
}

func (e *evaluator) declaresField(record typeExpr, key string) bool {
	for field := range record.Child(ir.Declared).Children(ir.Element) {
		e.ChargeSteps(1)
		if field.Name == key {
			return true
		}
	}
	return false
}

// satisfiesRefinement runs a refinement's predicate.
func (e *evaluator) satisfiesRefinement(v js.Value, decl typeExpr) bool {
	test := e.refinements[decl.Node]
	if test == nil {
		test = e.compileRefinement(decl.Child(ir.Condition), decl.declaringModule)
		e.refinements[decl.Node] = test
	}
	return test(v)
}

func (e *evaluator) compileRefinement(predicate *ir.Node, m *module) func(js.Value) bool {
	var symbol *ir.Symbol
	predicate.Walk(func(n *ir.Node) bool {
		if symbol == nil && n.Kind == ir.Ident && n.Name == "value" && n.Symbol.Is(ir.ParamSymbol) {
			symbol = n.Symbol
		}
		return symbol == nil && !declaresValue(n)
	})
	c := e.newCompiler(m)
	value, condition := c.declare(symbol, false), c.compileExpr(predicate)
	return func(v js.Value) bool {
		return bool(js.As[js.Bool](c.runInFrame(func(f frame) js.Value {
			e.bind(f, value, v)
			return condition(f)
		})))
	}
}

func declaresValue(n *ir.Node) bool {
	for param := range n.Children(ir.Parameter) {
		if param.Name == "value" {
			return true
		}
	}
	return false
}

// matchTypePattern reports whether v matches the pattern `is T`.
func (e *evaluator) matchTypePattern(v js.Value, t typeExpr) bool {
	ok := e.conforms(v, t)
	// Older releases test only that the value is an object.
	if !ok && hasType[*js.Object](v) && e.resolveType(t).builtinName() == "Record" {
		js.AbortUnsupported("`is Record` on an object whose values have the wrong type")
	}
	return ok
}
