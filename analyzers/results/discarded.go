package results

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/resource"
	"github.com/surelint/surelint/frontend/ir"
)

// Discarded is E0217.
var Discarded = rule.New(rule.Rule{
	Code:  "E0217",
	Name:  "discarded",
	Title: "error is not checked",
	Explanation: "A statement discards a Glyph `Result` or a Go error, so a failure goes unnoticed. To discard one " +
		"deliberately, write `let _ =` or `_ =`. No fix is exact, since what to do on failure is not determined.\n\n" +
		"In Go these are exempt unless `strict` is set:\n\n" +
		"- printing and logging, and `fmt.Fprint*` to anything but a file other than the standard streams;\n" +
		"- writes to memory, to an HTTP response, and to a writer that keeps its error for `Flush`;\n" +
		"- in a function without an error result, printing to its caller's writer, and forwarding a stream in a goroutine;\n" +
		"- `Close`, unless the value was opened for writing, also by a function of the project, may have been written, and no `Sync`, `Commit` or other `Close` saves it;\n" +
		"- a deferred method call, unless it saves data, as `Flush` and `Commit` do;\n" +
		"- cleanup such as `Remove`, `Rollback`, `Unlock` or `Stop`, in a `defer`, while another error is handled, or in a cleanup function without an error result, and a conditional `os.Remove`;\n" +
		"- other calls in a branch that exits because of another error;\n" +
		"- a function of the project that always returns a nil error and is more than a stub;\n" +
		"- a function of the project whose error the package discards by convention: in eight or more functions and in at least 60% but not all of its calls, or, for a test file, four or more times in tests;\n" +
		"- a traversal such as `Walk` whose callback never returns an error, and draining a reader into `io.Discard`;\n" +
		"- library calls whose error is conventionally ignored, such as `SetDeadline`, `Process.Kill` and flag annotations, and `Mkdir` before a checked call;\n" +
		"- a call with a comment that says `ignore` or `best effort`;\n" +
		"- in a test file, teardown, goroutines, benchmarks, and every call but one to the project's non-test functions, and even that one if it acts on a variable of the test and an assertion follows.",
	Help:    "Handle the error, return it, or assign it to `_`.",
	Stage:   rule.Typecheck,
	WarnsIn: ir.Glyph,
	Fixes:   rule.GuessFixes,
	Nodes:   []ir.Kind{ir.ExprStmt, ir.Arm},
	Needs:   rule.Needs{Requires: []*analysis.Analyzer{resource.Opens.Analyzer, infallibleFunctions.Analyzer}},
	Options: []rule.Option{
		{Name: "strict", Kind: rule.Bool, Doc: "report every unchecked Go error that errcheck does"},
		{Name: "allow", Kind: rule.Strings, ValidateItem: validateAllowItem, Doc: "functions whose error may be ignored, such as `os::Setenv`, `io::Writer.Write` or `log/syslog::*`; errcheck's `(*os.File).Sync` works too, and `*Close` matches the end of any name"},
	},
	Examples: []rule.Example{{
		Language: ir.Glyph,
		Wrong: `module main

import std/result { Result, Ok }

fn save() -> Result<void, string> {
  return Ok(void)
}

pub fn finish() -> Result<void, string> {
  save()
  return Ok(void)
}
`,
		Corrected: `module main

import std/result { Result, Ok }

fn save() -> Result<void, string> {
  return Ok(void)
}

pub fn finish() -> Result<void, string> {
  save()?
  return Ok(void)
}
`,
	}, {
		Language: ir.Go,
		Wrong: `package main

import "os"

func main() {
	os.Chdir("build")
}
`,
		Corrected: `package main

import "os"

func main() {
	if err := os.Chdir("build"); err != nil {
		panic(err)
	}
}
`,
	}},
	Run: checkDiscarded,
})

func checkDiscarded(pass *rule.Pass) {
	strict, allow := pass.Bool("strict"), parseAllowList(pass.Strings("allow"))
	exemptions := newExemptions(pass)
	for _, statement := range pass.Nodes(ir.ExprStmt) {
		value := statement.Child(ir.Value).Unparen()
		if statement.Has(ir.Yields|ir.Broken) || !isFallible(value) && !(strict && (isRecover(value) || receivesFailure(value))) {
			continue
		}
		if call := resolveCallee(value); !call.isAllowed(allow) && !call.isInfallible() && (strict || !exemptions.isExempt(statement, call)) {
			reportDiscarded(pass, value, pass.Dialect.HandleFailure(pass.FileAt(value.Span.Start), statement, value))
		}
	}
	// An arm that is a bare expression discards it if the match's own value is unused.
	for _, arm := range pass.Nodes(ir.Arm) {
		if value := arm.Child(ir.Body).Unparen(); isFallible(value) && isValueUnused(arm.Parent) && !resolveCallee(value).isAllowed(allow) {
			reportDiscarded(pass, value, nil)
		}
	}
}

// isFallible reports whether evaluating n can produce a new error. An error that
// is only read, or received from a channel, originates elsewhere.
func isFallible(n *ir.Node) bool {
	return (n.Is(ir.Call) || n.Is(ir.Await) || n.Is(ir.Try)) && ir.FailureIndex(n.Type) >= 0
}

func isValueUnused(match *ir.Node) bool {
	for match.Role == ir.Body && match.Parent.Is(ir.Arm) {
		match = match.Parent.Parent
	}
	return match.Parent.Is(ir.ExprStmt) && !match.Parent.Has(ir.Yields) && !match.Has(ir.Yields|ir.Broken)
}

func receivesFailure(n *ir.Node) bool {
	return n.Is(ir.Unary) && n.Name == "<-" && ir.FailureIndex(n.Type) >= 0
}

func isRecover(n *ir.Node) bool {
	callee := n.Child(ir.Callee).Unparen()
	return callee.Is(ir.Ident) && callee.Name == "recover" && n.TypeKind() == ir.TopType && callee.Symbol.Address() == "" && !callee.Symbol.Has(ir.Local)
}

func reportDiscarded(pass *rule.Pass, value *ir.Node, rewrites []ir.Rewrite) {
	call := resolveCallee(value)
	source := "this expression"
	if call.name != "" {
		source = "`" + call.name + "`"
	}
	finding := rule.Finding{
		Span:        value.Span,
		Message:     fmt.Sprintf("%s returned by %s is not checked", pass.Dialect.Words().Failure, source),
		Actual:      value.Type.String(),
		Constraints: []string{"handle the error, return it, or assign it to `_`"},
		Declined:    "what to do on failure is not determined",
	}
	if call.symbol.Address() != "" {
		finding.Cause = call.symbol
	}
	for _, rewrite := range rewrites {
		finding.Fixes = append(finding.Fixes, rule.Guess(rewrite.Message, rewrite.Edits...))
	}
	pass.Report(finding)
}
