package check

import (
	"slices"

	"github.com/surelint/surelint/frontend/glyph/internal/types"
	"github.com/surelint/surelint/frontend/ir"
)

// collectType binds a type and its variants. A type other than an alias is
// created here, before it is defined, so that declarations can refer to each
// other.
func (c *Checker) collectType(n *ir.Node) {
	e, reused := c.newEntity(n, ir.TypeSymbol, c.isExported(n))
	d := declaration{node: n, entity: e, reused: reused}
	typeNode := n.Child(ir.Declared)
	if !reused {
		e.params = c.newTypeParams(n)
		e.Flags |= computeTypeFlags(n)
		e.Type = c.newType(n, typeNode, e).IR()
	}
	if typeNode.Is(ir.TypeUnion) {
		for variant := typeNode.First; variant != nil; variant = variant.Next {
			switch {
			case variant.Kind != ir.VariantDecl:
			case isPrimitive(variant.Name):
				d.variants = append(d.variants, &entity{Symbol: c.newSymbol(ir.VariantSymbol, variant.Name, false)})
			default:
				v, _ := c.newEntity(variant, ir.VariantSymbol, c.isExported(n) && !(c.isLibrary && hasAnnotation(n, "qualified")))
				d.variants = append(d.variants, v)
			}
		}
	}
	c.declarations = append(c.declarations, d)
}

func isPrimitive(name string) bool {
	if name == "" || name[0] < 'a' {
		return false
	}
	b := builtinTypes()[name]
	return b != nil && len(b.entity.params) == 0
}

func computeTypeFlags(n *ir.Node) (flags ir.SymbolFlags) {
	if n.Has(ir.Resource) {
		flags |= ir.IsResource
	}
	if hasAnnotation(n, "open") {
		flags |= ir.IsOpen
	}
	if n.Child(ir.Condition) != nil {
		flags |= ir.Refined
	} else if typeNode := n.Child(ir.Declared); typeNode.Is(ir.TypeName) || typeNode.Is(ir.TypeFunc) {
		flags |= ir.Alias
	}
	return flags
}

// newType returns the empty type that a declaration names, or nil if that
// depends on other declarations or is not known.
func (c *Checker) newType(n, typeNode *ir.Node, e *entity) *types.Type {
	kind := ir.UnknownType
	switch {
	case n.Has(ir.Garbled) || typeNode.Has(ir.Broken) || c.isSignatureUnknown(e):
	case typeNode == nil && c.isLibrary && n.Name == "Nullable":
		return types.NewContainer(ir.NullableType, types.FromIR(e.params[0]))
	case typeNode == nil && c.isLibrary:
		kind = ir.OpaqueType
	case typeNode.Is(ir.TypeExtern) || typeNode.Is(ir.TypeOf):
		return types.DeclareForeign(&e.Symbol, e.params)
	case typeNode.Is(ir.TypeLiterals):
		kind = ir.StringType
	case typeNode.Is(ir.TypeRecord) && n.Has(ir.Interface) && !c.isLibrary:
		kind = ir.InterfaceType
	case typeNode.Is(ir.TypeRecord):
		kind = ir.RecordType
	case c.module.isLibrary && n.Name == "Option":
		kind = ir.OptionType
	case c.module.isLibrary && n.Name == "Result":
		kind = ir.ResultType
	case typeNode.Is(ir.TypeUnion):
		kind = ir.UnionType
		for variant := range typeNode.Children(ir.Element) {
			if isPrimitive(variant.Name) {
				return nil
			}
		}
	}
	if kind == ir.UnknownType {
		return nil
	}
	return types.Declare(kind, &e.Symbol, e.params)
}

// declareType defines the type of d. If d is reused, it only annotates the
// tree.
func (c *Checker) declareType(d *declaration, known *types.Type) *types.Type {
	n, e := d.node, d.entity
	c.bindTypeParams(n, e.params, d.reused)
	typeNode, t := n.Child(ir.Declared), types.FromIR(e.Type)
	needsDefinition := !d.reused && t != nil
	switch {
	case typeNode == nil:
		return t
	case typeNode.Kind == ir.TypeRecord:
		fields := c.resolveFields(typeNode, e, known)
		if needsDefinition {
			t.DefineFields(fields)
		}
	case typeNode.Kind == ir.TypeUnion:
		variants := c.resolveVariants(d, t)
		if needsDefinition {
			t.DefineVariants(variants, !c.isLibrary)
		}
	case typeNode.Kind == ir.TypeLiterals:
		texts := c.collectLiterals(typeNode)
		if needsDefinition {
			t.DefineLiterals(texts, !c.isLibrary)
		}
		if grown := n.Child(ir.Note); needsDefinition && c.isLibrary && grown != nil && grown.Name == "grown" {
			for i := slices.Index(texts, grown.First.Name); i < len(texts); i++ {
				t.Set().Variants[i].Hidden = true
			}
		}
	case e.Has(ir.Alias) && !(c.isLibrary && hasAnnotation(n, "named")):
		return c.resolveType(typeNode, known)
	default:
		base := c.resolveType(typeNode, nil)
		if t != nil {
			break
		}
		if base.IsScalar() && !base.IsLiteralUnion() {
			return types.Declare(base.Kind(), &e.Symbol, e.params)
		}
		return base
	}
	typeNode.Type = t.IR()
	return t
}

