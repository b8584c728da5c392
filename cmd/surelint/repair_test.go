package main

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surelint/surelint/driver/diagnostic"
)

// The test uses only the JSON output: it inserts an empty arm for each missing
// variant before the brace that ends the span, and applies the edits that
// import the names in those arms.
func TestMissingArmsAreRepairedFromJSONAlone(t *testing.T) {
	t.Parallel()
	p := newProject(t, "testdata/projects/missing-arms.txtar")
	var diagnostics []diagnostic.Diagnostic
	must(t, json.Unmarshal([]byte(p.run(1, "check", "--json")), &diagnostics))
	if len(diagnostics) != 12 {
		t.Fatalf("want one diagnostic for each of 12 matches, got %+v", diagnostics)
	}
	armTemplates := map[string]string{".glyph": "PATTERN => {},\n", ".go": "case PATTERN:\n"}
	var imports []diagnostic.Edit
	for _, d := range slices.Backward(diagnostics) {
		for _, fix := range d.Fixes {
			imports = append(imports, fix.Edits...)
		}
		arms := ""
		for _, symbol := range d.Symbols {
			for _, variant := range symbol.Variants {
				if slices.Contains(d.MissingVariants, variant.Name) {
					arms += strings.Replace(armTemplates[filepath.Ext(d.File)], "PATTERN", variant.Pattern, 1)
				}
			}
		}
		lines := strings.Split(p.read(d.File), "\n")
		last, brace := []rune(lines[d.EndLine-1]), d.EndCol-2
		lines[d.EndLine-1] = string(last[:brace]) + arms + string(last[brace:])
		p.write(d.File, strings.Join(lines, "\n"))
	}
	slices.SortStableFunc(imports, func(a, b diagnostic.Edit) int { return b.Start - a.Start })
	for _, edit := range imports {
		text := p.read(edit.File)
		p.write(edit.File, text[:edit.Start]+edit.Text+text[edit.End:])
	}
	p.run(0, "check", "--fail-on", "warning", "--select", "default,catchall")
}
