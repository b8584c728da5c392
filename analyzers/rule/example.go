package rule

import (
	"maps"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/frontend/ir"
)

// Example is an invalid program and, where one exists, its corrected version.
// Each is the text of main.glyph or main.go, or a txtar archive of several
// files.
type Example struct {
	Language         ir.Language
	Wrong, Corrected string
}

// GlyphExample returns an example that corrects the invalid program by
// replacing the first occurrence of old, so that the two differ in nothing
// else.
func GlyphExample(invalid, old, replacement string) Example {
	return Example{Language: ir.Glyph, Wrong: invalid, Corrected: strings.Replace(invalid, old, replacement, 1)}
}

// GoExample is [GlyphExample] for a Go program.
func GoExample(invalid, old, replacement string) Example {
	example := GlyphExample(invalid, old, replacement)
	example.Language = ir.Go
	return example
}

// Files returns the project files, by name, for the example's Wrong or
// Corrected program.
func (e Example) Files(program string) map[string]string {
	files := map[string]string{}
	for _, file := range txtar.Parse([]byte(program)).Files {
		files[file.Name] = string(file.Data)
	}
	if len(files) == 0 && e.Language == ir.Go {
		files["main.go"] = program
	} else if len(files) == 0 {
		files["main.glyph"] = program
	}
	return WithGoModule(files)
}

// WithGoModule adds a go.mod for example.com/m to Go files that have none.
func WithGoModule(files map[string]string) map[string]string {
	hasGo := false
	for name := range files {
		if strings.HasSuffix(name, "go.mod") {
			return files
		}
		hasGo = hasGo || strings.HasSuffix(name, ".go")
	}
	if hasGo {
		files = maps.Clone(files)
		files["go.mod"] = "module example.com/m\n\ngo 1.27\n"
	}
	return files
}
