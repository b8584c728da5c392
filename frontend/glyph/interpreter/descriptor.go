package interpreter

import (
	"strings"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
	"github.com/surelint/surelint/frontend/ir"
)

// evalDescriptorMember evaluates `T.parse`, `T.is`, `T.schema` or `T.redact`.
func (e *evaluator) evalDescriptorMember(member *ir.Node, m *module) js.Value {
	use := typeExpr{Node: member, declaringModule: m}
	if member.Role == ir.Callee {
		use.Node = member.Parent
	}
	decl := e.instantiateDeclaration(member.First.Symbol, use)
	if !hasDescriptor(decl.Node) {
		decl = e.resolveType(decl.withNode(decl.Child(ir.Declared)))
	}
	if decl.Kind != ir.TypeDecl {
		abortUncheckableType()
	}
	parse := func(v js.Value) js.Value { return e.newParseResult(v, e.validate(v, decl)) }
	switch member.Name {
	case "is":
		return e.newUnaryFunc(func(v js.Value) js.Value { return js.Bool(e.conforms(v, decl)) })
	case "parse":
		return e.newUnaryFunc(parse)
	case "schema":
		return e.newSchema(decl.Name, func(v js.Value) []issue { return e.validate(v, decl) })
	case "redact":
		return e.newUnaryFunc(func(v js.Value) js.Value { return e.redact(js.As[*js.Object](v), decl) })
	}
	return js.AbortUnsupported(decl.Name + "." + member.Name)
}

func (e *evaluator) newUnaryFunc(f func(js.Value) js.Value) js.Value {
	return e.NewFunc(func(args []js.Value) js.Value {
		if len(args) == 0 {
			js.AbortWrongType(nil)
		}
		return f(args[0])
	})
}

func (e *evaluator) redact(o *js.Object, decl typeExpr) js.Value {
	masked := e.NewObject(0)
	e.Spread(masked, o)
	for annotation := range decl.Children(ir.Note) {
		e.ChargeSteps(1)
		for field := range annotation.Children(ir.Element) {
			if !e.declaresField(decl, field.Name) {
				abortOnInvalidCode()
			}
			e.Set(masked, field.Name, js.FromUTF8("[REDACTED]"))
		}
	}
	return masked
}

// newSchema returns a Schema value, which is a record of functions, as in
// Glyph.
func (e *evaluator) newSchema(name string, check func(js.Value) []issue) js.Value {
	return e.NewObjectWith(
		js.Field{Key: "name", Value: e.NewString(name)},
		js.Field{Key: "parse", Value: e.newUnaryFunc(func(v js.Value) js.Value { return e.newParseResult(v, check(v)) })},
		js.Field{Key: "array", Value: e.NewFunc(func([]js.Value) js.Value {
			return e.newSchema(name+"[]", func(v js.Value) []issue { return e.validateElements(v, name, check) })
		})},
	)
}

// parseJSON implements `json.parse<T>(text)`.
func (e *evaluator) parseJSON(text js.Value, t typeExpr) js.Value {
	return e.Decode(text, func(v js.Value) js.Value {
		if _, check := e.findValidator(t); check != nil {
			return e.newParseResult(v, check(v))
		}
		if e.conforms(v, t) {
			return e.Ok(v)
		}
		return e.Err(js.Opaque{Description: "the issues of json.parse for a type with no descriptor"})
	})
}

// findValidator returns the validator for a type that has a descriptor, or for
// an array of such a type. Otherwise check is nil.
func (e *evaluator) findValidator(t typeExpr) (name string, check func(js.Value) []issue) {
	e.Enter()
	t = e.resolveType(t)
	if t.Kind == ir.TypeDecl {
		name, check = t.Name, func(v js.Value) []issue { return e.validate(v, t) }
	} else if t.builtinName() == "Array" {
		if item, checkItem := e.findValidator(t.withNode(t.Child(ir.TypeArgument))); checkItem != nil {
			name, check = item+"[]", func(v js.Value) []issue { return e.validateElements(v, item, checkItem) }
		}
	}
	e.Leave()
	return name, check
}

// issue is one validation error.
type issue struct {
	path    []js.Value
	message js.Value
	code    string
}

func (e *evaluator) newIssue(code string, message ...string) issue {
	return issue{message: e.NewString(strings.Join(message, "")), code: code}
}

// prependPath adds step to the front of each issue's path.
func (e *evaluator) prependPath(step js.Value, issues ...issue) []issue {
	for i := range issues {
		e.ChargeAllocation(128 + 16*len(issues[i].path))
		issues[i].path = append([]js.Value{step}, issues[i].path...)
	}
	return issues
}

func (e *evaluator) newParseResult(v js.Value, issues []issue) js.Value {
	if len(issues) == 0 {
		return e.Ok(v)
	}
	list := e.NewArray(len(issues))
	for _, found := range issues {
		o := e.NewObjectWith(js.Field{Key: "path", Value: e.NewArrayWith(found.path...)}, js.Field{Key: "message", Value: found.message})
		if found.code != "" {
			e.Set(o, "code", js.FromUTF8(found.code))
		} else if len(found.path) > 0 {
			e.Set(o, "code", nil)
		}
		e.Append(list, o)
	}
	return e.Err(list)
}

