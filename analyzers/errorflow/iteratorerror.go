package errorflow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// IteratorError is S0405.
var IteratorError = rule.New(rule.Rule{
	Code: "S0405", Name: "iteratorerror", Title: "stored error of an iterator or writer is never read",
	Explanation: "`Scan` and `Next` return false on failure as well as at the end, and a `Flush` with no result cannot report one. " +
		"The type keeps the error for its `Err` or `Error` method, so without that call a truncated input or output looks complete. " +
		"Any type with such a pair of methods counts, whoever declares it, and so does a `bufio.Writer` that is never flushed.\n\n" +
		"A value that is passed on or stored is not reported, since other code may read its error. " +
		"Neither is a scanner over a string or a byte slice, nor code in a test file.",
	Help:      "Call the method that returns the stored error, after the loop or the flush.",
	Languages: ir.Go, WarnsIn: ir.Go, Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Call}, Needs: cfg.Needs,
	Examples: []rule.Example{rule.GoExample(`package main

import (
	"bufio"
	"os"
)

func countLines() (count int, err error) {
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		count++
	}
	return count, nil
}

func main() { println(countLines()) }
`, "return count, nil", "return count, lines.Err()")},
	Run: checkIteratorErrors,
})

func checkIteratorErrors(pass *rule.Pass) {
	checked, findReferences := map[*ir.Symbol]bool{}, indexReferences(pass)
	for _, call := range pass.Nodes(ir.Call) {
		receiver, getter := irutil.FindReceiver(call), findErrorGetter(call)
		if getter == "" || !receiver.Is(ir.Ident) || !receiver.Symbol.Has(ir.Local) || checked[receiver.Symbol] || irutil.IsInTestFile(pass, call) {
			continue
		}
		checked[receiver.Symbol] = true
		declaration, uses := pass.Declaration(receiver.Symbol), findReferences(receiver.Symbol.Object)
		if declaration == nil || mayReadError(uses, getter) || !ownsError(pass, declaration, call, uses) {
			continue
		}
		statement, read := call.Enclosing(ir.Loop, ir.Block), receiver.Name+"."+getter+"()"
		if call.Parent.Role == ir.Statement && getter != "Flush" {
			statement = call.Parent
		}
		finding := rule.Finding{
			Message: fmt.Sprintf("a failure of `%s` is stored for `%s`, which is not called before the function ends on %s",
				irutil.FormatExcerpt(pass, call), read, formatLine(pass, cfg.EnclosingFunction(declaration))),
			Declined: "what to do on failure is not determined",
		}
		if statement.Kind != ir.Block {
			finding.Fixes = insertErrorCheck(pass, statement.Span.End, statement, read, nil)
		}
		irutil.Report(pass, call, finding)
	}
}

// findErrorGetter returns the name of the method that returns the error which call stores, or "".
func findErrorGetter(call *ir.Node) string {
	receiver, name := irutil.FindReceiver(call), irutil.GetCalleeName(call)
	if receiver == nil {
		return ""
	}
	if strings.HasPrefix(name, "Write") && irutil.IsLibrary(ir.DeclarationOf(receiver.Type), "bufio", "Writer") {
		return "Flush"
	}
	advances := (name == "Next" || name == "Scan") && (call.Parent.Kind == ir.ExprStmt || call.Enclosing(ir.Loop, ir.Block).Is(ir.Loop))
	if !advances && name != "Flush" || ir.FailureIndex(call.Type) >= 0 {
		return ""
	}
	for _, getter := range []string{"Err", "Error"} {
		signature := irutil.FindMethod(receiver.Type, getter)
		if signature != nil && len(signature.Params) == 0 && ir.KindOf(signature.Result) == ir.ErrorType {
			return getter
		}
	}
	return ""
}

// ownsError reports whether the function that declares a variable is responsible for its stored error.
func ownsError(pass *rule.Pass, declaration, call *ir.Node, uses []*ir.Node) bool {
	function := cfg.EnclosingFunction(declaration)
	if function.Has(ir.Broken) || declaration.Role == ir.Receiver || declaration.Role == ir.Result {
		return false
	}
	if declaration.Kind == ir.Param {
		// The caller can read the error, unless this function drains the iterator and reports errors itself.
		return returnsError(function) && call.Parent.Kind == ir.Loop
	}
	// A goroutine or a procedure that relays the lines of a stream has no caller to report to.
	isRelay := function.Child(ir.Result) == nil && irutil.GetCalleeName(call) == "Scan"
	// A Next that returns a value may signal a failure through it.
	if isRelay || call.TypeKind() == ir.NumberType && !returnsError(function) {
		return false
	}
	for _, target := range append([]*ir.Node{declaration}, uses...) {
		definition := cfg.Of(pass).GraphAt(target).DefinitionAt(target)
		if definition == nil || definition.IsZero() {
			continue
		}
		if !isNewValue(definition.Value) || isInMemory(definition.Value.Child(ir.Argument)) {
			return false
		}
	}
	return true
}

// isNewValue reports whether value is a call, other than one that returns a shared bufio.Writer. value may be nil.
func isNewValue(value *ir.Node) bool {
	isWriter := value != nil && irutil.IsLibrary(ir.DeclarationOf(value.Type), "bufio", "Writer")
	return value.Is(ir.Call) && (!isWriter || strings.HasPrefix(value.Symbol.Address(), "bufio::New"))
}

// isInMemory reports whether stream is a reader or buffer in memory, which cannot fail. stream may be nil.
func isInMemory(stream *ir.Node) bool {
	return stream != nil && slices.Contains([]string{"strings::Reader", "strings::Builder", "bytes::Reader", "bytes::Buffer"}, ir.DeclarationOf(stream.Type).Address())
}

// mayReadError reports whether one of the uses of an iterator calls getter, reads the
// error of Close, or lets the iterator escape.
func mayReadError(uses []*ir.Node, getter string) bool {
	for _, use := range uses {
		if use.Role == ir.Target || isNilComparison(use) {
			continue
		}
		// Rows.Close does not return the error of an iteration, but the Close of most other iterators does.
		isCloseRead := use.Selected() == "Close" && !use.Parent.Parent.Parent.Is(ir.ExprStmt) && ir.DeclarationOf(use.Type).Address() != "database/sql::Rows"
		if use.Selected() == "" || use.Selected() == getter || isCloseRead {
			return true
		}
	}
	return false
}
