package layout

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// outline is the part of a module's text that import resolution needs.
type outline struct {
	// header is the path on the `module` line.
	header string
	// imports are sorted, and omit the standard library. They may include an
	// import line inside a multi-line string, which only adds an unnecessary
	// dependency.
	imports []string
	// hasExportOrMain is set if a line starts with `pub` or declares `main`.
	hasExportOrMain bool
}

func scanOutline(text string) outline {
	text = strings.TrimPrefix(text, ir.BOM)
	var o outline
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "//") && line[0] != '@' {
			if rest, found := strings.CutPrefix(line, "module"); found {
				o.header = scanModulePath(rest)
			}
			break
		}
	}
	const keyword = "import"
	for offset := 0; ; {
		// Searching for "mport" is faster, because "m" is rarer than "i".
		i := strings.Index(text[offset:], keyword[1:])
		if i < 0 {
			break
		}
		start := offset + i - 1
		offset += i + len(keyword) - 1
		if start < 0 || text[start] != keyword[0] || !startsDeclaration(text[max(start-200, 0):start]) {
			continue
		}
		if path := scanModulePath(text[offset:]); path != "" && !strings.HasPrefix(path, "std/") {
			o.imports = append(o.imports, path)
		}
	}
	slices.Sort(o.imports)
	o.imports = slices.Compact(o.imports)
	o.hasExportOrMain = strings.Contains(text, "\npub ") || declaresMain(text)
	return o
}

func declaresMain(text string) bool {
	before, _, ok := strings.Cut(text, "fn main(")
	return ok && strings.HasSuffix(strings.TrimSuffix(before, "async "), "\n")
}

// startsDeclaration reports whether a declaration may start after the text.
func startsDeclaration(before string) bool {
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return line == "" || strings.ContainsAny(line[len(line)-1:], " \t};") && !strings.Contains(line, "//") && strings.Count(line, `"`)%2 == 0
}

// scanModulePath returns the module path that follows white space at the start of text.
func scanModulePath(text string) string {
	rest := strings.TrimLeft(text, " \t")
	if len(rest) == len(text) {
		return ""
	}
	var path []byte
	for i := 0; i < len(rest); i++ {
		switch b := rest[i]; {
		case b == '/' && (len(path) == 0 || strings.HasPrefix(rest[i+1:], "/")):
			return string(path)
		case b == ' ' || b == '\t':
			after := strings.TrimLeft(rest[i:], " \t")
			if path[len(path)-1] != '/' && !strings.HasPrefix(after, "/") {
				return string(path)
			}
			i = len(rest) - len(after) - 1
		case b >= 0x80 || 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || strings.IndexByte("_-/@", b) >= 0:
			path = append(path, b)
		default:
			return string(path)
		}
	}
	return string(path)
}
