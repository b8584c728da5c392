// Package address parses the symbol patterns of a configuration: `module::name`
// or `module::Type.member`, where a final `*` matches any suffix.
package address

import (
	"regexp"
	"strings"
	"sync"
)

const (
	moduleSyntax = `[\pL\pN_@][\pL\pN_@.~+/-]*`
	nameSyntax   = `[\pL_$][\pL\pN_$]*`
)

var (
	patternSyntax = compileLazily(`^` + moduleSyntax + `::(` + nameSyntax + `\.)?(` + nameSyntax + `\*?|\*)$`)
	prefixSyntax  = compileLazily(`^(` + moduleSyntax + `)?\*$`)
	suffixSyntax  = compileLazily(`^\*` + nameSyntax + `$`)
	methodSyntax  = compileLazily(`^\(\*?([^()\[]+)(?:\[.*\])?\)\.`)
	// An import path may contain dots, so it ends before the first exported name, or else at the last dot.
	exportedSyntax = compileLazily(`^(.+?)\.(\p{Lu}[^/]*)$`)
	lastDotSyntax  = compileLazily(`^(.+)\.([^/]+)$`)
)

func compileLazily(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// IsPattern reports whether text is a well-formed pattern.
func IsPattern(text string) bool {
	return patternSyntax().MatchString(text) && !strings.Contains(text, "/::") && !strings.Contains(text, ".::")
}

// IsModulePrefix reports whether text is the start of a module path followed by `*`.
func IsModulePrefix(text string) bool { return prefixSyntax().MatchString(text) }

// IsNameSuffix reports whether text is `*` followed by the end of a name, as in `*Close`.
func IsNameSuffix(text string) bool { return suffixSyntax().MatchString(text) }

// Match reports whether pattern matches address. Nothing matches an empty address.
func Match(pattern, address string) bool {
	if prefix, ok := strings.CutSuffix(pattern, "*"); ok {
		return address != "" && strings.HasPrefix(address, prefix)
	}
	if suffix, ok := strings.CutPrefix(pattern, "*"); ok {
		return strings.HasSuffix(address, suffix)
	}
	return address != "" && pattern == address
}

// ConvertGoName converts a name in the syntax of errcheck and go/types, such as
// `io.Copy` or `(*os.File).Sync`, to an address. Other text is returned unchanged.
func ConvertGoName(name string) string {
	if strings.Contains(name, "::") {
		return name
	}
	if method := methodSyntax().FindStringSubmatch(name); method != nil {
		return ConvertGoName(method[1]) + "." + name[len(method[0]):]
	}
	if exportedSyntax().MatchString(name) {
		return exportedSyntax().ReplaceAllString(name, "$1::$2")
	}
	return lastDotSyntax().ReplaceAllString(name, "$1::$2")
}
