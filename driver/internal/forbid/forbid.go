// Package forbid makes the rules that [[forbid]] tables in rules.toml describe.
package forbid

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/address"
	"github.com/surelint/surelint/frontend/ir"
)

// BuiltinModule is the module in the address of a predeclared name, as in `builtin::println`.
const BuiltinModule = "builtin"

// Ban forbids a symbol, by its address, or an import and the paths under it.
// Symbol may end in `*`, and Import may be a glob.
type Ban struct {
	Symbol, Import string
	// Except lists the imports that match Import and are allowed.
	Except  []string
	Message string
	// AllowedIn reports whether the file at a path is exempt.
	AllowedIn func(path string) bool
}

// Validate returns an error if the ban is malformed and so could match nothing.
func (b Ban) Validate() error {
	if b.Symbol != "" {
		if len(b.Except) > 0 {
			return errors.New("`except` applies only to an `import`")
		}
		if !address.IsPattern(b.Symbol) {
			return fmt.Errorf("the symbol %q is not an address such as \"time::Now\", \"os::File.Sync\" or \"log::Fatal*\"", b.Symbol)
		}
		return nil
	}
	for _, pattern := range append([]string{b.Import}, b.Except...) {
		glob := toGlob(pattern)
		if !fs.ValidPath(glob) || strings.ContainsAny(glob, " \t\"'`\\!^$|()") || strings.Contains(glob, "::") ||
			strings.Contains(glob, "...") || !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("the import %q is not an import path or a glob, such as \"net/http\" or \"github.com/*/errors\"", pattern)
		}
	}
	return nil
}

// toGlob converts an import pattern, which covers subpackages unless it ends in `$`.
func toGlob(pattern string) string {
	if exact, ok := strings.CutSuffix(pattern, "$"); ok {
		return exact
	}
	return strings.TrimSuffix(strings.TrimSuffix(pattern, "/..."), "/") + "/**"
}

// matchesImport also takes the pattern `std` to mean Go's library, as the go command does.
func matchesImport(pattern string, spec *ir.Node) bool {
	if name := spec.Child(ir.Target); pattern == "std" && name != nil && name.Symbol != nil && name.Symbol.Object != nil {
		firstElement, _, _ := strings.Cut(spec.Name, "/")
		return !strings.Contains(firstElement, ".") && !name.Symbol.Has(ir.InProject)
	}
	return doublestar.MatchUnvalidated(toGlob(pattern), spec.Name)
}

// New makes the rule that enforces bans under one code.
func New(code string, bans []Ban) *analysis.Analyzer {
	explanation := "This project's rules.toml forbids:\n"
	for _, ban := range bans {
		explanation += strings.TrimSuffix(fmt.Sprintf("\n- `%s`: %s", cmp.Or(ban.Symbol, ban.Import), ban.Message), ": ")
	}
	return rule.New(rule.Rule{
		Code: code, Name: strings.ToLower(code),
		Title:       "forbidden symbol or import",
		Explanation: explanation,
		Help:        "Use what the project provides instead.",
		Stage:       rule.Lint,
		Run: func(pass *rule.Pass) {
			for _, ban := range bans {
				if ban.Import != "" {
					ban.checkImports(pass)
				} else {
					ban.checkUses(pass)
				}
			}
		},
	})
}

func (b Ban) checkImports(pass *rule.Pass) {
	for _, spec := range pass.Nodes(ir.Import) {
		isException := slices.ContainsFunc(b.Except, func(pattern string) bool { return matchesImport(pattern, spec) })
		if matchesImport(b.Import, spec) && !isException {
			b.report(pass, spec, "importing `"+spec.Name+"`", nil)
		}
	}
}

func (b Ban) checkUses(pass *rule.Pass) {
	for _, kind := range []ir.Kind{ir.Ident, ir.Member, ir.TypeName, ir.Entry, ir.VariantPattern, ir.FieldPattern} {
		for _, use := range pass.Nodes(kind) {
			symbol := use.Symbol
			if symbol.Has(ir.Alias) && symbol.Type != nil && !b.matchesSymbol(symbol) {
				symbol = symbol.Type.Symbol()
			}
			if b.matchesSymbol(symbol) {
				b.report(pass, use, "`"+b.formatSymbol(symbol)+"`", symbol)
			}
		}
	}
}

func (b Ban) matchesSymbol(symbol *ir.Symbol) bool {
	// The suffix test avoids building an address for almost every symbol.
	if symbol == nil || !strings.HasSuffix(b.Symbol, symbol.Name) && !strings.HasSuffix(b.Symbol, "*") {
		return false
	}
	if symbol.Module == "" && !symbol.Has(ir.Local) && symbol.Owner == nil && symbol.Kind != ir.ParamSymbol && symbol.Kind != ir.FieldSymbol {
		return address.Match(b.Symbol, BuiltinModule+"::"+symbol.Name)
	}
	// As in a query, a variant also goes by its module's name.
	return address.Match(b.Symbol, symbol.Address()) || symbol.Kind == ir.VariantSymbol && address.Match(b.Symbol, symbol.Module+"::"+symbol.Name)
}

func (b Ban) formatSymbol(symbol *ir.Symbol) string {
	if strings.HasSuffix(b.Symbol, "*") {
		return cmp.Or(symbol.Address(), symbol.Name)
	}
	return b.Symbol
}

func (b Ban) report(pass *rule.Pass, at *ir.Node, what string, cause *ir.Symbol) {
	if b.AllowedIn(pass.FileAt(at.Span.Start).Path) {
		return
	}
	message := what + " is forbidden"
	if b.Message != "" {
		message += ": " + b.Message
	}
	pass.Report(rule.Finding{Span: at.Span, Message: message, Help: b.Message, Cause: cause})
}
