package lower

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/ast/astutil"
)

// operandErrorPattern matches the errors that depend on the structure of the types that they name.
var operandErrorPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(cannot (use|convert|range over) |invalid (operation|argument): |impossible type |in call to )| does not satisfy `)
})

// typeNamePattern matches a name in a message, with its package's name or quoted
// path if it has one. It also matches string literals, so that their words are skipped.
var typeNamePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:([\pL_][\pL\pN_]*|"[^"]*")\.)?([\pL_][\pL\pN_]*)|"(?:[^"\\]|\\.)*"|` + "`[^`]*`")
})

// involvesUnresolvedType reports whether err is about a type whose definition did
// not resolve, such as T in `type T missing.S`. go/types omits only the errors
// about the invalid type itself, not those about a type defined from it.
func (s *errorFilter) involvesUnresolvedType(err typeError) bool {
	isElidedLiteral := strings.HasPrefix(err.Msg, "missing type in composite literal")
	isOperandError := operandErrorPattern().MatchString(err.Msg)
	if !isElidedLiteral && err.code != invalidCond && (!isOperandError || !s.namesUnresolvedType(err)) {
		return false
	}
	path, _ := astutil.PathEnclosingInterval(s.Syntax, err.start, err.end)
	for i, node := range path {
		switch node := node.(type) {
		case *ast.TypeSpec:
			return false // The error may be the reason that the type is unresolved.
		case *ast.CompositeLit:
			if isElidedLiteral && node.Type != nil {
				return s.hasUnresolvedElement(node.Type)
			}
		case ast.Expr:
			if err.code == invalidCond && i == 0 {
				return isUnresolved(s.info.TypeOf(node))
			}
		}
	}
	return isOperandError
}

func (s *errorFilter) hasUnresolvedElement(literalType ast.Expr) bool {
	for t, depth := s.info.TypeOf(literalType), 0; depth < maxTypeDepth; depth++ {
		if t == nil || isUnresolved(t) {
			return true
		}
		if mapType, ok := t.Underlying().(*types.Map); ok && isUnresolved(mapType.Key()) {
			return true
		}
		container, ok := t.Underlying().(interface{ Elem() types.Type })
		if !ok {
			break
		}
		t = container.Elem()
	}
	return false
}

// maxTypeDepth ends the descent into a recursive type such as `type T []T`.
const maxTypeDepth = 16

func (s *errorFilter) namesUnresolvedType(err typeError) bool {
	isUnresolvedName := func(object types.Object) bool {
		typeName, ok := object.(*types.TypeName)
		return ok && isUnresolved(typeName.Type())
	}
	for _, match := range typeNamePattern().FindAllStringSubmatch(err.Msg, -1) {
		qualifier, name := strings.Trim(match[1], `"`), match[2]
		if qualifier == "" {
			if _, object := s.scopes.findInnermost(s.pkg, err.start).LookupParent(name, err.start); isUnresolvedName(object) {
				return true
			}
			continue
		}
		if s.dependencies == nil {
			s.dependencies = listDependencies(s.pkg)
		}
		for _, pkg := range s.dependencies {
			if (pkg.Name() == qualifier || pkg.Path() == qualifier) && isUnresolvedName(pkg.Scope().Lookup(name)) {
				return true
			}
		}
	}
	return false
}

// listDependencies returns pkg and its transitive imports.
func listDependencies(pkg *types.Package) []*types.Package {
	dependencies, seen := []*types.Package{pkg}, map[*types.Package]bool{}
	for i := 0; i < len(dependencies); i++ {
		for _, imported := range dependencies[i].Imports() {
			if !seen[imported] {
				seen[imported], dependencies = true, append(dependencies, imported)
			}
		}
	}
	return dependencies
}

// isUnresolved reports whether t, its constraint or an interface that it embeds is invalid.
func isUnresolved(t types.Type) bool {
	if parameter, ok := t.(*types.TypeParam); ok {
		t = parameter.Constraint()
	}
	if t == nil {
		return false
	}
	queue := []types.Type{t.Underlying()}
	for i := 0; i < len(queue); i++ {
		if iface, ok := queue[i].(*types.Interface); ok {
			for embedded := range iface.EmbeddedTypes() {
				if !slices.Contains(queue, embedded.Underlying()) {
					queue = append(queue, embedded.Underlying())
				}
			}
		}
	}
	return slices.Contains(queue, types.Type(types.Typ[types.Invalid]))
}
