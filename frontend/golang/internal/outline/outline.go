// Package outline reduces a package to the declarations that importers can see.
//
// An outline is Go source with no bodies, comments, formatting or unreachable
// unexported declarations, and with only the imports that the rest needs. It is
// a small part of the package, so go/types checks it quickly and many
// dependencies are never read. Its text is also the package's API: it changes
// only when importers are affected. The cost is that an imported object's
// position has the right file but not the right line, unless
// [Package.KeepsPositions] is set.
package outline

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/surelint/surelint/frontend/golang/internal/parse"
	"github.com/surelint/surelint/frontend/golang/internal/sets"
)

// Outline is the part of a package that importers need.
type Outline struct {
	// Files omits the files in which no declaration is kept.
	Files []File
	// Imports are the paths that Files import, sorted.
	Imports []string
	// UnparsedText is the text of declarations that did not parse.
	UnparsedText string
	// Sources is parallel to Files. It is set only with [Package.KeepsAll].
	Sources []Source
}

// Source describes what an outline file omits of the original.
type Source struct {
	// Functions has the range of each function that the outline file declares, in order.
	Functions []Range
	// Imports maps the name of each import, used by the outline or not, to its path.
	Imports map[string]string
}

// Range is the bytes [Start, End) of a file.
type Range struct{ Start, End int }

// File is a file's path and text. In an outline the path is only the base name.
type File struct{ Path, Text string }

// Package is the input of [Build].
type Package struct {
	Name  string
	Files []File
	// ImportName returns the name of an imported package, or "" if it is unknown.
	ImportName func(path string) string
	// KeepsSetMembers keeps unexported types and constants, which may be members
	// of a closed set.
	KeepsSetMembers bool
	// KeepsAll keeps every declaration that a function body could refer to.
	KeepsAll bool
	// KeepsPositions puts a line directive before each name. The text then changes
	// whenever a declaration moves.
	KeepsPositions bool
}

type scannedFile struct {
	path, text string
	decls      []declaration
	directives map[string]string
}

var buffers = sync.Pool{New: func() any { return new([]lexeme) }}

// Build returns a package's outline.
func Build(pkg Package) *Outline {
	outline := new(Outline)
	buffer := buffers.Get().(*[]lexeme)
	defer func() {
		clear(*buffer)
		*buffer = (*buffer)[:0]
		buffers.Put(buffer)
	}()
	read := func(text string) (decls []declaration, ok, mayBeMisnested bool) {
		start := len(*buffer)
		*buffer, ok, mayBeMisnested = scan(*buffer, text)
		if ok {
			decls, ok = splitDeclarations((*buffer)[start:])
		} else {
			*buffer = (*buffer)[:start]
		}
		return decls, ok, mayBeMisnested
	}

	files := make([]scannedFile, len(pkg.Files))
	for i, file := range pkg.Files {
		text := file.Text
		decls, ok, mayBeMisnested := read(text)
		if !ok || mayBeMisnested {
			recovered, gaps := parse.Recover(text)
			decls, ok, _ = read(recovered)
			if ok {
				outline.UnparsedText += parse.UnparsedText(text, gaps)
			} else {
				outline.UnparsedText += text + "\n"
			}
			text = recovered
		}
		files[i] = scannedFile{file.Path, text, decls, findDirectives(text)}
	}
	if pkg.KeepsAll {
		keepNamed(files)
	} else {
		keepReachable(files, pkg.KeepsSetMembers)
	}
	for _, file := range files {
		outline.write(file, pkg)
	}
	slices.Sort(outline.Imports)
	outline.Imports = slices.Compact(outline.Imports)
	return outline
}

// findDirectives returns the directives about closed sets, by type name.
func findDirectives(text string) map[string]string {
	if !strings.Contains(text, sets.SumDirective) && !strings.Contains(text, sets.OpenDirective) {
		return nil
	}
	directives := map[string]string{}
	for _, decl := range parse.Source(token.NewFileSet(), "", text, "p", parser.ParseComments|parser.SkipObjectResolution).Syntax.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.TYPE {
			for _, spec := range decl.Specs {
				spec := spec.(*ast.TypeSpec)
				directives[spec.Name.Name] = sets.FindDirective(decl, spec)
			}
		}
	}
	return directives
}

// keepNamed marks the declarations that can be referred to.
func keepNamed(files []scannedFile) {
	for _, file := range files {
		for i := range file.decls {
			decl := &file.decls[i]
			isUnnamed := len(decl.names) == 1 && (decl.names[0] == "_" || decl.names[0] == "init")
			decl.kept = decl.keyword != "import" && !isUnnamed
		}
	}
}

