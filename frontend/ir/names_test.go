package ir

import (
	"go/ast"
	"go/parser"
	"go/token"
	"testing"
)

func TestEveryKindRoleAndFlagHasItsOwnName(t *testing.T) {
	declared := countConstants(t, "kind.go")
	assertUnique := func(what string, i int, name string, seen map[string]bool) {
		if name == "" || seen[name] {
			t.Errorf("%s %d needs a name of its own in names.go; it has %q", what, i, name)
		}
		seen[name] = true
	}
	kinds, roles, flags := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for kind := range kindCount {
		assertUnique("kind", int(kind), kind.String(), kinds)
	}
	if len(roleNames) != declared["Role"] || len(flagNames) != declared["Flags"] {
		t.Fatalf("names.go has %d of %d roles and %d of %d flags", len(roleNames), declared["Role"], len(flagNames), declared["Flags"])
	}
	for role := 1; role < declared["Role"]; role++ {
		assertUnique("role", role, Role(role).String(), roles)
	}
	for bit := range declared["Flags"] {
		assertUnique("flag", bit, append(Flags(1<<bit).Names(), "")[0], flags)
	}
}

// countConstants returns the length of each iota group, by its type.
func countConstants(t *testing.T, path string) map[string]int {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	counts := map[string]int{}
	for _, decl := range file.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.CONST {
			if name, ok := group.Specs[0].(*ast.ValueSpec).Type.(*ast.Ident); ok {
				counts[name.Name] += len(group.Specs)
			}
		}
	}
	return counts
}
