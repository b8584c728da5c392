package modules

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// RelativeImport is E0101.
var RelativeImport = rule.New(rule.Rule{
	Code: "E0101", Name: "relativeimport", Title: "import path is relative",
	Explanation: "Every import is resolved from the project's source root, so a module has one spelling " +
		"wherever it is used: `helper`, `queries/report`, `std/io`. `.` and `..` are not path segments.\n\n" +
		"Rewriting the path is exact when the module that it points at exports what is used from it.",
	Help:  "Write the module's path from the source root.",
	Stage: rule.Parse, Languages: ir.Glyph, Fixes: rule.ExactFixes | rule.GuessFixes,
	Faults: []*ir.FaultKind{ir.RelativeImport},
	Examples: []rule.Example{rule.GlyphExample(`-- main.glyph --
module main

import ./prices { TAX }

pub fn gross(net: number) -> number {
  return net * TAX
}
-- prices.glyph --
module prices

pub const TAX = 1.2
`, "./prices", "prices")},
	Run: checkRelativeImports,
})

func checkRelativeImports(pass *rule.Pass) {
	for fault := range pass.FaultsOf(ir.RelativeImport) {
		finding := rule.Finding{
			Span: fault.Span, Fault: fault,
			Message:  fmt.Sprintf("`%s` is a relative path, and imports are resolved from the source root", fault.Name),
			Declined: "the path is outside the source root",
		}
		target := path.Clean(fault.Name)
		if strings.HasPrefix(fault.Name, ".") {
			target = path.Join(path.Dir(pass.Path), fault.Name)
		}
		target = strings.TrimSuffix(target, ".glyph")
		if !strings.HasPrefix(target, ".") {
			message, edit := "import `"+target+"`", rule.Replace(fault.Span, target)
			if exportsAllUsed(pass, target, fault.Node) {
				finding.Fixes, finding.Declined = []rule.Fix{rule.Exact(message, edit)}, ""
				finding.Alternatives = []string{target}
			} else {
				finding.Fixes = []rule.Fix{rule.Guess(message, edit)}
				finding.Declined = fmt.Sprintf("no module `%s` is known to export what is used", target)
			}
		}
		pass.Report(finding)
	}
}

// exportsAllUsed reports whether the module at target exports every name used
// through the import spec.
func exportsAllUsed(pass *rule.Pass, target string, spec *ir.Node) bool {
	for binding := range spec.Children(ir.Target) {
		name, members := binding.Name, []string(nil)
		if binding.Has(ir.Namespace) {
			name = path.Base(target)
			for _, ident := range pass.Nodes(ir.Ident) {
				if ident.Name == binding.Name && (ident.Role == ir.Qualifier || ident.Parent.Kind == ir.Member) {
					members = append(members, ident.Parent.Name)
				}
			}
		}
		providers, _ := pass.Project().Providers(name, members)
		if !slices.Contains(providers, ir.Provider{Path: target, Namespace: binding.Has(ir.Namespace)}) {
			return false
		}
	}
	return spec.Child(ir.Target) != nil
}
