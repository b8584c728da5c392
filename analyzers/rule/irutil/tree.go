// Package irutil provides queries on nodes and types, and edit and message
// helpers, for rules.
//
// Queries follow parent links on each call and cache nothing, so a rule should
// apply its cheaper filters first.
package irutil

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
)

// Report records a finding about n, over its span unless the finding has one.
// It drops the finding if a syntax error may have affected n or its position.
func Report(pass *rule.Pass, n *ir.Node, finding rule.Finding) {
	if !isWellFormed(n) {
		return
	}
	if finding.Span == (ir.Span{}) {
		finding.Span = n.Span
	}
	pass.Report(finding)
}

// isWellFormed ignores syntax errors in the other statements of an enclosing
// block and the other arms of an enclosing match, because the parser recovers
// at those.
func isWellFormed(n *ir.Node) bool {
	for at := n; at.Kind != ir.Root; at = at.Parent {
		if at.Kind == ir.Bad || at.Has(ir.Garbled) && at.Kind != ir.Block {
			return false
		}
	}
	return !n.Has(ir.Broken)
}

// IncludeParens returns n with any parentheses around it, so that its Role and Parent
// say how its value is used.
func IncludeParens(n *ir.Node) *ir.Node {
	for n.Parent.Is(ir.Paren) {
		n = n.Parent
	}
	return n
}

// FindEnclosingFunction returns the innermost Func or Lambda whose body runs n. It is nil
// at the top level and directly inside an annotation.
func FindEnclosingFunction(n *ir.Node) *ir.Node {
	if at := n.Enclosing(ir.Func, ir.Lambda, ir.Annotation); !at.Is(ir.Annotation) {
		return at
	}
	return nil
}

// IsLastStatement reports whether a statement is the last of its block.
func IsLastStatement(statement *ir.Node) bool { return statement.Next == nil }

// IsAssignmentTarget reports whether n is a name, or a field or element reached from one
// without `?.`: what `mut` can write to.
func IsAssignmentTarget(n *ir.Node) bool {
	for n = n.Unparen(); (n.Is(ir.Member) || n.Is(ir.Index)) && !n.Has(ir.Optional); {
		n = n.Child(ir.Operand).Unparen()
	}
	return n.Is(ir.Ident)
}

// NextInChain returns the Member, Index or Call that continues a chain from n, or nil.
func NextInChain(n *ir.Node) *ir.Node {
	switch {
	case n.Role == ir.Operand && (n.Parent.Kind == ir.Member || n.Parent.Kind == ir.Index),
		n.Role == ir.Callee && n.Parent.Kind == ir.Call:
		return n.Parent
	}
	return nil
}

// PreviousInChain is the inverse of [NextInChain]: what the Member, Index or Call n continues, or nil.
func PreviousInChain(n *ir.Node) *ir.Node {
	switch {
	case n.Is(ir.Member), n.Is(ir.Index):
		return n.Child(ir.Operand)
	case n.Is(ir.Call):
		return n.Child(ir.Callee)
	}
	return nil
}

// Contains reports whether n has a descendant of the kind, outside the bodies
// of lambdas. n itself counts.
func Contains(n *ir.Node, kind ir.Kind) bool {
	found := false
	n.Walk(func(at *ir.Node) bool {
		found = found || at.Kind == kind
		return !found && at.Kind != ir.Lambda
	})
	return found
}

// IsStatementLevelMatch reports whether a match is the whole value of a statement or of an
// arm. Any other match compiles to a closure, which its arms cannot leave.
// From Glyph 0.1.239 it may also be the operand of a `?` that is such a value.
func IsStatementLevelMatch(unit *ir.Unit, match *ir.Node) bool {
	at := IncludeParens(match)
	if at.Parent.Kind == ir.Try && release.NewRange(unit.Version).AnyHas("0.1.239") {
		at = IncludeParens(at.Parent)
	}
	switch at.Parent.Kind {
	case ir.Let, ir.Return, ir.ExprStmt, ir.Arm, ir.Block, ir.Annotation:
		return true
	default:
		return at.Parent.Kind == ir.Assign && at.Role == ir.Value
	}
}

// FindRejectedBraces maps the end of each statement that is followed by `{` on
// its line, as in `Name { ... }`, to the syntax error at that brace.
func FindRejectedBraces(pass *rule.Pass) map[ir.Pos]rule.Overlap {
	braces := map[ir.Pos]rule.Overlap{}
	for fault := range pass.FaultsOf(ir.SharedLine) {
		if fault.Node != nil && fault.Name == "{" {
			braces[fault.Node.Span.End] = rule.NewOverlap(fault.Span, "E0013")
		}
	}
	return braces
}

// FindCycles yields each cycle that is reachable from nodes through next, once.
func FindCycles(nodes []*ir.Node, next func(*ir.Node) *ir.Node) iter.Seq[[]*ir.Node] {
	return func(yield func([]*ir.Node) bool) {
		visited := map[*ir.Node]bool{}
		for _, at := range nodes {
			if next(at) == nil {
				continue
			}
			var walk []*ir.Node
			for ; at != nil && !visited[at]; at = next(at) {
				visited[at], walk = true, append(walk, at)
			}
			if entry := slices.Index(walk, at); entry >= 0 && !yield(walk[entry:]) {
				return
			}
		}
	}
}

// maxExcerptLength keeps a message on one line of a terminal.
const maxExcerptLength = 48

// FormatExcerpt is n's source for quoting in a message: its first line, truncated if long.
func FormatExcerpt(pass *rule.Pass, n *ir.Node) string {
	text, characters := pass.Text(n.Span), 0
	for i, r := range text {
		characters++
		if characters > maxExcerptLength || r == '\n' || r == '\r' {
			return text[:i] + "..."
		}
	}
	return text
}

// FormatNames quotes names for a message, and counts those past the first few.
func FormatNames(names []string) string {
	const maxShown = 8
	if len(names) > maxShown {
		return FormatNames(names[:maxShown]) + " and " + FormatCount(len(names)-maxShown, "other")
	}
	return "`" + strings.Join(names, "`, `") + "`"
}

// FormatCount writes a number with its noun, as in "1 argument" and "2 arguments".
func FormatCount(n int, noun string) string { return strconv.Itoa(n) + " " + Pluralize(noun, n) }

// Pluralize appends "s" to noun unless count is 1.
func Pluralize(noun string, count int) string {
	if count == 1 {
		return noun
	}
	return noun + "s"
}

// AddArticle puts "a" or "an" before a non-empty word, which may be in backquotes.
func AddArticle(word string) string {
	if strings.ContainsAny(strings.TrimPrefix(word, "`")[:1], "aeiou") {
		return "an " + word
	}
	return "a " + word
}
