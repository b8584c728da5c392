package errorflow

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// UnreadError is S0400.
var UnreadError = rule.New(rule.Rule{
	Code: "S0400", Name: "unreaderror", Title: "error is assigned and never read",
	Explanation: "A Go error or a Glyph `Result` is stored in a variable and then overwritten or left behind before anything reads it, " +
		"so the failure passes unseen. In Go the rule also reports:\n\n" +
		"- a new error that one path returns and another path drops;\n" +
		"- an error that the next iteration of a loop overwrites;\n" +
		"- an assignment in a deferred function to a variable that is not a named result;\n" +
		"- an error that hides an outer variable of the same name, which is returned in its place;\n" +
		"- a test that handles only some errors and continues for the rest;\n" +
		"- a message that ends in a colon and omits the error;\n" +
		"- the unread error parameter of a callback that uses its other parameters.",
	Help:    "Test or return the error before it is lost, or assign it to `_` if it does not matter.",
	WarnsIn: ir.Glyph | ir.Go, Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Let, ir.Assign, ir.Lambda}, Needs: cfg.Needs,
	Examples: []rule.Example{rule.GoExample(`package main

import "strconv"

func area(w, h string) (int, error) {
	width, err := strconv.Atoi(w)
	height, err := strconv.Atoi(h)
	return width * height, err
}

func main() { println(area("2", "3")) }
`, "Atoi(w)\n", "Atoi(w)\n\tif err != nil {\n\t\treturn 0, err\n\t}\n"), rule.GlyphExample(`module main

import std/result { Result, Ok }

fn save(name: string) -> Result<string, string> {
  return Ok(name)
}

pub fn save_both() -> Result<string, string> {
  let saved = save("first")
  mut saved = save("second")
  return saved
}
`, "let saved = save(\"first\")\n  mut saved", "save(\"first\")?\n  let saved")},
	Run: checkUnreadErrors,
})

func checkUnreadErrors(pass *rule.Pass) {
	graphs := findGraphsWithErrors(pass)
	if len(graphs) == 0 {
		return
	}
	unused, findReferences := findUnusedVariables(pass), indexReferences(pass)
	for _, graph := range graphs {
		for _, definition := range graph.Definitions() {
			if !isError(definition.Target) || unused[definition.Variable] {
				continue
			}
			if definition.Target.Role == ir.Parameter {
				checkCallbackParameter(pass, graph, definition)
			} else if definition.Value != nil && !cfg.IsNil(definition.Value) && !definition.Target.Parent.Parent.Is(ir.SelectCase) {
				checkDefinition(pass, graph, definition, findReferences)
			}
		}
	}
}

func checkDefinition(pass *rule.Pass, graph *cfg.Graph, definition *cfg.Definition, findReferences references) {
	name, statement := definition.Variable.Name, definition.Target.Parent
	loss, isDeferred := "", false
	switch {
	case !definition.IsRead():
		loss = formatLossSite(pass, graph, definition)
		if outer := findShadowedUse(definition, findReferences); outer != nil {
			loss = fmt.Sprintf("it is stored in an inner `%s`, and %s reads the outer one", name, formatLine(pass, outer))
		}
	case isLostAfterReturn(pass, graph, definition):
		loss, isDeferred = fmt.Sprintf("the deferred function assigns it after the function has returned, and `%s` is not a named result", name), true
	case definition.Escapes || irutil.IsInTestFile(pass, definition.Target):
	default:
		loss = cmp.Or(formatLossOnPath(pass, graph, definition), formatLossInBranch(pass, graph, definition, findReferences))
	}
	if loss == "" {
		return
	}
	finding := rule.Finding{
		Message:  fmt.Sprintf("the %s from %s is lost: %s", pass.Dialect.Words().Failure, formatOrigin(pass, definition.Value), loss),
		Declined: "what to do on failure is not determined",
	}
	if isDeferred {
		finding.Help, finding.Fixes = "Make the error a named result of the enclosing function.", nameResult(pass, graph.Function, definition.Variable)
	} else {
		finding.Fixes = insertErrorCheck(pass, statement.Span.End, statement, name, definition.Variable.Type)
	}
	irutil.Report(pass, definition.Target, finding)
}

// isLostAfterReturn reports whether definition is in a deferred closure and writes
// to a plain local of the enclosing function, which no later deferred call reads.
func isLostAfterReturn(pass *rule.Pass, graph *cfg.Graph, definition *cfg.Definition) bool {
	closure, declaration := graph.Function, pass.Declaration(definition.Variable)
	if !cfg.IsDeferred(closure) || len(definition.Uses) > 0 || declaration == nil || declaration.Role == ir.Result {
		return false
	}
	function := cfg.EnclosingFunction(closure)
	if cfg.EnclosingFunction(declaration) != function || cfg.Of(pass).Graph(function).IsShared(definition.Variable) {
		return false
	}
	for n := range function.Preorder() {
		if n.Kind == ir.Lambda && n.Span.Start < closure.Span.Start && n != function && irutil.FindReference(n, definition.Variable) != nil {
			return false
		}
	}
	return true
}

// checkCallbackParameter reports an error that a callback such as that of
// filepath.Walk ignores while it uses a value that is nil on failure.
func checkCallbackParameter(pass *rule.Pass, graph *cfg.Graph, definition *cfg.Definition) {
	callback := graph.Function
	if definition.IsRead() || callback.Role != ir.Argument || !returnsError(callback) || irutil.IsInTestFile(pass, callback) {
		return
	}
	// Reading an embedded file system cannot fail.
	if irutil.IsLibrary(ir.DeclarationOf(callback.Parent.Child(ir.Argument).Type), "embed", "FS") {
		return
	}
	for parameter := range callback.Children(ir.Parameter) {
		other, address := graph.DefinitionAt(parameter), ir.DeclarationOf(parameter.Type).Address()
		isWalkEntry := other != nil && (address == "io/fs::FileInfo" || address == "io/fs::DirEntry")
		if isWalkEntry && !slices.ContainsFunc(other.Uses, isNilComparison) {
			irutil.Report(pass, definition.Target, rule.Finding{
				Message:  fmt.Sprintf("the error that %s passes in `%s` is lost: %s", formatOrigin(pass, callback.Parent), definition.Variable.Name, formatLossSite(pass, graph, definition)),
				Fixes:    insertErrorCheck(pass, callback.Last.Span.Start+1, callback.Last.First, definition.Variable.Name, definition.Variable.Type),
				Declined: "what to do on failure is not determined",
			})
			return
		}
	}
}
