package ir

import "go/types"

// Symbol is a declared entity. Within one unit, all references to an entity
// share one Symbol; across units, compare addresses. A symbol holds no node, so
// that a unit's exports can outlive its tree: use [Unit.Declaration]. The
// symbols of locals are reused together with the nodes.
type Symbol struct {
	Kind  SymbolKind
	Flags SymbolFlags
	Name  string
	// Module is the path of the declaring unit. It is empty for locals and for
	// what the language predeclares. For a [ModuleSymbol] it is the module named.
	Module string
	// Owner is the type that a field, method or tagged variant belongs to.
	Owner *Symbol
	// Type is a value's type, or the type that a type symbol denotes.
	Type Type
	// Object is the go/types object. It is nil in Glyph.
	Object types.Object
}

// SymbolKind says what a symbol names.
type SymbolKind uint8

const (
	// ExternalSymbol comes from code that is not analyzed, such as an npm package.
	ExternalSymbol SymbolKind = iota
	ModuleSymbol
	TypeSymbol
	TypeParamSymbol
	FuncSymbol
	ConstSymbol
	VarSymbol
	ParamSymbol
	FieldSymbol
	MethodSymbol
	VariantSymbol
)

// SymbolFlags are a symbol's properties.
type SymbolFlags uint16

const (
	// Exported symbols can be named from other units.
	Exported SymbolFlags = 1 << iota
	// InProject symbols are declared by the project being checked.
	InProject
	// Local symbols are declared inside a function.
	Local
	// NotLoaded marks a [ModuleSymbol] whose module was not found or did not load.
	NotLoaded
	// Alias marks a type symbol that is another name for its Type.
	Alias
	// IsComponent marks a function declared with `component`.
	IsComponent
	// IsResource marks a `resource` type.
	IsResource
	// IsOpen marks an `@open` record.
	IsOpen
	// Refined marks a type with a `where` predicate.
	Refined
	// Reassigned marks a local that is assigned to after its declaration.
	Reassigned
	// Mutates marks a Glyph method that changes its receiver.
	Mutates
	// Cgo marks a symbol whose declaration involves a C type.
	Cgo
	// IsOptional marks a Glyph field declared with `?`.
	IsOptional
)

// Has reports whether s is present and has any of the flags.
func (s *Symbol) Has(flags SymbolFlags) bool { return s != nil && s.Flags&flags != 0 }

// Is reports whether s is present and of the given kind.
func (s *Symbol) Is(kind SymbolKind) bool { return s != nil && s.Kind == kind }

// Path is the symbol's name within its module: `name` or `Type.member`.
func (s *Symbol) Path() string {
	if s.Owner != nil {
		return s.Owner.Name + "." + s.Name
	}
	return s.Name
}

// Address is `module::name` or `module::Type.member`. It is empty for nil and
// for a symbol that cannot be named from outside, such as a local.
func (s *Symbol) Address() string {
	if s == nil || s.Module == "" || s.Kind == ModuleSymbol || s.Has(Local) {
		return ""
	}
	if s.Owner == nil && (s.Kind == FieldSymbol || s.Kind == MethodSymbol) || s.Owner.Has(Local) {
		return ""
	}
	return s.Module + "::" + s.Path()
}
