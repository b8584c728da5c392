package names

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// suggestImports offers each import that would bind the name, and says why none is exact.
// substitute is a name in scope that could replace the missing one, or empty.
func suggestImports(scope *declarations, key unresolvedName, uses []*ir.Fault, substitute string) (fixes []rule.Fix, declined string) {
	unit := scope.unit
	if own := uses[0].Node.Symbol; own != nil && own.Module == unit.Path {
		return nil, fmt.Sprintf("only a test file declares `%s`, and a non-test build excludes that file", key.name)
	}
	isUsedAsValue := slices.ContainsFunc(uses, func(use *ir.Fault) bool { return use.Node.Selected() == "" })
	providers, complete := unit.Project().Providers(key.name, listMembers(uses))
	if len(providers) == 0 {
		return nil, fmt.Sprintf("no known import provides `%s`, and a similar name is only a guess", key.name)
	}
	// What the unit's other files import under this name is the likeliest.
	elsewhere := scope.listImportPaths(key.name)
	if i := slices.IndexFunc(providers, func(p ir.Provider) bool { return slices.Contains(elsewhere, p.Path) }); i > 0 {
		providers = slices.Concat(providers[i:i+1], providers[:i], providers[i+1:])
	}
	best := providers[0]
	conflict := slices.IndexFunc(elsewhere, func(other string) bool { return other != best.Path })
	switch {
	case len(providers) > 1:
		declined = fmt.Sprintf("both `%s` and `%s` provide `%s`", best.Path, providers[1].Path, key.name)
	case !complete:
		declined = fmt.Sprintf("`%s` may not be the only import that provides `%s`", best.Path, key.name)
	case best.Alias:
		declined = fmt.Sprintf("`%s` is only an alias that another file gives `%s`", key.name, best.Path)
	case best.NewerRelease != "":
		declined = fmt.Sprintf("this use of `%s` needs %s, and the project declares an earlier version", best.Path, best.NewerRelease)
	case substitute != "":
		declined = fmt.Sprintf("`%s` is in scope and has the members that are used, so `%s` may be its former name", substitute, key.name)
	case conflict >= 0:
		declined = fmt.Sprintf("another file imports `%s` as `%s`", elsewhere[conflict], key.name)
	case isUsedAsValue && best.Namespace:
		declined = fmt.Sprintf("`%s` is also used as a value, which a %s cannot be", key.name, unit.Dialect.Words().Unit)
	case best.MayBeVariableName && slices.ContainsFunc(uses, isNonFunctionValue):
		declined = fmt.Sprintf("`%s` is used as a value, so the missing declaration may be a variable", key.name)
	case slices.ContainsFunc(unit.Files, func(file *ir.File) bool { return file.Root == nil || file.Root.Has(ir.Broken) }):
		declined = fmt.Sprintf("text that did not parse may declare `%s`", key.name)
	case slices.ContainsFunc(uses, mayBeReceiverMember):
		declined = fmt.Sprintf("`%s` is also a member of the method's receiver, so the receiver may have been omitted", key.name)
	case isUnknownVariant(unit, key.name) || !best.Namespace && hasConflictingTypeName(unit, best):
		declined = fmt.Sprintf("`%s` may be a renamed or removed variant of another type", key.name)
	case unit.Project().MayDeclareInOtherBuild(key.name):
		declined = fmt.Sprintf("a file that build constraints exclude may declare `%s`", key.name)
	default:
		declined = scope.describeLikelyTypo(uses)
	}
	tag := rule.Guess
	if declined == "" {
		tag = rule.ExactIfItChecks
	}
	for _, provider := range providers[:min(len(providers), maxGuesses)] {
		message := fmt.Sprintf("import `%s`", provider.Path)
		if !provider.Namespace {
			message = fmt.Sprintf("import `%s` from `%s`", key.name, provider.Path)
		}
		fixes = append(fixes, tag(message, unit.Dialect.AddImport(key.file, key.name, provider)...))
	}
	return fixes, declined
}

// listMembers returns the distinct members that uses select.
func listMembers(uses []*ir.Fault) []string {
	var members []string
	for _, use := range uses {
		if member := use.Node.Selected(); member != "" && !slices.Contains(members, member) {
			members = append(members, member)
		}
	}
	return members
}

// isNonFunctionValue reports whether the use is neither called, selected from
// nor passed as a function.
func isNonFunctionValue(use *ir.Fault) bool {
	n := use.Node
	return n.Is(ir.Ident) && n.Role != ir.Callee && n.Selected() == "" && ir.KindOf(findParameterType(n)) != ir.FunctionType
}

// mayBeReceiverMember reports whether the use would resolve as a member of the
// enclosing method's receiver.
func mayBeReceiverMember(use *ir.Fault) bool {
	method := use.Node.Enclosing(ir.Func)
	if method == nil || method.Symbol == nil || method.Symbol.Owner == nil || method.Symbol.Owner.Type == nil {
		return false
	}
	member := findMember(method.Symbol.Owner.Type.Members(), use.Name)
	return member.Type != nil && findMember(member.Type.Members(), use.Node.Selected()).Name != ""
}

func isUnknownVariant(unit *ir.Unit, name string) bool {
	return slices.ContainsFunc(unit.Faults, func(fault ir.Fault) bool { return fault.Kind == ir.UnknownVariant && fault.Name == name })
}

// hasConflictingTypeName reports whether the provider exports a type with the
// same name as one of the unit's types, whose variants are then easy to
// confuse.
func hasConflictingTypeName(unit *ir.Unit, provider ir.Provider) bool {
	return slices.ContainsFunc(unit.Nodes(ir.TypeDecl), func(own *ir.Node) bool {
		providers, _ := unit.Project().Providers(own.Name, nil)
		return slices.ContainsFunc(providers, func(p ir.Provider) bool { return p.Path == provider.Path && !p.Namespace })
	})
}

// findParameterType is the type that the argument n must have. It is nil for any other node.
func findParameterType(n *ir.Node) ir.Type {
	callee := n.Parent.Child(ir.Callee)
	if n.Role != ir.Argument || callee.TypeKind() != ir.FunctionType {
		return nil
	}
	signature := callee.Type.Signature()
	if len(signature.Params) == 0 {
		return nil
	}
	last := len(signature.Params) - 1
	index := min(slices.Index(slices.Collect(n.Parent.Children(ir.Argument)), n), last)
	expected := signature.Params[index].Type
	if signature.Variadic && index == last && ir.KindOf(expected) == ir.ArrayType {
		expected = expected.Args()[0]
	}
	return expected
}