func (c *Checker) collectLiterals(n *ir.Node) []string {
	var texts []string
	for literal := n.First; literal != nil; literal = literal.Next {
		if literal.Kind == ir.String {
			literal.Type = types.String
			texts = append(texts, c.retainName(literal.Name))
		}
	}
	return texts
}

// resolveFields resolves the members of a record or interface. owner is nil for a
// record with no name.
func (c *Checker) resolveFields(n *ir.Node, owner *entity, known *types.Type) []ir.Field {
	count := n.Count(ir.Element)
	if fields := known.DeclaredMembers(); known != nil && len(fields) == count {
		for i, field := 0, n.First; i < count; field = field.Next {
			if field.Role == ir.Element {
				c.resolveType(field.Child(ir.Declared), types.FromIR(fields[i].Type))
				field.Symbol, field.Type = fields[i].Symbol, fields[i].Type
				i++
			}
		}
		return fields
	}
	fields, symbols := make([]ir.Field, 0, count), make([]ir.Symbol, count)
	for i, field := 0, n.First; field != nil; field = field.Next {
		if field.Kind != ir.FieldDecl || field.Role != ir.Element {
			continue
		}
		symbol := &symbols[i]
		i++
		*symbol = c.newSymbol(ir.FieldSymbol, field.Name, true)
		symbol.Type = c.resolveType(field.Child(ir.Declared), nil).IR()
		if field.Has(ir.Optional) {
			symbol.Flags |= ir.IsOptional
		}
		if field.Has(ir.Method) {
			symbol.Kind = ir.MethodSymbol
		}
		if owner != nil {
			symbol.Owner = &owner.Symbol
		}
		field.Symbol, field.Type = symbol, symbol.Type
		member := ir.Field{Name: symbol.Name, Type: symbol.Type, Symbol: symbol, Optional: field.Has(ir.Optional), Method: field.Has(ir.Method)}
		if c.isLibrary && hasAnnotation(field, "mutates") {
			symbol.Flags |= ir.Mutates
		}
		if c.isLibrary && hasAnnotation(field, "static") {
			owner.statics = append(owner.statics, member)
		} else {
			fields = append(fields, member)
		}
	}
	return fields
}

// resolveVariants resolves a union's payloads and types its constructors.
func (c *Checker) resolveVariants(d *declaration, union *types.Type) []ir.Variant {
	var variants []ir.Variant
	if !d.reused {
		variants = make([]ir.Variant, 0, len(d.variants))
	}
	// A variant without a payload does not determine the union's type arguments.
	erasedUnion := types.Substitute(union, d.entity.params, nil)
	entities := d.variants
	for n := d.node.Child(ir.Declared).First; n != nil; n = n.Next {
		if n.Kind != ir.VariantDecl {
			continue
		}
		e := entities[0]
		entities = entities[1:]
		var payload *types.Type
		if earlier, found := union.Variant(n.Name); found {
			payload = types.FromIR(earlier.Type)
		}
		payloadCount := 0
		for typeNode := n.First; typeNode != nil; typeNode = typeNode.Next {
			if typeNode.Role == ir.Payload {
				payloadCount++
				if payloadCount > 1 {
					payload = nil
				}
				payload = c.resolveType(typeNode, payload)
			}
		}
		if payloadCount > 1 {
			payload = nil
		}
		if d.reused {
			n.Type = e.Type
			continue
		}
		e.Owner = &d.entity.Symbol
		switch {
		case payloadCount == 0:
			e.Type = erasedUnion.IR()
		case payloadCount == 1 && union != nil:
			signature := ir.Signature{Params: []ir.FuncParam{{Type: payload.IR()}}, Result: union}
			e.Type = types.NewFunction(signature, d.entity.params).IR()
		}
		n.Type = e.Type
		if c.isLibrary && hasAnnotation(d.node, "qualified") {
			d.entity.statics = append(d.entity.statics, ir.Field{Name: e.Name, Type: e.Type, Symbol: &e.Symbol})
		}
		isDuplicate := c.scope.find(n.Name, 0, false) != nil && c.scope.find(n.Name, 0, false).entity != e &&
			slices.ContainsFunc(variants, func(v ir.Variant) bool { return v.Name == e.Name })
		if !isDuplicate {
			variants = append(variants, ir.Variant{Name: e.Name, Symbol: &e.Symbol, Type: payload.IR(), HasPayload: payloadCount > 0})
		}
	}
	return variants
}
