package syntax

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
)

func readSamples(t testing.TB) []string {
	paths, err := filepath.Glob("testdata/*.glyph")
	if err != nil || len(paths) == 0 {
		t.Fatal("no sample programs")
	}
	var sources []string
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, string(source))
	}
	return sources
}

func parse(source string) Tree { return Parse(source, Full, release.NewRange(""), new(Arena)) }

// formatTree formats n as Kind:name(children), omitting children with the roles
// in without.
func formatTree(n *ir.Node, without ...ir.Role) string {
	text := n.Kind.String()
	if n.Name != "" {
		text += ":" + n.Name
	}
	if n.Has(ir.Garbled) {
		text += "!"
	}
	var children []string
	for child := n.First; child != nil && n.Kind != ir.Bad; child = child.Next {
		if !slices.Contains(without, child.Role) {
			children = append(children, formatTree(child, without...))
		}
	}
	if children == nil {
		return text
	}
	return text + "(" + strings.Join(children, " ") + ")"
}

// formatFaults formats each fault as line:kind, followed by @release if Since
// is set.
func formatFaults(source string, tree Tree) string {
	var lines []string
	for _, fault := range tree.Faults {
		line := fmt.Sprintf("%d:%s", 1+strings.Count(source[:fault.Span.Start], "\n"), fault.Kind.Name)
		if fault.Since != "" {
			line += "@" + fault.Since
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, ", ")
}

// checkInvariants parses source and checks the invariants that the rest of the
// frontend relies on.
func checkInvariants(t testing.TB, source string) Tree {
	t.Helper()
	tree := checkTreeInvariants(t, source)
	checkModesAgree(t, source, tree)
	return tree
}

// checkTreeInvariants checks the invariants that hold for every input.
func checkTreeInvariants(t testing.TB, source string) Tree {
	t.Helper()
	tree := parse(source)
	if tree.LimitError != nil {
		return tree
	}
	fileSpan := span(0, len(source))
	tree.Root.Walk(func(n *ir.Node) bool {
		if n.Span.Start > n.Span.End || !fileSpan.Contains(n.NameSpan) || n.Parent != nil && !n.Parent.Span.Contains(n.Span) {
			t.Fatalf("%v at %v is not inside its parent in\n%s", n.Kind, n.Span, source)
		}
		if n.Has(ir.Broken) && len(tree.Faults) == 0 {
			t.Fatalf("%v at %v is broken with no fault in\n%s", n.Kind, n.Span, source)
		}
		return true
	})
	hasUnconditionalFault := false
	for _, fault := range tree.Faults {
		hasUnconditionalFault = hasUnconditionalFault || fault.Since == ""
		if fault.Span.Start > fault.Span.End || !fileSpan.Contains(fault.Span) {
			t.Fatalf("%s at %v is outside\n%s", fault.Kind.Name, fault.Span, source)
		}
	}
	if tree.Root.Has(ir.Broken) && !hasUnconditionalFault {
		t.Fatalf("text went unchecked with no fault that every release reports in\n%s", source)
	}
	for i := 1; i < len(tree.Comments); i++ {
		if tree.Comments[i].Start < tree.Comments[i-1].End {
			t.Fatalf("comments are out of order in\n%s", source)
		}
	}
	return tree
}

func checkModesAgree(t testing.TB, source string, tree Tree) {
	t.Helper()
	if tree.LimitError != nil {
		return
	}
	if full, declarationsOnly := formatDeclarations(tree), formatDeclarations(Parse(source, Declarations, release.NewRange(""), new(Arena))); full != declarationsOnly {
		t.Fatalf("after %s the declarations are\n%s\nbut without bodies\n%s\nin\n%s", formatFaults(source, tree), full, declarationsOnly, source)
	}
}

func formatDeclarations(tree Tree) string {
	text := fmt.Sprint(tree.Root.Has(ir.Garbled))
	for decl := range tree.Root.Children(ir.Decl) {
		if decl.Kind != ir.Bad {
			text += "\n" + formatTree(decl, ir.Body, ir.Note)
		}
	}
	return text
}
