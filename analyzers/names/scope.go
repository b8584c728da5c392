package names

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/analyzers/rule/spelling"
	"github.com/surelint/surelint/frontend/ir"
)

// declarations indexes the declarations of a unit that an unknown name may have
// been intended to refer to.
type declarations struct {
	unit   *ir.Unit
	byName map[string][]*ir.Node
	// variables are keyed by top-level function, and by nil outside one.
	variables map[*ir.Node][]*ir.Node
	owners    map[memberKey][]*ir.Node
	// unusedImports are ImportName nodes.
	unusedImports map[*ir.File][]*ir.Node
	speller       spelling.Speller
}

// memberKey selects the variables of a function that have a member.
type memberKey struct {
	function *ir.Node
	member   string
}

func newDeclarations(unit *ir.Unit) *declarations {
	d := &declarations{
		unit: unit, byName: map[string][]*ir.Node{}, variables: map[*ir.Node][]*ir.Node{},
		owners: map[memberKey][]*ir.Node{}, unusedImports: map[*ir.File][]*ir.Node{},
	}
	for _, kind := range []ir.Kind{ir.ImportName, ir.Func, ir.Param, ir.TypeDecl, ir.VariantDecl, ir.BindingPattern} {
		for _, n := range unit.Nodes(kind) {
			d.byName[n.Name] = append(d.byName[n.Name], n)
			if kind == ir.Param || kind == ir.BindingPattern {
				function := findOutermostFunction(n)
				d.variables[function] = append(d.variables[function], n)
			}
		}
	}
	for fault := range unit.FaultsOf(ir.UnusedImport) {
		file := unit.FileAt(fault.Span.Start)
		d.unusedImports[file] = append(d.unusedImports[file], fault.Node)
	}
	return d
}

func findOutermostFunction(n *ir.Node) (function *ir.Node) {
	for at := n.Parent; at != nil; at = at.Parent {
		if at.Kind == ir.Func || at.Kind == ir.Lambda {
			function = at
		}
	}
	return function
}

// listImportPaths lists the paths of the imports that bind name.
func (d *declarations) listImportPaths(name string) []string {
	var paths []string
	for _, n := range d.byName[name] {
		if n.Kind == ir.ImportName {
			paths = append(paths, n.Parent.Name)
		}
	}
	return paths
}

// findSubstitutes maps uses of one unknown name in one file to an unused import
// that supports them all, or else to a variable that supports all those in one
// function. first is the substitute of the earliest use that has one.
func (d *declarations) findSubstitutes(uses []*ir.Fault) (first string, byUse map[*ir.Fault]string) {
	byFunction := map[*ir.Node][]*ir.Fault{}
	for _, use := range uses {
		function := findOutermostFunction(use.Node)
		byFunction[function] = append(byFunction[function], use)
	}
	imported := d.findSupporting(d.unusedImports[d.unit.FileAt(uses[0].Span.Start)], uses)
	byUse = map[*ir.Fault]string{}
	for function, group := range byFunction {
		member := group[0].Node.Selected()
		name := cmp.Or(imported, d.findSupporting(slices.Concat(d.listOwners(function, member), d.listOwners(nil, member)), group))
		for _, use := range group {
			byUse[use] = name
		}
	}
	for _, use := range uses {
		first = cmp.Or(first, byUse[use])
	}
	return first, byUse
}

// listOwners returns the variables of function that have member.
func (d *declarations) listOwners(function *ir.Node, member string) []*ir.Node {
	key := memberKey{function, member}
	if _, listed := d.owners[key]; !listed && member != "" {
		d.owners[key] = slices.DeleteFunc(slices.Clone(d.variables[function]), func(n *ir.Node) bool {
			return !hasKnownType(n) || findMember(n.Symbol.Type.Members(), member).Name == ""
		})
	}
	return d.owners[key]
}

// findSupporting names the first candidate that is in scope at one of uses and supports them all.
func (d *declarations) findSupporting(candidates []*ir.Node, uses []*ir.Fault) string {
	for _, candidate := range candidates {
		unsupported := func(use *ir.Fault) bool { return !d.supports(candidate, use.Node) }
		inScope := func(use *ir.Fault) bool { return d.isInScope(candidate, use) }
		if !slices.ContainsFunc(uses, unsupported) && slices.ContainsFunc(uses, inScope) {
			return candidate.Name
		}
	}
	return ""
}

func (d *declarations) isInScope(declaration *ir.Node, use *ir.Fault) bool {
	if declaration.Kind == ir.ImportName {
		return d.unit.FileAt(declaration.Span.Start) == d.unit.FileAt(use.Span.Start)
	}
	function := declaration.Enclosing(ir.Func, ir.Lambda)
	if function != nil && (!function.Span.Contains(use.Span) || declaration.Span.Start > use.Span.Start) {
		return false
	}
	return slices.Contains(use.Candidates, declaration.Name)
}

