package check

import (
	"sync"

	"github.com/surelint/surelint/frontend/glyph/internal/stdlib"
	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

// newBuiltin declares a type that the language supplies.
func newBuiltin(name string, build func(params ...*types.Type) *types.Type, paramNames ...string) *binding {
	e := &entity{Kind: ir.TypeSymbol, Name: name}
	params := make([]*types.Type, len(paramNames))
	for i, paramName := range paramNames {
		params[i] = types.NewTypeParameter(&ir.Symbol{Kind: ir.TypeParamSymbol, Name: paramName})
		e.params = append(e.params, params[i])
	}
	e.Type = build(params...).IR()
	return e.newBinding()
}

func (e *entity) newBinding() *binding { return &binding{name: e.Name, symbol: &e.Symbol, entity: e} }

// builtinTypes are the prelude's types that no signature file can declare.
var builtinTypes = sync.OnceValue(func() map[string]*binding {
	constant := func(t *types.Type) func(...*types.Type) *types.Type {
		return func(...*types.Type) *types.Type { return t }
	}
	container := func(kind ir.TypeKind) func(...*types.Type) *types.Type {
		return func(params ...*types.Type) *types.Type { return types.NewContainer(kind, params[0]) }
	}
	byName := map[string]*binding{}
	for _, b := range []*binding{
		newBuiltin("string", constant(types.String)),
		newBuiltin("number", constant(types.Number)),
		newBuiltin("int", constant(types.Int)),
		newBuiltin("bigint", constant(types.BigInt)),
		newBuiltin("bool", constant(types.Bool)),
		newBuiltin("void", constant(types.Void)),
		newBuiltin("unknown", constant(types.Top)),
		newBuiltin("never", constant(types.Never)),
		newBuiltin("Array", container(ir.ArrayType), "T"),
		newBuiltin("Nullable", container(ir.NullableType), "T"),
		newBuiltin("Record", func(params ...*types.Type) *types.Type { return types.NewMap(params[0], params[1]) }, "K", "V"),
		newBuiltin("Component", constant(types.DeclareForeign(&ir.Symbol{Kind: ir.TypeSymbol, Name: "Component"}, nil))),
		newBuiltin("infer_output", func(params ...*types.Type) *types.Type { return types.InferOutput(params[0]) }, "Shape"),
	} {
		byName[b.name] = b
	}
	return byName
})

// lookupPrelude returns the binding of a name that needs no import, or nil. It is
// shared, and must not be changed.
func (l *Library) lookupPrelude(name string, asType bool) *binding {
	if b := builtinTypes()[name]; b != nil && (asType || name != "number") {
		return b
	}
	var file string
	switch name {
	case "Option", "Some", "None":
		file = "std/option"
	case "Result", "Ok", "Err":
		file = "std/result"
	case "Schema", "Issue", "print", "assert", "todo":
		file = stdlib.Prelude
	case stdlib.Par, stdlib.Number:
		file = name
	default:
		return nil
	}
	cached, found := l.preludeValues.Load(name)
	if !found {
		module := l.modules[file].load()
		b := &binding{name: file, symbol: &ir.Symbol{Kind: ir.ModuleSymbol, Name: file}, module: module}
		if name != file {
			e := module.lookupExport(name)
			if e == nil {
				return nil // a later release adds it
			}
			b = e.newBinding()
		}
		cached, _ = l.preludeValues.LoadOrStore(b.name, b)
	}
	if b := cached.(*binding); !asType || b.mayBeType() {
		return b
	}
	return nil
}

func listPreludeNames(asType bool) []string {
	if asType {
		return []string{
			"string", "number", "int", "bigint", "bool", "void", "unknown", "never", "Array", "Record",
			"Option", "Result", "Nullable", "Schema", "Issue", "Component", "infer_output",
		}
	}
	return []string{"Ok", "Err", "Some", "None", "print", "assert", "number", "par"}
}
