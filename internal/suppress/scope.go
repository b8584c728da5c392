package suppress

import (
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// scope returns the text that a kind of directive applies to.
type scope func(comment) ir.Span

// comment is a comment and the position of the code after it.
type comment struct {
	unit *ir.Unit
	file *ir.File
	span ir.Span
	// nextCode skips white space and other comments, and precedesBlankLine is
	// set if they include an empty line.
	nextCode          ir.Pos
	precedesBlankLine bool
}

const whiteSpace = " \t\r\n"

// newComment describes file.Comments[index]. It reuses next, the directive that
// follows, so that a block of directives is scanned once.
func newComment(unit *ir.Unit, file *ir.File, index int, next comment) comment {
	c := comment{unit: unit, file: file, span: file.Comments[index], nextCode: file.Comments[index].Start}
	for _, span := range file.Comments[index:] {
		if span.Start != c.nextCode {
			break
		}
		if span == next.span {
			c.nextCode, c.precedesBlankLine = next.nextCode, c.precedesBlankLine || next.precedesBlankLine
			break
		}
		rest := file.Source[span.End-file.Base:]
		gap := rest[:len(rest)-len(strings.TrimLeft(rest, whiteSpace))]
		c.nextCode = span.End + ir.Pos(len(gap))
		c.precedesBlankLine = c.precedesBlankLine || strings.Count(gap, "\n") > 1
	}
	return c
}

func (c comment) isTrailing() bool {
	return strings.TrimSpace(c.file.Text(ir.Span{Start: c.file.Lines(c.span).Start, End: c.span.Start})) != ""
}

func (c comment) lineAt(pos ir.Pos) ir.Span { return c.file.Lines(ir.Span{Start: pos, End: pos}) }

func findWholeFile(c comment) ir.Span {
	return ir.Span{Start: c.file.Base, End: c.file.Base + ir.Pos(len(c.file.Source)) + 1}
}

// findLine returns the comment's line if it follows code, and otherwise the next line of code.
func findLine(c comment) ir.Span {
	if c.isTrailing() {
		return c.file.Lines(c.span)
	}
	return c.lineAt(c.nextCode)
}

// findStatement extends [findLine] to the end of what starts on the next line.
func findStatement(c comment) ir.Span {
	covered := findLine(c)
	if c.isTrailing() {
		return covered
	}
	for n := c.unit.NodeAt(ir.Span{Start: c.nextCode, End: c.nextCode + 1}); n != nil && n.Kind != ir.Root; n = n.Parent {
		if n.Kind == ir.ModuleDecl {
			return findWholeFile(c)
		}
		// A Go case's body starts at its first statement, but the comment covers
		// only that statement.
		if n.Kind == ir.Block && n.Role == ir.Body || n.Span.Start < covered.Start && n.Child(ir.Note) == nil {
			break
		}
		covered.End = max(covered.End, n.Span.End)
	}
	return covered
}

// findAdjacentStatement is golangci-lint's scope, which does not cross a blank line.
func findAdjacentStatement(c comment) ir.Span {
	if c.precedesBlankLine {
		return c.file.Lines(c.span)
	}
	return findStatement(c)
}

// findAttachedLine is staticcheck's scope: the first line of the node that
// [go/ast.CommentMap] attaches the comment to. That is the preceding node if the
// comment trails it, or is directly below it and above a blank line.
func findAttachedLine(c comment) ir.Span {
	before := c.file.Source[:c.span.Start-c.file.Base]
	code := strings.TrimRight(before, whiteSpace+",;")
	isBelowCode := c.precedesBlankLine && strings.Count(before[len(code):], "\n") == 1
	end := c.file.Base + ir.Pos(len(code))
	if !c.isTrailing() && !isBelowCode || code == "" {
		return c.lineAt(c.nextCode)
	}
	start := ir.Pos(-1)
	for n := c.unit.NodeAt(ir.Span{Start: end - 1, End: end}); n != nil && n.Span.End == end && n.Kind != ir.Root; n = n.Parent {
		start = n.Span.Start
		if n.Role == ir.Statement {
			break
		}
	}
	if start < 0 {
		return findLine(c)
	}
	return c.lineAt(start)
}