func hasKnownType(declaration *ir.Node) bool {
	return declaration.Symbol != nil && declaration.Symbol.Type != nil
}

// supports reports whether the declaration has the member that use selects, with a signature that accepts the use.
func (d *declarations) supports(declaration, use *ir.Node) bool {
	name := use.Selected()
	switch {
	case name == "":
		return false
	case declaration.Has(ir.Namespace):
		return d.unit.Project().MayExport(declaration.Parent, name)
	case !hasKnownType(declaration) || !use.Parent.Is(ir.Member):
		return false
	}
	member := findMember(declaration.Symbol.Type.Members(), name)
	if member.Name == "" || member.Hidden {
		return false
	}
	callee := irutil.IncludeParens(use.Parent)
	if member.Type == nil || callee.Role != ir.Callee {
		return true
	}
	return member.Type.Kind() == ir.FunctionType && acceptsCall(member.Type.Signature(), callee.Parent)
}

// acceptsCall compares the number of arguments, and whether a result is needed:
// `t.Errorf` cannot replace the callee in `return fmt.Errorf(...)`.
func acceptsCall(signature *ir.Signature, call *ir.Node) bool {
	outer := irutil.IncludeParens(call)
	needsResult := outer.Role == ir.Argument || slices.Contains([]ir.Kind{ir.Return, ir.Let, ir.Assign, ir.Entry}, outer.Parent.Kind)
	if needsResult && ir.KindOf(signature.Result) == ir.VoidType {
		return false
	}
	count, required := call.Count(ir.Argument), 0
	for i, param := range signature.Params {
		if !param.Optional && (!signature.Variadic || i < len(signature.Params)-1) {
			required++
		}
	}
	// One argument may be a call with several results.
	if count == 1 && required > 1 && call.Child(ir.Argument).Is(ir.Call) {
		return true
	}
	return count >= required && (signature.Variadic || count <= len(signature.Params))
}

// suggestNames returns substitute, if there is one, and the near names that may
// have the member that use selects.
func (d *declarations) suggestNames(use *ir.Fault, substitute string) []spelling.Match {
	matches := d.speller.Likely(use.Name, use.Candidates)
	if use.Node.Selected() == "" {
		return matches
	}
	matches = slices.DeleteFunc(slices.Clone(matches), func(match spelling.Match) bool {
		return !slices.ContainsFunc(d.byName[match.Name], func(n *ir.Node) bool { return d.isInScope(n, use) && d.maySupport(n, use.Node) })
	})
	if substitute != "" && !slices.ContainsFunc(matches, func(match spelling.Match) bool { return match.Name == substitute }) {
		matches = append(matches, spelling.Match{Name: substitute, Distance: spelling.Distance(use.Name, substitute)})
	}
	return matches
}

// maySupport is like supports, but also holds where the members are not known.
func (d *declarations) maySupport(declaration, use *ir.Node) bool {
	if declaration.Has(ir.Namespace) || !use.Parent.Is(ir.Member) {
		return d.supports(declaration, use)
	}
	return !hasKnownType(declaration) || d.supports(declaration, use)
}

// describeLikelyTypo describes a name in scope that one of the uses may be a
// typo of. It is empty if there is none.
func (d *declarations) describeLikelyTypo(uses []*ir.Fault) string {
	for _, use := range uses {
		for _, match := range d.speller.Likely(use.Name, use.Candidates) {
			if slices.ContainsFunc(d.byName[match.Name], func(n *ir.Node) bool { return d.isPlausibleReplacement(n, use, match.Distance) }) {
				return fmt.Sprintf("`%s` may be a typo of `%s`", use.Name, match.Name)
			}
		}
	}
	if d.speller.IsExhausted() {
		return spelling.ExhaustedReason
	}
	return ""
}

// isPlausibleReplacement reports whether use would be valid with the
// declaration's name.
func (d *declarations) isPlausibleReplacement(declaration *ir.Node, use *ir.Fault, distance int) bool {
	member, symbol := use.Node.Selected(), declaration.Symbol
	isUnusedImport := slices.Contains(d.unusedImports[d.unit.FileAt(use.Span.Start)], declaration)
	switch {
	case isUnusedImport && (distance == 1 || member == ""):
		return true
	case declaration.Has(ir.Namespace):
		return d.supports(declaration, use.Node)
	case distance > 1 || !d.isInScope(declaration, use):
		return false
	case !hasKnownType(declaration):
		return true
	case member != "":
		return symbol.Kind == ir.TypeSymbol || d.supports(declaration, use.Node)
	case use.Node.Role == ir.Callee:
		return symbol.Type.Kind() == ir.FunctionType || symbol.Kind == ir.VariantSymbol
	}
	return use.Node.Is(ir.TypeName) == (symbol.Kind == ir.TypeSymbol)
}
