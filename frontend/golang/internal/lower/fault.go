package lower

import (
	"cmp"
	"go/token"
	"go/types"
	"go/version"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/surelint/surelint/frontend/ir"
)

// recordFaults gives the unit one fault for each syntax error and type error.
func recordFaults(unit *ir.Unit, v *view, in Input) {
	files := map[*token.File]*ir.File{}
	for i, file := range unit.Files {
		files[file.Token] = file
		for _, gap := range in.Files[i].Gaps {
			for _, err := range gap.Errors {
				span := newSpan(file, err.Start, err.End)
				unit.Faults = append(unit.Faults, ir.Fault{Kind: ir.Unparsable, Span: span, Name: unit.Text(span), Detail: err.Message})
			}
		}
	}
	c := classifier{view: v, scopeNames: map[*types.Scope][]string{}, candidates: map[candidateKey][]string{}, memberNames: map[memberListKey][]string{}, scopes: scopeIndex{}}
	errs := make([]typeError, len(in.Errors))
	for i, err := range in.Errors {
		errs[i] = decodeTypeError(err)
	}
	slices.SortStableFunc(errs, func(a, b typeError) int { return cmp.Compare(a.start, b.start) })
	var nodes cursor
	for _, err := range errs {
		fault := ir.Fault{Kind: ir.Uncompilable, Detail: removePositions(err.Msg)}
		if file := files[v.fset.File(err.Pos)]; file != nil && file.Root != nil {
			start := file.Token.Offset(err.start)
			end := max(file.Token.Offset(err.end), start)
			isMultiValue := err.isAboutMultiValue()
			if end == start || isMultiValue {
				end = min(start+max(len(getWordAt(file.Source, start)), 1), len(file.Source))
			}
			fault.Span = newSpan(file, start, end)
			fault.Node = nodes.seek(file.Root, fault.Span)
			if isMultiValue {
				fault.Node = findEnclosingValue(fault.Node)
				fault.Span = fault.Node.Span
			}
			if !c.classify(&fault, err) {
				continue
			}
		}
		unit.Faults = append(unit.Faults, fault)
	}
	slices.SortStableFunc(unit.Faults, func(a, b ir.Fault) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Detail, b.Detail))
	})
	// A constant's implied value, and a shared initializer, are checked more than once.
	unit.Faults = slices.CompactFunc(unit.Faults, func(a, b ir.Fault) bool { return a.Span == b.Span && a.Detail == b.Detail })
}

var positionPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?: /\* with \S+ declared at [^*]*\*/| \((?:declared|first) at .*:\d+\)| at .*\.go:\d+:\d+$)`)
})

// removePositions drops the absolute positions in a message. They depend on the
// checkout's location, and for an import they refer to its outline.
func removePositions(message string) string {
	if !strings.Contains(message, " at ") {
		return message
	}
	return positionPattern().ReplaceAllString(message, "")
}

type classifier struct {
	*view
	// scopeNames keeps the sorted names of each scope that was asked for.
	scopeNames  map[*types.Scope][]string
	candidates  map[candidateKey][]string
	memberNames map[memberListKey][]string
	scopes      scopeIndex
	// dependencies caches listDependencies.
	dependencies []*types.Package
}

// candidateKey identifies a cached list of candidates: a scope's names, with
// some locals or a filter.
type candidateKey struct {
	scope   *types.Scope
	variant string
}

// classify sets the fault's specific kind, if one applies. It returns false for
// a cascading error.
func (c *classifier) classify(fault *ir.Fault, err typeError) bool {
	n := fault.Node
	isNamed := n.NameSpan == fault.Span
	switch err.code {
	case mismatchedPkgName:
		fault.Kind = ir.Unloadable // Nothing else in the file was checked.
	case brokenImport:
		fault.Kind, fault.Node = ir.Unloadable, findEnclosingImport(n)
		fault.Name = fault.Node.Name
		if _, cause, ok := strings.Cut(err.Msg, " ("); ok {
			fault.Detail = strings.TrimSuffix(cause, ")")
		}
	case unusedImport:
		spec := findEnclosingImport(n)
		fault.Kind, fault.Node, fault.Span = ir.UnusedImport, spec.First, spec.Span
		fault.Name, fault.Symbol = spec.First.Name, spec.First.Symbol
	case unusedVar:
		if n.Kind == ir.BindingPattern {
			fault.Kind, fault.Name = ir.UnusedBinding, n.Name
		}
	case undeclaredName, invalidArrayLen, undeclaredImportedName, unexportedName:
		if isNamed && (err.code != invalidArrayLen || n.Symbol == nil) {
			c.classifyUnknownName(fault, err.Pos)
		}
	case missingFieldOrMethod, missingLitField:
		if isNamed && (n.Kind == ir.Member || n.Kind == ir.Entry) {
			return c.classifyUnknownMember(fault)
		}
	case incompatibleAssign, invalidIfaceAssign, invalidChanAssign, truncatedFloat, numericOverflow, invalidCond, mismatchedTypes, cannotInferTypeArgs:
		c.classifyMismatch(fault, err)
	case wrongArgCount:
		classifyArgumentCount(fault, err)
	case duplicateCase, duplicateDefault:
		fault.Kind = ir.Redeclared
		if n.Kind == ir.Arm {
			n = n.First
		} else if n.Role != ir.Pattern {
			n = n.Parent
		}
		if n != nil && n.Role == ir.Pattern {
			fault.Kind, fault.Node, fault.Span = ir.DuplicateCase, n, n.Span
		}
	case duplicateDecl, duplicateFieldOrMethod, duplicateMethod, duplicateLitKey, duplicateLitField, duplicateLabel, repeatedDecl:
		fault.Kind = ir.Redeclared
		if isNamed {
			fault.Name = n.Name
		}
	case wrongResultCount:
		if signature, ok := getUnderlyingType(n.Enclosing(ir.Func, ir.Lambda)).(*types.Signature); ok && signature.Results().Len() > 0 {
			fault.Expected = c.getType(signature.Results())
		}
	default:
	}
	if fault.Kind == ir.Uncompilable && n.Span == fault.Span && err.code != wrongResultCount && n.TypeKind() != ir.FunctionType {
		fault.Actual = n.Type
	}
	if fault.Kind == ir.Uncompilable || fault.Kind.Class == ir.Mismatch {
		fault.Missing = c.findMissingMethods(fault, err)
	}
	return true
}

func findEnclosingImport(n *ir.Node) *ir.Node {
	if n.Kind == ir.ImportName {
		return n.Parent
	}
	return n
}

func (c *classifier) classifyUnknownName(fault *ir.Fault, pos token.Pos) {
	n := fault.Node
	fault.Name = n.Name
	if n.Kind == ir.VariantPattern {
		fault.Kind, fault.Actual, fault.Symbol = ir.UnknownVariant, n.Type, n.Type.Symbol()
		for _, variant := range n.Type.Set().Variants {
			if !variant.Hidden {
				fault.Candidates = append(fault.Candidates, variant.Name)
			}
		}
		return
	}
	if qualifier := n.First; qualifier != nil && qualifier.Symbol.Is(ir.ModuleSymbol) {
		fault.Kind, fault.Symbol = ir.NotExported, qualifier.Symbol
		fault.Candidates = c.listExports(qualifier.Symbol.Object.(*types.PkgName).Imported().Scope())
		return
	}
	fault.Kind, fault.Candidates = ir.UnknownName, c.listVisibleNames(pos)
}

func (c *classifier) listExports(scope *types.Scope) []string {
	key := candidateKey{scope, "exports only"}
	if c.candidates[key] == nil {
		c.candidates[key] = slices.Clip(slices.DeleteFunc(scope.Names(), func(name string) bool { return !token.IsExported(name) }))
	}
	return c.candidates[key]
}

func (c *classifier) listScopeNames(scope *types.Scope) []string {
	if c.scopeNames[scope] == nil {
		c.scopeNames[scope] = scope.Names()
	}
	return c.scopeNames[scope]
}

// listVisibleNames lists the names in scope at pos, innermost first. Faults with the
// same names share a list, which in a large package is long.
func (c *classifier) listVisibleNames(pos token.Pos) []string {
	var names []string
	inner := c.scopes.findInnermost(c.pkg, pos)
	scope := inner
	for ; scope != c.pkg.Scope() && scope.Parent() != c.pkg.Scope() && scope.Len() <= maxFilteredScopeSize; scope = scope.Parent() {
		for _, name := range c.listScopeNames(scope) {
			if found, _ := inner.LookupParent(name, pos); found == scope {
				names = append(names, name)
			}
		}
	}
	return c.joinScopes(scope, names)
}

// maxFilteredScopeSize is the size past which a local scope's names all count
// as visible, even before their declarations, so that faults can share one list.
const maxFilteredScopeSize = 256

// joinScopes lists locals, and then the other names of scope and its parents.
func (c *classifier) joinScopes(scope *types.Scope, locals []string) []string {
	key := candidateKey{scope, strings.Join(locals, " ")}
	if c.candidates[key] == nil {
		names := locals
		for ; scope != nil; scope = scope.Parent() {
			for _, name := range c.listScopeNames(scope) {
				if !slices.Contains(locals, name) {
					names = append(names, name)
				}
			}
		}
		c.candidates[key] = slices.Clip(names)
	}
	return c.candidates[key]
}

func (c *classifier) classifyUnknownMember(fault *ir.Fault) bool {
	n := fault.Node
	holder := n.First
	if n.Kind == ir.Entry {
		holder = n.Parent
	}
	actual := unwrap(holder.Type)
	if actual == nil {
		return true
	}
	fault.Kind, fault.Name, fault.Actual = ir.UnknownMember, n.Name, holder.Type
	if n.Kind == ir.Entry {
		fault.Actual = c.getType(getPointee(actual))
	}
	fault.Symbol = c.getTypeSymbol(actual)

	_, isStruct := getPointee(actual).Underlying().(*types.Struct)
	key := memberListKey{actual, isStruct && n.Kind == ir.Entry, isWrittenType(holder.Unparen())}
	names, isListed := c.memberNames[key]
	if !isListed {
		names = c.listMemberNames(key, fault.Actual, holder.Type)
		c.memberNames[key] = names
	}
	fault.Candidates = names
	// A type parameter has unknown methods if its constraint did not resolve.
	return !isIncomplete(actual) && !isUnresolved(actual)
}

// memberListKey identifies the members that one kind of use can name on a type.
type memberListKey struct {
	holder                           types.Type
	isLiteralKey, isMethodExpression bool
}

func (c *classifier) listMemberNames(key memberListKey, literalType, holderType ir.Type) (names []string) {
	if key.isLiteralKey {
		isDirect := map[string]bool{}
		for field := range getPointee(key.holder).Underlying().(*types.Struct).Fields() {
			isDirect[field.Name()] = true
		}
		for _, member := range literalType.Members() {
			if !member.Hidden && !member.Method && (isDirect[member.Name] || c.isLiteralKey(getPointee(key.holder), member.Name)) {
				names = append(names, member.Name)
			}
		}
		return slices.Clip(names)
	}
	for _, member := range holderType.Members() {
		if !member.Hidden && (member.Method || !key.isMethodExpression) {
			names = append(names, member.Name)
		}
	}
	return slices.Clip(names)
}

// isLiteralKey reports whether a struct literal may set the field. Since Go
// 1.27 it may set a promoted field, unless the embedding path has a pointer.
func (c *classifier) isLiteralKey(record types.Type, field string) bool {
	_, path, indirect := types.LookupFieldOrMethod(record, false, c.pkg, field)
	release := c.pkg.GoVersion()
	return len(path) == 1 || len(path) > 1 && !indirect && (release == "" || version.Compare(release, "go1.27") >= 0)
}

func (c *classifier) getTypeSymbol(t types.Type) *ir.Symbol {
	if named := c.getType(getPointee(t)); named != nil {
		return named.Symbol()
	}
	return nil
}

func classifyArgumentCount(fault *ir.Fault, err typeError) {
	call := fault.Node
	// go/types points at the first extra argument, the closing parenthesis or a built-in's whole call.
	for at := call; strings.HasPrefix(err.Msg, "too many") && at.Parent != nil; at = at.Parent {
		if at.Role == ir.Argument {
			call = at.Parent
			break
		}
	}
	if call.Kind != ir.Call {
		return
	}
	fault.Kind, fault.Node, fault.Span, fault.Symbol = ir.ArgumentCount, call, call.Span, call.Symbol
	fault.Name, fault.Expected = call.First.Unparen().Name, call.First.Type
}
