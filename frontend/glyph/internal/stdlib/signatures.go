package stdlib

import (
	"embed"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/glyph/release"
)

// The modules that no program can import.
const (
	// Prelude declares the names that need no import.
	Prelude = "prelude"
	// Members declares the members of built-in values.
	Members = "members"
	// Par and Number are the prelude's namespaces.
	Par    = "par"
	Number = "number"
)

//go:embed *.sig
var files embed.FS

// isImportable reports whether name.sig declares the module std/name.
func isImportable(name string) bool {
	return name != Prelude && name != Members && name != Par && name != Number
}

// Paths returns the sorted import paths of the modules of every release.
func Paths() []string {
	entries, _ := files.ReadDir(".") // embedded, so it cannot fail
	paths := make([]string, 0, len(entries))
	for _, entry := range entries {
		if name := strings.TrimSuffix(entry.Name(), ".sig"); isImportable(name) {
			paths = append(paths, "std/"+name)
		}
	}
	return paths
}

// Lifetime is the releases that have a module or a declaration: from Since up
// to, but not including, Before. An empty bound is no bound.
type Lifetime struct{ Since, Before string }

// Overlaps reports whether some of the releases are in l.
func (l Lifetime) Overlaps(releases release.Range) bool {
	return releases.AnyHas(l.Since) && (l.Before == "" || !releases.AllHave(l.Before))
}

// contains reports whether all of the releases are in l.
func (l Lifetime) contains(releases release.Range) bool {
	return releases.AllHave(l.Since) && (l.Before == "" || !releases.AnyHas(l.Before))
}

// Signatures is a module as a range of releases has it.
type Signatures struct {
	Lifetime
	// Text holds the declarations. Those that no release in the range has are
	// private, since the others may refer to them.
	Text string
	// Unavailable holds the lifetimes of those declarations, by name.
	Unavailable map[string]Lifetime
}

// LoadSignatures returns the module at path, such as std/array or [Prelude],
// and whether any release has it.
func LoadSignatures(path string, releases release.Range) (Signatures, bool) {
	name, hasPrefix := strings.CutPrefix(path, "std/")
	source, err := files.ReadFile(name + ".sig")
	if err != nil || hasPrefix != isImportable(name) {
		return Signatures{}, false
	}
	return selectSignatures(string(source), releases), true
}

func selectSignatures(source string, releases release.Range) Signatures {
	var lines []signatureLine
	for text := range strings.Lines(source) {
		lines = append(lines, parseSignatureLine(text))
	}
	result := Signatures{Unavailable: map[string]Lifetime{}}
	if lines[0].text == "" {
		result.Lifetime = lines[0].Lifetime
	}
	var text strings.Builder
	for len(lines) > 0 {
		count := 1
		for count < len(lines) && lines[count].name == lines[0].name && lines[0].name != "" {
			count++
		}
		forms := lines[:count]
		lines = lines[count:]
		if form, found := selectForm(forms, releases); found {
			// The parser reads the rest of an annotation's line as its arguments.
			text.WriteString(strings.Replace(form.text, " pub ", "\npub ", 1) + "\n")
		} else if _, private, isPublic := strings.Cut(form.text, "pub "); isPublic {
			text.WriteString(private + "\n")
			result.Unavailable[form.name] = Lifetime{forms[0].Since, form.Before}
		}
	}
	result.Text = text.String()
	return result
}

// selectForm returns the first form of a declaration that all of the releases
// have, or else the last that any has. If none has it, it returns the last form
// and false.
func selectForm(forms []signatureLine, releases release.Range) (form signatureLine, found bool) {
	for _, form := range forms {
		if form.contains(releases) {
			return form, true
		}
	}
	for _, form := range slices.Backward(forms) {
		if form.Overlaps(releases) {
			return form, true
		}
	}
	return forms[len(forms)-1], false
}

// signatureLine is one line of a .sig file.
type signatureLine struct {
	Lifetime
	// text omits the comment. name is what the line declares, if anything.
	text, name string
}

func parseSignatureLine(source string) signatureLine {
	text, comment, _ := strings.Cut(strings.TrimSpace(source), "//")
	line := signatureLine{text: strings.TrimSpace(text)}
	for bound := range strings.SplitSeq(comment, ",") {
		switch keyword, version, _ := strings.Cut(strings.TrimSpace(bound), " "); keyword {
		case "since":
			line.Since = version
		case "before":
			line.Before = version
		}
	}
	for word := range strings.FieldsSeq(line.text) {
		if word[0] != '@' && word[0] != '"' && !slices.Contains([]string{"pub", "async", "fn", "type", "interface", "const"}, word) {
			if word != "import" && word != "}" {
				line.name = word[:strings.IndexAny(word+":", "<(?:")]
			}
			break
		}
	}
	return line
}
