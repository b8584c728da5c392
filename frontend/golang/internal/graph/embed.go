package graph

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/surelint/surelint/frontend/golang/internal/parse"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// embedDirective is one //go:embed line.
type embedDirective struct {
	Line     int
	Patterns []string
	// SingleFile is set when the variable is a string or a []byte.
	SingleFile bool
	// Error is the reason that the compiler rejects the directive, or "".
	Error string
}

func parseEmbedDirectives(text string, importsEmbed bool) []embedDirective {
	if !strings.Contains(text, "//go:embed") {
		return nil
	}
	fset := token.NewFileSet()
	parsed := parse.Source(fset, "", text, "p", parser.ParseComments|parser.SkipObjectResolution)
	var directives []embedDirective
	for _, group := range parsed.Syntax.Comments {
		for _, comment := range group.List {
			directive, ok := ast.ParseDirective(comment.Slash, comment.Text)
			if !ok || directive.Tool != "go" || directive.Name != "embed" {
				continue
			}
			embed := embedDirective{Line: fset.PositionFor(comment.Slash, false).Line}
			args, err := directive.ParseArgs()
			for _, arg := range args {
				embed.Patterns = append(embed.Patterns, strings.Clone(arg.Arg))
			}
			switch spec := findVariableAfter(parsed.Syntax, comment.Slash); {
			case err != nil || len(args) == 0:
				embed.Error = "expected one or more patterns, each bare or a Go string literal"
			case len(parsed.Gaps) > 0: // The import or the variable may be missing from the tree.
			case !importsEmbed:
				embed.Error = `the file must import "embed"`
			case spec == nil || len(spec.Names) > 1 || len(spec.Values) > 0:
				embed.Error = "the directive must precede one package-level variable without an initializer"
			default:
				embed.SingleFile = slices.Contains([]string{"string", "[]byte"}, types.ExprString(spec.Type))
			}
			directives = append(directives, embed)
		}
	}
	return directives
}

// findVariableAfter returns the package-level variable declared directly after pos, or nil.
func findVariableAfter(syntax *ast.File, pos token.Pos) *ast.ValueSpec {
	index := slices.IndexFunc(syntax.Decls, func(decl ast.Decl) bool { return decl.End() > pos })
	if index < 0 {
		return nil
	}
	decl, ok := syntax.Decls[index].(*ast.GenDecl)
	if !ok || decl.Tok != token.VAR || pos < decl.Lparen {
		return nil
	}
	index = slices.IndexFunc(decl.Specs, func(spec ast.Spec) bool { return spec.End() > pos })
	if index < 0 || decl.Specs[index].Pos() < pos {
		return nil
	}
	return decl.Specs[index].(*ast.ValueSpec)
}

// checkEmbeds returns the errors of the files' directives, and the embedded
// files relative to dir. It reads the disk on every plan, so it is never stale.
func (r *resolver) checkEmbeds(dir string, files []file) (loadErrors []plan.LoadError, embedded []string) {
	for _, file := range files {
		for _, directive := range file.Embeds {
			names, err := r.resolveEmbed(dir, directive)
			if err != nil {
				loadErrors = append(loadErrors, plan.LoadError{Path: file.contentPath, Line: directive.Line, Message: "invalid go:embed: " + err.Error()})
			}
			embedded = append(embedded, names...)
		}
	}
	return loadErrors, embedded
}

func (r *resolver) resolveEmbed(dir string, directive embedDirective) ([]string, error) {
	if directive.Error != "" {
		return nil, errors.New(directive.Error)
	}
	var names []string
	for _, pattern := range directive.Patterns {
		matches, err := r.matchEmbedPattern(dir, pattern)
		if err != nil {
			return nil, fmt.Errorf("pattern %s: %w", pattern, err)
		}
		names = append(names, matches...)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	if directive.SingleFile && len(names) > 1 {
		return nil, fmt.Errorf("%d files match, but a string or []byte holds one; use embed.FS", len(names))
	}
	return names, nil
}

func (r *resolver) matchEmbedPattern(dir, pattern string) ([]string, error) {
	glob, includeHidden := strings.CutPrefix(pattern, "all:")
	fsys := os.DirFS(dir)
	matches, err := fs.Glob(fsys, glob)
	if err != nil || glob == "." || !fs.ValidPath(glob) {
		return nil, errors.New("invalid pattern syntax")
	}
	added := r.matchOverlayFiles(dir, glob)
	var names []string
	for _, match := range matches {
		found, err := listEmbeddedFiles(fsys, match, includeHidden)
		if err == nil && len(found)+len(added) == 0 {
			err = fmt.Errorf("cannot embed directory %s: contains no embeddable files", match)
		}
		if err != nil {
			return nil, err
		}
		names = append(names, found...)
	}
	names = slices.DeleteFunc(append(names, added...), func(name string) bool {
		replacement, replaced := r.listing.Toolchain.Replacements[filepath.Join(dir, name)]
		return replaced && replacement == ""
	})
	if len(names) == 0 {
		return nil, errors.New("no matching files found")
	}
	return names, nil
}

// matchOverlayFiles returns the files of GOFLAGS' -overlay that glob or a directory that it matches holds.
func (r *resolver) matchOverlayFiles(dir, glob string) []string {
	var names []string
	for replaced := range r.listing.Toolchain.Replacements {
		if replaced == dir || !source.Within(dir, replaced) {
			continue
		}
		name := filepath.ToSlash(replaced[len(dir)+1:])
		for prefix := name; prefix != "."; prefix = path.Dir(prefix) {
			if matches, _ := path.Match(glob, prefix); matches { // The glob is valid.
				names = append(names, name)
			}
		}
	}
	return names
}

// listEmbeddedFiles expands one match of a pattern to the files that a module archive would hold.
func listEmbeddedFiles(fsys fs.FS, match string, includeHidden bool) ([]string, error) {
	isModuleRoot := func(dir string) bool {
		_, err := fs.Stat(fsys, path.Join(dir, "go.mod"))
		return err == nil
	}
	for name := match; name != "."; name = path.Dir(name) {
		info, err := fs.Lstat(fsys, name)
		if err == nil && name == match && info.Mode()&fs.ModeSymlink != 0 && strings.Contains(os.Getenv("GODEBUG"), "embedfollowsymlinks=1") {
			info, err = fs.Stat(fsys, name)
		}
		switch {
		case err != nil:
			return nil, err
		case !info.IsDir() && !info.Mode().IsRegular():
			return nil, fmt.Errorf("cannot embed irregular file %s", name)
		case info.IsDir() && isModuleRoot(name):
			return nil, fmt.Errorf("cannot embed %s: in different module", match)
		case !isEmbeddableName(path.Base(name)):
			return nil, fmt.Errorf("cannot embed %s: invalid name %s", match, path.Base(name))
		}
	}
	var names []string
	err := fs.WalkDir(fsys, match, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := strings.IndexAny(entry.Name(), "._") == 0
		excluded := name != match && (hidden && !includeHidden || !isEmbeddableName(entry.Name()))
		switch {
		case entry.IsDir() && (excluded || isModuleRoot(name)):
			return fs.SkipDir
		case excluded && !hidden:
			return fmt.Errorf("cannot embed file %s: invalid name %s", name, entry.Name())
		case !excluded && entry.Type().IsRegular():
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

func isEmbeddableName(name string) bool {
	return module.CheckFilePath(name) == nil && !slices.Contains([]string{".bzr", ".git", ".hg", ".svn"}, name)
}
