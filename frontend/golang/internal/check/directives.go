package check

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/golang/internal/parse"
)

// validateDirectives reports the //go:linkname and //go:embed directives that the compiler rejects.
func validateDirectives(file *parse.File, pkg *types.Package, report func(ast.Node, string)) {
	if len(file.Gaps) > 0 {
		return // An import may be missing from the tree.
	}
	// cgo adds an import of unsafe.
	importsUnsafe := slices.ContainsFunc(file.Syntax.Imports, func(spec *ast.ImportSpec) bool {
		path := strings.Trim(spec.Path.Value, "\"`")
		return path == "unsafe" || path == "C"
	})
	for _, group := range file.Syntax.Comments {
		if comment := findDirective(group, "//go:linkname "); comment != nil && !importsUnsafe {
			report(comment, `//go:linkname is only allowed in a file that imports "unsafe"`)
		}
	}
	for _, decl := range file.Syntax.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok != token.VAR {
			continue
		}
		for _, spec := range group.Specs {
			spec := spec.(*ast.ValueSpec)
			if findDirective(cmp.Or(spec.Doc, group.Doc), "//go:embed ") == nil {
				continue
			}
			if variable := pkg.Scope().Lookup(spec.Names[0].Name); variable != nil && !isEmbeddable(variable.Type()) {
				report(spec.Names[0], "a //go:embed variable must be a string, a []byte or an embed.FS")
			}
		}
	}
}

// findDirective returns the first comment with the prefix, or nil. group may be nil.
func findDirective(group *ast.CommentGroup, prefix string) *ast.Comment {
	if group == nil {
		return nil
	}
	for _, comment := range group.List {
		if strings.HasPrefix(comment.Text, prefix) {
			return comment
		}
	}
	return nil
}

// isEmbeddable is also true for an invalid type, which has an error of its own.
func isEmbeddable(t types.Type) bool {
	switch underlying := t.Underlying().(type) {
	case *types.Basic:
		return underlying.Kind() == types.String || underlying.Kind() == types.Invalid
	case *types.Slice:
		element, ok := underlying.Elem().Underlying().(*types.Basic)
		return ok && (element.Kind() == types.Byte || element.Kind() == types.Invalid)
	}
	return types.Unalias(t).String() == "embed.FS"
}
