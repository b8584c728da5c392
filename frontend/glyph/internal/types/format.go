package types

import (
	"strconv"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

var builtinNames = [...]string{
	ir.TopType: "unknown", ir.VoidType: "void", ir.NeverType: "never", ir.BoolType: "bool",
	ir.NumberType: "number", ir.BigIntType: "bigint", ir.StringType: "string",
	ir.ArrayType: "Array", ir.MapType: "Record", ir.NullableType: "Nullable",
	ir.PromiseType: "Promise", ir.OpaqueType: "extern_ts",
}

// String implements [ir.Type]. An unknown part is written as `_`.
func (t *Type) String() string {
	switch t {
	case Int:
		return "int"
	case Number:
		return "number"
	}
	var out strings.Builder
	t.format(&out)
	return out.String()
}

func (t *Type) format(out *strings.Builder) {
	switch {
	case t == nil:
		out.WriteString("_")
	case t == Int:
		out.WriteString("int")
	case t.flags&awaitable != 0:
		t.Arg(0).format(out)
	case t.symbol != nil:
		out.WriteString(t.symbol.Name)
		formatArguments(out, t.args)
	case t.kind == ir.FunctionType:
		t.formatFunction(out)
	case t.kind == ir.RecordType:
		formatFields(out, t.declaredBody().fields)
	case t.IsLiteralUnion():
		for i, literal := range t.declaredBody().set.Variants {
			writeSeparator(out, i, " | ")
			out.WriteString(strconv.Quote(literal.Name))
		}
	default:
		out.WriteString(builtinNames[t.kind])
		formatArguments(out, t.args)
	}
}

func writeSeparator(out *strings.Builder, index int, separator string) {
	if index > 0 {
		out.WriteString(separator)
	}
}

func formatArguments(out *strings.Builder, args []ir.Type) {
	if len(args) == 0 {
		return
	}
	out.WriteString("<")
	for i, arg := range args {
		writeSeparator(out, i, ", ")
		FromIR(arg).format(out)
	}
	out.WriteString(">")
}

func formatFields(out *strings.Builder, fields []ir.Field) {
	if len(fields) == 0 {
		out.WriteString("{}")
		return
	}
	out.WriteString("{ ")
	for i, field := range fields {
		writeSeparator(out, i, ", ")
		formatLabel(out, field.Name, field.Optional)
		FromIR(field.Type).format(out)
	}
	out.WriteString(" }")
}

func formatLabel(out *strings.Builder, name string, optional bool) {
	out.WriteString(name)
	if optional {
		out.WriteString("?")
	}
	out.WriteString(": ")
}

func (t *Type) formatFunction(out *strings.Builder) {
	signature := t.Signature()
	if signature.Async {
		out.WriteString("async ")
	}
	out.WriteString("fn")
	formatArguments(out, t.TypeParams())
	out.WriteString("(")
	for i, param := range signature.Params {
		writeSeparator(out, i, ", ")
		if signature.Variadic && i == len(signature.Params)-1 {
			out.WriteString("...")
		}
		if param.Owned {
			out.WriteString("owned ")
		}
		if param.Name != "" {
			formatLabel(out, param.Name, param.Optional)
		}
		FromIR(param.Type).format(out)
	}
	out.WriteString(")")
	if signature.Result != nil {
		out.WriteString(" -> ")
		FromIR(signature.Result).format(out)
	}
}
