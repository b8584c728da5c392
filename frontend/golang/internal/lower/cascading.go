package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/surelint/surelint/frontend/golang/internal/parse"
	"github.com/surelint/surelint/frontend/ir"
)

// LoadStatus records the parse, read and import failures that can cause
// spurious type errors in a package.
type LoadStatus struct {
	// Unparsed holds the identifiers of declarations that did not parse, here or
	// in an import.
	Unparsed []*ir.IdentifierSet
	// HasUnreadableFile is set when a file could not be read, here or in an
	// import.
	HasUnreadableFile bool
	// FailedImports maps each import that did not load to whether this package
	// reports it.
	FailedImports map[string]bool
}

// FilterCascadingErrors returns the errors that do not result from a syntax
// error, a failed import, a C type or an earlier error.
func FilterCascadingErrors(errs []types.Error, files []*parse.File, pkg *types.Package, info *types.Info, status LoadStatus) []types.Error {
	if len(errs) == 0 {
		return nil
	}
	filters := map[token.Pos]*errorFilter{}
	for _, file := range files {
		filters[file.Syntax.FileStart] = &errorFilter{File: file, LoadStatus: status, pkg: pkg, info: info, scopes: scopeIndex{}}
	}
	var kept []types.Error
	for _, err := range errs {
		if strings.HasPrefix(err.Msg, "\t") || mentionsInvalid(err.Msg) {
			continue
		}
		if file := err.Fset.File(err.Pos); file != nil {
			if s := filters[token.Pos(file.Base())]; s != nil && s.isCascading(decodeTypeError(err)) {
				continue
			}
		}
		kept = append(kept, err)
	}
	return kept
}

// mentionsInvalid applies go/types' own test for a cascading error, which it
// does not apply to the first error. Here that one may cascade from a C type or
// another package.
func mentionsInvalid(message string) bool {
	for rest := message; strings.Contains(rest, "invalid "); {
		quote := strings.IndexAny(rest, "\"`")
		if quote < 0 {
			quote = len(rest)
		}
		if strings.Contains(rest[:quote], "invalid type") || strings.Contains(rest[:quote], "invalid operand") {
			return true
		}
		literal, _ := strconv.QuotedPrefix(rest[quote:]) // An unmatched quote is skipped.
		rest = rest[min(quote+max(len(literal), 1), len(rest)):]
	}
	return false
}

// errorFilter identifies the cascading errors of one file.
type errorFilter struct {
	*parse.File
	LoadStatus
	pkg    *types.Package
	info   *types.Info
	scopes scopeIndex
	// unresolved holds, in order, the positions of each name that the checker skipped.
	unresolved map[string][]token.Pos
	// dependencies caches listDependencies.
	dependencies []*types.Package
}

func (s *errorFilter) isCascading(err typeError) bool {
	offset := int(err.start - s.Syntax.FileStart)
	for _, gap := range s.Gaps {
		if gap.Start <= offset && offset <= gap.End {
			return true
		}
	}
	name := getWordAt(s.Source, offset)
	switch err.code {
	case brokenImport:
		path, _ := strconv.Unquote(s.Source[offset : err.end-s.Syntax.FileStart]) // It parsed.
		report, known := s.FailedImports[path]
		return known && !report
	case unusedImport:
		return s.mayUseImport(err.start)
	case unusedVar:
		return s.hasUncheckedUse(name, err.start, s.scopes.findInnermost(s.pkg, err.start).End())
	case undeclaredName, invalidArrayLen:
		return s.mayExist(name) || s.mayBeImported(name, offset)
	case undeclaredImportedName, missingFieldOrMethod, missingLitField:
		return s.mayExist(name)
	default:
		_, method, missing := strings.Cut(err.Msg, "(missing method ")
		return missing && s.mayExist(getWordAt(method, 0)) || s.involvesUnresolvedType(err)
	}
}

func (s *errorFilter) mayExist(name string) bool {
	for _, identifiers := range s.Unparsed {
		if identifiers.Contains(name) {
			return true
		}
	}
	return s.HasUnreadableFile
}

// mayBeImported reports whether an import that failed could have bound the name.
func (s *errorFilter) mayBeImported(name string, offset int) bool {
	qualifies := strings.HasPrefix(s.Source[offset+len(name):], ".")
	for _, spec := range s.Syntax.Imports {
		path, _ := strconv.Unquote(spec.Path.Value) // It parsed.
		if _, failed := s.FailedImports[path]; failed && (spec.Name == nil && qualifies || spec.Name != nil && spec.Name.Name == ".") {
			return true
		}
	}
	return false
}

func (s *errorFilter) mayUseImport(pos token.Pos) bool {
	for _, spec := range s.Syntax.Imports {
		object := s.info.PkgNameOf(spec)
		if spec.Pos() != pos || object == nil {
			continue
		}
		for _, gap := range s.Gaps {
			for word := range ir.WordsOf(s.Source[gap.Start:gap.End]) {
				if word == object.Name() || object.Name() == "." {
					return true
				}
			}
		}
		return s.hasUncheckedUse(object.Name()+".", pos, s.Syntax.FileEnd)
	}
	return false
}

// hasUncheckedUse reports whether name, or a qualifier if it ends in a dot,
// occurs between start and end in code that go/types did not resolve.
func (s *errorFilter) hasUncheckedUse(name string, start, end token.Pos) bool {
	if s.unresolved == nil {
		s.unresolved = map[string][]token.Pos{}
		record := func(id *ast.Ident, suffix string) {
			if _, declares := s.info.Defs[id]; !declares && s.info.Uses[id] == nil {
				s.unresolved[id.Name+suffix] = append(s.unresolved[id.Name+suffix], id.Pos())
			}
		}
		ast.PreorderStack(s.Syntax, nil, func(n ast.Node, stack []ast.Node) bool {
			id, ok := n.(*ast.Ident)
			if !ok {
				return true
			}
			switch parent := stack[len(stack)-1].(type) {
			case *ast.SelectorExpr:
				if parent.Sel == id {
					return false
				}
				record(id, ".")
			case *ast.KeyValueExpr:
				if parent.Key == id {
					return false
				}
			}
			record(id, "")
			return false
		})
	}
	uses := s.unresolved[name]
	next, _ := slices.BinarySearch(uses, start)
	return next < len(uses) && uses[next] < end
}

func getWordAt(text string, offset int) string {
	for word := range ir.WordsOf(text[offset:]) {
		if strings.HasPrefix(text[offset:], word) {
			return word
		}
		break
	}
	return ""
}

// findUndefinedNames returns where the errors found no object for a name.
func findUndefinedNames(errs []types.Error) map[token.Pos]bool {
	undefined := map[token.Pos]bool{}
	for _, err := range errs {
		if code := decodeTypeError(err).code; code == undeclaredName || code == undeclaredImportedName {
			undefined[err.Pos] = true
		}
	}
	return undefined
}
