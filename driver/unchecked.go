package driver

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/surelint/surelint/driver/internal/unitcheck"
	"github.com/surelint/surelint/internal/source"
)

// uncheckedFiles are the project's Go files that no platform of the run builds.
// They are parsed on demand, because only a stale suppression needs them.
type uncheckedFiles struct {
	snapshot *source.Snapshot
	// listByPackage returns their paths by import path.
	listByPackage func() map[string][]string
	declarations  map[string]*fileDeclarations
}

func newUncheckedFiles(results platformResults, snapshot *source.Snapshot) *uncheckedFiles {
	return &uncheckedFiles{snapshot, sync.OnceValue(results.listUncheckedByPackage), map[string]*fileDeclarations{}}
}

func (results platformResults) listUncheckedByPackage() map[string][]string {
	isBuilt, byPackage := map[string]bool{}, map[string][]string{}
	for _, result := range results {
		for _, target := range result.planned.Targets {
			if !target.InProject {
				continue
			}
			for _, file := range target.Files {
				isBuilt[file] = true
			}
			byPackage[target.Path] = append(byPackage[target.Path], target.IgnoredFiles...)
		}
	}
	for path, files := range byPackage {
		slices.Sort(files)
		byPackage[path] = slices.DeleteFunc(slices.Compact(files), func(file string) bool { return isBuilt[file] })
	}
	return byPackage
}

// mayNeedSuppression reports whether the suppressed code, in the file at path,
// may have a finding in a build that includes an unchecked file.
func (u *uncheckedFiles) mayNeedSuppression(path string, finding *unitcheck.Finding) bool {
	stale := finding.StaleSuppression
	for _, other := range u.listByPackage()[finding.Unit] {
		// Whether a declaration is used depends on every file of its package.
		if slices.Contains(stale.Codes, unitcheck.UnusedDeclarationCode) && u.canBuildTogether(path, other) {
			return true
		}
	}
	for _, reference := range stale.References {
		for _, other := range u.listByPackage()[reference.Package] {
			if u.parse(other).affectedNames[reference.Name] && u.canBuildTogether(path, other) {
				return true
			}
		}
	}
	return false
}

// canBuildTogether is false if no build can contain both files.
func (u *uncheckedFiles) canBuildTogether(path, other string) bool {
	first, second := u.parse(path), u.parse(other)
	if filepath.Dir(path) != filepath.Dir(other) {
		return second.packageName != "main" && !strings.HasSuffix(other, "_test.go")
	}
	if first.packageName != second.packageName {
		return first.packageName == second.packageName+"_test"
	}
	return !slices.ContainsFunc(first.packageLevelNames, func(name string) bool { return slices.Contains(second.packageLevelNames, name) })
}

// fileDeclarations summarizes what one Go file declares.
type fileDeclarations struct {
	packageName       string
	packageLevelNames []string
	// affectedNames also has the fields, the methods, and the types that gain a method or a constant.
	affectedNames map[string]bool
}

func (u *uncheckedFiles) parse(path string) *fileDeclarations {
	if known := u.declarations[path]; known != nil {
		return known
	}
	// A file that does not parse is in no build, so its errors do not matter.
	text, _ := u.snapshot.Read(path)
	syntax, _ := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
	file := &fileDeclarations{packageName: syntax.Name.Name, affectedNames: map[string]bool{}}
	ast.Inspect(syntax, file.visit)
	u.declarations[path] = file
	return file
}

func (f *fileDeclarations) visit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if node.Recv == nil {
			f.declare(node.Name)
		} else if len(node.Recv.List) > 0 {
			f.addIdentifiers(node.Name)
			f.addIdentifiers(node.Recv.List[0].Type)
		}
		return false
	case *ast.GenDecl:
		if node.Tok == token.CONST {
			f.addIdentifiers(node)
		}
	case *ast.ValueSpec:
		for _, name := range node.Names {
			f.declare(name)
		}
		return false
	case *ast.TypeSpec:
		f.declare(node.Name)
	case *ast.Field:
		for _, name := range node.Names {
			f.addIdentifiers(name)
		}
	}
	return true
}

func (f *fileDeclarations) declare(name *ast.Ident) {
	if name.Name != "_" && name.Name != "init" {
		f.packageLevelNames, f.affectedNames[name.Name] = append(f.packageLevelNames, name.Name), true
	}
}

func (f *fileDeclarations) addIdentifiers(root ast.Node) {
	for node := range ast.Preorder(root) {
		if name, ok := node.(*ast.Ident); ok {
			f.affectedNames[name.Name] = true
		}
	}
}
