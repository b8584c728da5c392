package irutil

import (
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/spelling"
	"github.com/surelint/surelint/frontend/ir"
)

// WrapNode returns the edits that put text on both sides of n.
func WrapNode(n *ir.Node, before, after string) []ir.Edit {
	return []ir.Edit{rule.Insert(n.Span.Start, before), rule.Insert(n.Span.End, after)}
}

// SuggestRespellings offers, as guesses, the candidates nearest to the name written at span.
func SuggestRespellings(span ir.Span, written string, candidates []string) []rule.Fix {
	const maxSuggestions = 3
	var fixes []rule.Fix
	matches := spelling.Nearest(written, candidates)
	for _, match := range matches[:min(len(matches), maxSuggestions)] {
		if match.Distance == matches[0].Distance {
			fixes = append(fixes, rule.Guess("write `"+match.Name+"`", rule.Replace(span, match.Name)))
		}
	}
	return fixes
}

// SortByDistance orders candidates so that those nearest to written come first.
func SortByDistance(written string, candidates []string) []string {
	return spelling.NearFirst(spelling.Nearest(written, candidates), candidates)
}

// HasComment reports whether a comment starts between two positions.
func HasComment(pass *rule.Pass, start, end ir.Pos) bool {
	return len(pass.FileAt(start).CommentsIn(ir.Span{Start: start, End: end})) > 0
}

// RewriteCoalesce returns the edits that turn `option ?? fallback` into a match
// without changing either operand, and the reason, if any, why they are not
// exact.
func RewriteCoalesce(pass *rule.Pass, coalesce *ir.Node) (edits []ir.Edit, inexactReason string) {
	option, fallback := coalesce.Child(ir.Left), coalesce.Child(ir.Right)
	open, end := "", ""
	if fallback.Kind == ir.Object {
		open, end = "(", ")" // A brace after `=>` could open a block.
	}
	edits = []ir.Edit{
		rule.Insert(coalesce.Span.Start, "match "),
		rule.Replace(ir.Span{Start: option.Span.End, End: fallback.Span.Start}, " { Some(v) => v, None => "+open),
		rule.Insert(fallback.Span.End, end+", }"),
	}
	switch {
	case HasComment(pass, option.Span.End, fallback.Span.Start):
		inexactReason = "the rewrite would drop a comment"
	case Contains(coalesce, ir.Try) || Contains(coalesce, ir.Await):
		inexactReason = "a `?` or `await` cannot move into every `match`"
	case coalesce.Enclosing(ir.Template) != nil:
		inexactReason = "a `match` belongs in a `let` before the `${}`"
	}
	return edits, inexactReason
}

// ExactUnless returns edits as a fix that is exact if it type-checks, or as a
// guess if inexactReason is not empty.
func ExactUnless(inexactReason, message string, edits []ir.Edit) []rule.Fix {
	if inexactReason != "" {
		return []rule.Fix{rule.Guess(message, edits...)}
	}
	return []rule.Fix{rule.ExactIfItChecks(message, edits...)}
}
