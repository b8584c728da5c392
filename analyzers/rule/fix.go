package rule

import "github.com/surelint/surelint/frontend/ir"

// Applicability is a set of fix tags.
type Applicability uint8

// The tags that a rule declares in [Rule.Fixes].
const (
	ExactFixes Applicability = 1 << iota
	GuessFixes
)

// Fix is a set of edits that is applied atomically. It is made by [Exact],
// [ExactIfItChecks] or [Guess]; any other value is a guess.
type Fix struct {
	// Message says what the fix does, in the imperative.
	Message string
	// Edits do not overlap. An edit that two fixes share is made once.
	Edits []ir.Edit

	exact, needsCheck bool
}

// Exact makes a fix that cannot change the behavior of a valid program or, for
// a program that does not compile, is the only possible correction. Surelint
// still verifies the result in memory before it applies the fix.
func Exact(message string, edits ...ir.Edit) Fix {
	return Fix{Message: message, Edits: edits, exact: true}
}

// ExactIfItChecks makes a fix that is exact only if the result type-checks.
// Other drivers cannot verify it, so it is not passed to them.
func ExactIfItChecks(message string, edits ...ir.Edit) Fix {
	return Fix{Message: message, Edits: edits, exact: true, needsCheck: true}
}

// Guess makes a fix that is shown, and applied only when a caller selects it.
func Guess(message string, edits ...ir.Edit) Fix { return Fix{Message: message, Edits: edits} }

// IsExact reports whether the fix is exact.
func (f Fix) IsExact() bool { return f.exact }

// Replace is the edit that writes text over a span.
func Replace(span ir.Span, text string) ir.Edit { return ir.Edit{Span: span, Text: text} }

// Insert is the edit that writes text at a position.
func Insert(at ir.Pos, text string) ir.Edit { return Replace(ir.Span{Start: at, End: at}, text) }

// Delete is the edit that removes a span.
func Delete(span ir.Span) ir.Edit { return ir.Edit{Span: span} }
