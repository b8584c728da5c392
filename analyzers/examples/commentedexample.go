package examples

import (
	"strings"
	"unicode"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// CommentedExample is E0405.
var CommentedExample = rule.New(rule.Rule{
	Code: "E0405", Name: "commentedexample", Title: "test is inside a `///` comment",
	Explanation: "`///` starts an ordinary comment, so an `@example` after it, or a `@doc` with a `@run` block, never runs, and " +
		"nothing reports that it would fail.\n\n" +
		"Removing the `///` from an `@example` directly above a declaration is a guess, because it adds a test that may " +
		"have been disabled on purpose.",
	Help:  "Write the annotation outside the comment.",
	Stage: rule.Lint, Languages: ir.Glyph, Since: "0.1.275", WarnsIn: ir.Glyph, Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Root},
	Examples: []rule.Example{rule.GlyphExample(`module main

/// @example double(2) == 4
pub fn double(n: number) -> number {
  return n * 2
}
`, "/// ", "")},
	Run: checkCommentedExamples,
})

func checkCommentedExamples(pass *rule.Pass) {
	for _, file := range pass.Files {
		// doc is the `/// @doc` comment that the current run of `///` comments continues.
		var doc ir.Span
		for _, comment := range file.Comments {
			text, isDocComment := strings.CutPrefix(file.Text(comment), "///")
			text = strings.TrimLeft(text, " \t")
			switch {
			case !isDocComment:
				doc = ir.Span{}
			case startsWithAnnotation(text, "@example"):
				reportCommentedExample(pass, file, comment, comment.End-ir.Pos(len(text)))
			case startsWithAnnotation(text, "@doc"):
				doc = comment
			case doc != ir.Span{} && strings.Contains(text, "glyph @run"):
				pass.Report(rule.Finding{
					Span: doc, Message: "this `@doc` is inside a comment, so its `@run` block never runs",
					Declined: "the lines must be rewritten as a string",
				})
				doc = ir.Span{}
			}
		}
	}
}

func startsWithAnnotation(text, name string) bool {
	rest, found := strings.CutPrefix(text, name)
	return found && (rest == "" || unicode.IsSpace(rune(rest[0])))
}

func reportCommentedExample(pass *rule.Pass, file *ir.File, comment ir.Span, annotationStart ir.Pos) {
	finding := rule.Finding{
		Span: comment, Message: "this `@example` is inside a comment, so it never runs",
		Declined: "the comment does not precede a declaration",
	}
	if precedesDeclaration(pass, file, comment) {
		finding.Fixes = []rule.Fix{rule.Guess("remove the `///`", rule.Delete(ir.Span{Start: comment.Start, End: annotationStart}))}
		finding.Declined = "the example may have been disabled on purpose"
	}
	pass.Report(finding)
}

func precedesDeclaration(pass *rule.Pass, file *ir.File, comment ir.Span) bool {
	around := pass.NodeAt(comment)
	if !file.StartsLine(comment.Start) || around == nil {
		return false
	}
	if around != file.Root {
		// It may be between a declaration's annotations and its name.
		return around.Parent == file.Root && comment.End <= around.NameSpan.Start
	}
	return around.Last != nil && around.Last.Kind != ir.Import && comment.End <= around.Last.Span.Start
}