// keepReachable marks the exported declarations and all that they refer to. It
// matches by name alone, which can only keep too much. A type keeps all of its
// methods.
func keepReachable(files []scannedFile, keepSets bool) {
	var queue []*declaration
	keep := func(decl *declaration) {
		if !decl.kept {
			decl.kept, queue = true, append(queue, decl)
		}
	}
	waiting := map[string][]*declaration{}
	for _, file := range files {
		for i := range file.decls {
			switch decl := &file.decls[i]; {
			case decl.keyword == "import":
			case slices.ContainsFunc(decl.names, token.IsExported) || token.IsExported(decl.receiver),
				keepSets && (decl.keyword == "type" || decl.keyword == "const"):
				keep(decl)
			case decl.receiver != "":
				waiting[decl.receiver] = append(waiting[decl.receiver], decl)
			default:
				for _, name := range decl.names {
					waiting[name] = append(waiting[name], decl)
				}
			}
		}
	}
	delete(waiting, "_")
	delete(waiting, "init")
	for i := 0; i < len(queue) && len(waiting) > 0; i++ {
		lexemes := queue[i].lexemes
		for j, l := range lexemes {
			if !l.isName() || 'A' <= l.text[0] && l.text[0] <= 'Z' || isDeclaringName(lexemes, j, queue[i].keyword) {
				continue
			}
			if decls, ok := waiting[l.text]; ok {
				delete(waiting, l.text)
				for _, decl := range decls {
					keep(decl)
				}
			}
		}
	}
}

// isDeclaringName reports whether the name at i cannot refer to a package-level
// declaration: it is a method's name, or a field's or parameter's before its
// type.
func isDeclaringName(lexemes []lexeme, i int, keyword string) bool {
	if i == 0 || i+1 == len(lexemes) {
		return false
	}
	return lexemes[i+1].isName() || keyword == "func" && lexemes[i-1].text == ")" && lexemes[i+1].text == "("
}

func (o *Outline) write(file scannedFile, pkg Package) {
	var body []byte
	lines := lineCounter{text: file.text}
	source := Source{Imports: map[string]string{}}
	qualifiers := map[string]bool{}
	for _, decl := range file.decls {
		if !decl.kept {
			continue
		}
		if decl.keyword == "type" && len(decl.names) > 0 && file.directives[decl.names[0]] != "" {
			body = append(append(body, file.directives[decl.names[0]]...), '\n')
		}
		if pkg.KeepsAll && decl.keyword == "func" {
			source.Functions = append(source.Functions, decl.source)
		}
		body = append(append(body, decl.keyword...), ' ')
		for i, l := range decl.lexemes {
			if i > 0 && l.text == "." && decl.lexemes[i-1].isName() {
				qualifiers[decl.lexemes[i-1].text] = true
			}
			if i > 0 && l.spaced && needsSpace(decl.lexemes[i-1].text, l.text) {
				body = append(body, ' ')
			}
			if pkg.KeepsPositions && l.isName() {
				body = lines.appendDirective(body, int(l.end)-len(l.text))
			}
			body = append(body, l.text...)
		}
		body = append(body, '\n')
	}
	if body == nil {
		return
	}

	head := []byte("package " + pkg.Name + "\n")
	for _, decl := range file.decls {
		if decl.keyword != "import" {
			continue
		}
		literal := decl.lexemes[len(decl.lexemes)-1].text
		path, err := strconv.Unquote(literal)
		name, alias := pkg.ImportName(path), ""
		if len(decl.lexemes) > 1 {
			name, alias = decl.lexemes[0].text, decl.lexemes[0].text
		}
		if pkg.KeepsAll {
			source.Imports[name] = path
		}
		if err != nil {
			o.UnparsedText += literal + "\n"
		} else if qualifiers[name] || name == "." || path == "C" && qualifiers["C"] {
			head = append(head, "import "+alias+literal+"\n"...)
			// Callers cache the paths, and a substring would retain the whole file.
			o.Imports = append(o.Imports, strings.Clone(path))
		}
	}
	o.Files = append(o.Files, File{filepath.Base(file.path), string(head) + string(body)})
	if pkg.KeepsAll {
		o.Sources = append(o.Sources, source)
	}
}

// needsSpace reports whether two adjacent lexemes could be read as one.
func needsSpace(left, right string) bool {
	const separators = "()[]{},;"
	return strings.IndexByte(separators, left[0]) < 0 && strings.IndexByte(separators, right[0]) < 0
}
