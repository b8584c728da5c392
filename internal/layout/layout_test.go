// Package layout holds the repository to its architecture.
package layout

import (
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/surelint/surelint/"

// layers says what the packages under each path may import besides each other.
// The first match applies, and an import is allowed by the layer that it falls in.
var layers = []struct {
	paths, mayImport string
}{
	{"frontend/ir", ""},
	{"internal/git internal/ruleoptions", ""},
	{"internal/source internal/suppress frontend/internal", "frontend/ir internal/git"},
	{"internal/plan", "frontend/ir internal/source"},
	{"frontend/glyph/interpreter", "frontend/ir frontend/glyph frontend/glyph/release"},
	{"frontend/glyph/grammar frontend/glyph/release", ""},
	{"frontend/glyph", "frontend/ir frontend/glyph/grammar internal/source internal/plan"},
	{"frontend/golang", "frontend/ir internal/source internal/plan"},
	// Control flow is part of the API for rules, and is built with it.
	{"analyzers/rule frontend/cfg", "frontend frontend/glyph/release frontend/ir internal/ruleoptions internal/suppress"},
	{"frontend", "frontend/ir frontend/golang"},
	{"fixer", ""},
	{"analyzers/ruletest", "analyzers/rule driver driver/diagnostic fixer"},
	// The built-in rules use only public packages.
	{"analyzers", "analyzers/rule frontend/ir frontend/glyph/grammar frontend/glyph/interpreter"},
	{"driver/diagnostic", ""},
	// What the engine uses.
	{"driver/internal", "analyzers/rule driver/diagnostic fixer frontend frontend/ir internal/plan internal/ruleoptions internal/source"},
	// What uses the engine.
	{"driver/cli driver/golangci",
		"analyzers analyzers/rule driver driver/diagnostic driver/internal frontend frontend/glyph frontend/golang frontend/ir internal/git internal/plan internal/source"},
	{"driver", "driver/diagnostic driver/internal fixer frontend/glyph frontend/golang frontend/ir internal/git internal/plan internal/source"},
	{"cmd", "analyzers driver/cli"},
	{"docs", "analyzers analyzers/rule driver/cli frontend/ir"},
	{"internal/upstream", "analyzers analyzers/rule driver driver/diagnostic frontend/glyph/release"},
	{"internal", ""},
}

func findLayer(pkg string) int {
	for i, layer := range layers {
		if slices.ContainsFunc(strings.Fields(layer.paths), func(prefix string) bool { return strings.HasPrefix(pkg+"/", prefix+"/") }) {
			return i
		}
	}
	return -1
}

// isRuleFamily reports whether pkg declares built-in rules.
func isRuleFamily(pkg string) bool {
	return path.Dir(pkg) == "analyzers" && pkg != "analyzers/rule" && pkg != "analyzers/ruletest"
}

func TestImportsPointOneWay(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		fields := strings.Fields(line)
		pkg := strings.TrimPrefix(fields[0], module)
		own := findLayer(pkg)
		if own < 0 {
			t.Errorf("%s is in no layer", pkg)
			continue
		}
		for _, importPath := range fields[1:] {
			imported, ours := strings.CutPrefix(importPath, module)
			inLayer := func(allowed string) bool { return findLayer(allowed) == findLayer(imported) }
			if ours && findLayer(imported) != own && !slices.ContainsFunc(strings.Fields(layers[own].mayImport), inLayer) {
				t.Errorf("%s must not import %s", pkg, imported)
			}
			if strings.HasPrefix(pkg, "analyzers/") && isRuleFamily(imported) {
				t.Errorf("%s must not import the rule family %s", pkg, imported)
			}
		}
	}
}
