// Package parse parses Go files that may have syntax errors.
//
// After an error, go/parser often misreads the rest of the file and produces
// spurious errors and declarations. So a file that fails is split into its
// top-level declarations, each is parsed alone, and those that fail are
// replaced by spaces before the file is parsed again. The tree is then valid
// and every position is preserved. The cost is that nothing else is reported in
// a declaration with a syntax error.
package parse

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
)

// File is a parsed file.
type File struct {
	Syntax *ast.File
	// Source is the text as saved.
	Source string
	// Gaps are the parts that did not parse, in order.
	Gaps []Gap
	// Unreadable is the error from reading the file, if any.
	Unreadable error
}

// Gap is source that is missing from the tree. Its bounds are byte offsets.
type Gap struct {
	Start, End int
	// Body is set when only the inside of a function is missing.
	Body   bool
	Errors []Error
}

// Error is a syntax error at the byte offsets [Start, End).
type Error struct {
	Start, End int
	Message    string
}

// Source parses text. If its package clause is broken, the tree is given pkgName.
func Source(fset *token.FileSet, path, text, pkgName string, mode parser.Mode) *File {
	file := &File{Source: text}
	var err error
	file.Syntax, err = parser.ParseFile(fset, path, text, mode)
	if err == nil {
		return file
	}
	fset.RemoveFile(fset.File(file.Syntax.FileStart))

	var recovered string
	recovered, file.Gaps = Recover(text)
	file.Syntax, err = parser.ParseFile(fset, path, recovered, mode)
	if err != nil {
		// No declaration can be recovered, as when the package clause has the
		// error.
		if len(file.Gaps) == 0 {
			file.Gaps = []Gap{{Errors: []Error{findFirstError(recovered, err, 0)}}}
		}
		whole := Gap{End: len(text)}
		for _, gap := range file.Gaps {
			whole.Errors = append(whole.Errors, gap.Errors...)
		}
		file.Gaps = []Gap{whole}
		start := file.Syntax.FileStart
		name := &ast.Ident{NamePos: start, Name: pkgName}
		file.Syntax = &ast.File{Package: start, Name: name, FileStart: start, FileEnd: file.Syntax.FileEnd}
	}
	return file
}

// UnparsedText returns the text of the declarations that are missing from the tree.
func UnparsedText(text string, gaps []Gap) string {
	var unparsed strings.Builder
	for _, gap := range gaps {
		for line := range strings.Lines(text[gap.Start:gap.End] + "\n") {
			// An unindented line in a body may be a malformed declaration.
			if !gap.Body || strings.IndexByte("\t\r\n", line[0]) < 0 && strings.TrimSpace(line) != "}" {
				unparsed.WriteString(line)
			}
		}
	}
	return unparsed.String()
}
