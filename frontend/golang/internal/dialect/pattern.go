package dialect

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// Pattern implements [ir.Dialect].
func (Dialect) Pattern(unit *ir.Unit, at *ir.Node, set ir.Type, variant ir.Variant) string {
	name := variant.Name
	if needsQualifier(unit, at, variant) {
		if i := slices.IndexFunc(variant.Aliases, token.IsExported); i >= 0 && !token.IsExported(name) {
			name = variant.Aliases[i]
		}
		if qualifier, _ := findPackageName(unit, at, variant.Symbol); qualifier != "." {
			name = qualifier + "." + name
		}
	}
	if variant.Form != ir.TypeVariant {
		return name
	}
	if ir.KindOf(variant.Type) == ir.PointerType || prefersPointers(at, set) {
		name = "*" + name
	}
	return name + formatTypeArguments(set, variant)
}

// PatternImport implements [ir.Dialect].
func (Dialect) PatternImport(unit *ir.Unit, at *ir.Node, _ ir.Type, variant ir.Variant) (string, ir.Provider) {
	if needsQualifier(unit, at, variant) {
		if name, imported := findPackageName(unit, at, variant.Symbol); !imported {
			return name, ir.Provider{Path: variant.Symbol.Module, Namespace: true}
		}
	}
	return "", ir.Provider{}
}

// Construct implements [ir.Dialect].
func (Dialect) Construct(set ir.Type, variant ir.Variant) string {
	if variant.Form != ir.TypeVariant {
		return variant.Name
	}
	name, pointer := variant.Name+formatTypeArguments(set, variant), ir.KindOf(variant.Type) == ir.PointerType
	switch underlying := variant.Symbol.Object.Type().Underlying().(type) {
	case *types.Struct:
		var fields []string
		for field := range underlying.Fields() {
			fields = append(fields, field.Name()+": "+formatType(field.Pkg(), field.Type()))
		}
		if pointer {
			name = "&" + name
		}
		return name + "{" + strings.Join(fields, ", ") + "}"
	default:
		conversion := name + "(" + formatType(variant.Symbol.Object.Pkg(), underlying) + ")"
		if pointer {
			return "new(" + conversion + ")"
		}
		return conversion
	}
}

func formatType(localPackage *types.Package, t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == localPackage {
			return ""
		}
		return pkg.Name()
	})
}

// needsQualifier reports whether the variant is written outside its own
// package.
func needsQualifier(unit *ir.Unit, at *ir.Node, variant ir.Variant) bool {
	return unit != nil && at != nil && variant.Symbol != nil && variant.Symbol.Module != "" && variant.Symbol.Module != unit.Path
}

// findPackageName returns the name of the symbol's package in the file that
// contains at, or its default name if that file does not import it.
func findPackageName(unit *ir.Unit, at *ir.Node, symbol *ir.Symbol) (name string, imported bool) {
	for group := range unit.FileAt(at.Span.Start).Root.Children(ir.Decl) {
		if group.Kind != ir.ImportGroup && group.Kind != ir.ModuleDecl {
			break
		}
		for spec := range group.Children(ir.Decl) {
			if bound := spec.Child(ir.Target); spec.Name == symbol.Module && bound != nil && bound.Name != "_" {
				return bound.Name, true
			}
		}
	}
	return symbol.Object.Pkg().Name(), false
}

// prefersPointers reports whether a switch's first concrete case is a pointer
// to a type that also implements the set by value.
func prefersPointers(at *ir.Node, set ir.Type) bool {
	if at == nil {
		return false
	}
	if !at.Is(ir.Match) {
		at = at.Enclosing(ir.Match)
	}
	for arm := range at.Children(ir.Case) {
		switch declared := arm.Child(ir.Pattern).Child(ir.Declared); {
		case declared.TypeKind() == ir.PointerType:
			if element := declared.Type.Args()[0]; element != nil && element.AssignableTo(set) {
				return true
			}
		case declared.TypeKind() != ir.UnknownType && declared.TypeKind() != ir.InterfaceType:
			return false
		}
	}
	return false
}

// formatTypeArguments returns the type argument list of a generic variant: the
// arguments of set if their count matches, or else the parameter names.
func formatTypeArguments(set ir.Type, variant ir.Variant) string {
	named, ok := variant.Symbol.Object.Type().(*types.Named)
	if !ok || named.TypeParams().Len() == 0 {
		return ""
	}
	arguments := make([]string, named.TypeParams().Len())
	for i := range arguments {
		arguments[i] = named.TypeParams().At(i).Obj().Name()
		if len(set.Args()) == len(arguments) && set.Args()[i] != nil {
			arguments[i] = set.Args()[i].String()
		}
	}
	return "[" + strings.Join(arguments, ", ") + "]"
}
