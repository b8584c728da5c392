package lower

import (
	"go/types"
	"regexp"
	"strings"
	"sync"

	"github.com/surelint/surelint/frontend/ir"
)

// findMissingMethods returns the methods that a type of the project needs for
// fault to go away, or nil if fault has another cause.
func (c *classifier) findMissingMethods(fault *ir.Fault, err typeError) *ir.MissingMethods {
	actual, expected := unwrap(fault.Actual), unwrap(fault.Expected)
	missing := c.compareMethods(actual, expected)
	if missing == nil && err.code == mismatchedTypes {
		missing = c.compareMethods(expected, actual)
	}
	if missing != nil {
		return missing
	}
	// For a conversion, an assertion, a type argument or one of several values,
	// only the message has the two types.
	names := unimplementedPattern().FindStringSubmatch(err.Msg)
	if names == nil {
		return nil
	}
	group := func(name string) types.Type {
		for i, label := range unimplementedPattern().SubexpNames() {
			if label == name && names[i] != "" {
				return c.lookupType(names[i], err)
			}
		}
		return nil
	}
	return c.compareMethods(group("type"), group("interface"))
}

// unimplementedPattern matches the messages of go/types about a method that is
// missing or has the wrong signature.
var unimplementedPattern = sync.OnceValue(func() *regexp.Regexp {
	const name, arguments = `(?:(?:[\pL\pN_]+|"[^"]*")\.)?[\pL\pN_]+`, `(?:\[[^\n]*?\])?`
	const concrete, iface = `\*?(?P<type>` + name + `)` + arguments, `(?P<interface>` + name + `)` + arguments
	return regexp.MustCompile(`(?:^|: |\t|, |\(type )(?:` + concrete + `\)? does not (?:implement|satisfy) ` + iface +
		`|[^\n]* type ` + iface + `\) cannot have dynamic type ` + concrete + `) \((?:missing|wrong type for) method `)
})

// lookupType resolves a type name as the message of err prints it. It returns
// nil if the name is unknown or ambiguous.
func (c *classifier) lookupType(written string, err typeError) types.Type {
	dot := strings.LastIndexByte(written, '.')
	if dot < 0 {
		_, object := c.scopes.findInnermost(c.pkg, err.start).LookupParent(written, err.start)
		return getNamedType(object)
	}
	qualifier := strings.Trim(written[:dot], `"`)
	if c.dependencies == nil {
		c.dependencies = listDependencies(c.pkg)
	}
	var found types.Type
	for _, pkg := range c.dependencies {
		if pkg.Name() != qualifier && pkg.Path() != qualifier {
			continue
		}
		if t := getNamedType(pkg.Scope().Lookup(written[dot+1:])); t != nil {
			if found != nil {
				return nil
			}
			found = t
		}
	}
	return found
}

func getNamedType(object types.Object) types.Type {
	if name, ok := object.(*types.TypeName); ok {
		return types.Unalias(name.Type())
	}
	return nil
}

// compareMethods returns the methods of expected that actual lacks even through
// a pointer. It returns nil unless actual is a concrete type of the project.
func (c *classifier) compareMethods(actual, expected types.Type) *ir.MissingMethods {
	if actual == nil || expected == nil || types.IsInterface(actual) {
		return nil
	}
	_, isTypeParam := expected.(*types.TypeParam)
	iface, isInterface := expected.Underlying().(*types.Interface)
	named, isNamed := types.Unalias(getPointee(actual)).(*types.Named)
	if isTypeParam || !isInterface || !isNamed || types.IsInterface(named) || !c.getSymbol(named.Obj()).Has(ir.InProject) {
		return nil
	}
	// Signatures that still have type parameters cannot be compared.
	isGeneric := isUninstantiated(named) || isUninstantiated(expected)
	missing := &ir.MissingMethods{Type: c.getSymbol(named.Obj())}
	for method := range iface.Methods() {
		member, _, _ := types.LookupFieldOrMethod(named, true, method.Pkg(), method.Name())
		if found, isMethod := member.(*types.Func); isMethod && (isGeneric || types.Identical(found.Type(), method.Type())) {
			continue
		}
		signature := strings.TrimPrefix(types.TypeString(method.Type(), (*types.Package).Name), "func")
		missing.Methods = append(missing.Methods, ir.MissingMethod{Symbol: c.getSymbol(method), Declaration: method.Name() + signature})
	}
	if len(missing.Methods) == 0 {
		return nil
	}
	return missing
}

func isUninstantiated(t types.Type) bool {
	named, ok := t.(*types.Named)
	return ok && named.TypeParams().Len() > named.TypeArgs().Len()
}