func (e *evaluator) validateElements(v js.Value, name string, check func(js.Value) []issue) (issues []issue) {
	a, ok := js.RequireKnown(v).(*js.Array)
	if !ok {
		return []issue{e.newIssue("type", "expected ", name, "[]")}
	}
	e.Enter()
	for i := 0; i < len(a.Items); i++ {
		issues = append(issues, e.prependPath(js.Number(i), check(a.Items[i])...)...)
	}
	e.Leave()
	return issues
}

// validate returns the validation errors of `T.parse(v)`, where decl declares
// T.
func (e *evaluator) validate(v js.Value, decl typeExpr) (issues []issue) {
	e.Enter()
	js.RequireKnown(v)
	switch body := decl.withNode(decl.Child(ir.Declared)); {
	case body.Kind == ir.TypeRecord:
		issues = e.validateRecord(v, decl)
	case body.Kind == ir.TypeUnion:
		if !e.conforms(v, decl) {
			issues = append(issues, e.newIssue("", "expected ", decl.Name))
		}
	case !e.conforms(v, body):
		issues = append(issues, e.newIssue("type", "expected ", decl.Name, " (", formatType(body.Node), ")"))
	case !e.satisfiesRefinement(v, decl):
		predicate, exact := e.formatPredicate(decl.Child(ir.Condition), false)
		issues = append(issues, e.newIssue("refinement", "expected ", decl.Name, " (", formatType(body.Node), " where ", predicate, ")"))
		if !exact {
			issues[0].message = js.Opaque{Description: "the text of that refinement's issue"}
		}
	}
	e.Leave()
	return issues
}

func (e *evaluator) validateRecord(v js.Value, decl typeExpr) (issues []issue) {
	o, isObject := v.(*js.Object)
	if hasType[*js.Array](v) {
		return []issue{e.newIssue("type", "expected ", decl.Name, " (an object), got an array")}
	} else if !isObject {
		return []issue{e.newIssue("type", "expected ", decl.Name, " (an object)")}
	}
	for field := range decl.Child(ir.Declared).Children(ir.Element) {
		e.ChargeSteps(1)
		issues = append(issues, e.prependPath(js.FromUTF8(field.Name), e.validateField(e.Get(o, field.Name), field, decl)...)...)
	}
	for _, key := range e.listUndeclaredKeys(o, decl) {
		issues = append(issues, e.prependPath(e.NewString(key), e.newIssue("unexpected", "unexpected field `", key, "`"))...)
	}
	return issues
}

func (e *evaluator) validateField(v js.Value, field *ir.Node, decl typeExpr) []issue {
	t := decl.withNode(field.Child(ir.Declared))
	switch {
	case field.Has(ir.Optional) && js.IsNullish(v):
		return nil
	case v == nil:
		return []issue{e.newIssue("missing", "field `", field.Name, "` is required")}
	}
	// A generic type, and a type parameter, are checked as a whole.
	if named := e.resolveType(t); named.Kind == ir.TypeDecl && named.arguments == nil && !t.Symbol.Is(ir.TypeParamSymbol) {
		return e.validate(v, named)
	}
	if e.conforms(v, t) {
		return nil
	}
	return []issue{e.newIssue("type", "field `", field.Name, "` must be ", formatType(t.Node))}
}

// formatType formats a type expression as Glyph's validation messages do.
func formatType(t *ir.Node) string {
	var parts []string
	switch t.Kind {
	case ir.TypeFunc:
		return "a function"
	case ir.TypeRecord:
		return "an object"
	case ir.TypeLiterals:
		for literal := range t.Children(ir.Element) {
			parts = append(parts, js.Format(js.FromUTF8(literal.Name)))
		}
		return strings.Join(parts, " | ")
	default:
		name := t.Name
		if qualifier := t.Child(ir.Qualifier); qualifier != nil {
			name = qualifier.Name + "." + name
		}
		for argument := range t.Children(ir.TypeArgument) {
			parts = append(parts, formatType(argument))
		}
		if parts != nil {
			name += "<" + strings.Join(parts, ", ") + ">"
		}
		return name
	}
}

// formatPredicate formats a refinement predicate as Glyph's validation messages
// do: as TypeScript, with each nested operation in parentheses. exact is false
// if the result may differ from Glyph's.
func (e *evaluator) formatPredicate(n *ir.Node, inner bool) (text string, exact bool) {
	e.Enter()
	n, exact = n.Unparen(), true
	var parts []string
	for child := n.First; child != nil; child = child.Next {
		part, partExact := e.formatPredicate(child, true)
		parts, exact = append(parts, part), exact && partExact
	}
	switch {
	case n.Kind == ir.Ident, n.Kind == ir.Number, n.Kind == ir.BigInt, n.Kind == ir.Bool:
		text = n.Name
	case n.Kind == ir.String:
		text = js.Format(js.FromUTF8(n.Name))
	case n.Kind == ir.Member && !n.Has(ir.Optional):
		text = parts[0] + "." + n.Name
	case n.Kind == ir.Call:
		text = parts[0] + "(" + strings.Join(parts[1:], ", ") + ")"
	case n.Kind == ir.Unary:
		text = n.Name + parts[0]
	case n.Kind == ir.Binary && n.Name != "==" && n.Name != "!=":
		text = strings.Join(parts, " "+n.Name+" ")
	default:
		exact = false
	}
	if inner && (n.Kind == ir.Unary || n.Kind == ir.Binary) {
		text = "(" + text + ")"
	}
	e.ChargeAllocation(len(text))
	e.Leave()
	return text, exact
}
