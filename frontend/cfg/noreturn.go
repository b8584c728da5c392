package cfg

import (
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend"
	"github.com/surelint/surelint/frontend/ir"
)

// neverReturnsFact marks a function that exits or panics on every path.
type neverReturnsFact struct{}

func (*neverReturnsFact) AFact() {}

func (*neverReturnsFact) String() string { return "neverReturns" }

// NeverReturns reports whether call ends the process or the goroutine, or
// panics: os.Exit, log.Fatal, t.Fatal, t.Skip, panic, a Glyph function that
// returns `never`, or a function of the project that always calls one of them.
func (f *Flow) NeverReturns(call *ir.Node) bool {
	return call.Has(ir.Panics) || call.TypeKind() == ir.NeverType || call.Kind == ir.Call && f.neverReturning[call.Symbol]
}

// IsAssumedExit reports whether call, for which [Flow.NeverReturns] is true, invokes
// an interface method such as a logger's Fatalf, which an implementation may return from.
func IsAssumedExit(call *ir.Node) bool {
	callee := call.Symbol
	return callee != nil && callee.Module != "testing" && callee.Owner != nil && ir.KindOf(callee.Owner.Type) == ir.InterfaceType
}

// findNeverReturning fills f.neverReturning from the library's names and the
// imported facts, and then propagates it to the callers in the unit.
func (f *Flow) findNeverReturning(pass *rule.Pass) {
	callsTo := map[*ir.Symbol][]*ir.Node{}
	var pending []*ir.Node
	for _, statement := range pass.Nodes(ir.ExprStmt) {
		call := statement.Child(ir.Value).Unparen()
		// A Glyph function that never returns declares that in its type.
		if !call.Is(ir.Call) || call.Symbol == nil || call.Symbol.Object == nil || call.TypeKind() != ir.VoidType && !call.Has(ir.Panics) {
			continue
		}
		callee := call.Symbol
		if callsTo[callee] == nil && (isLibraryExit(pass, callee) || callee.Module != pass.Path && pass.ImportFact(callee, new(neverReturnsFact))) {
			f.neverReturning[callee] = true
		}
		callsTo[callee] = append(callsTo[callee], call)
		if f.NeverReturns(call) && !IsAssumedExit(call) {
			pending = append(pending, call)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		function := findUnconditionalCaller(pending[0])
		if function == nil || f.neverReturning[function.Symbol] || !isWrapperCandidate(function) || buildGraph(f, function).CanReturn() {
			continue
		}
		f.neverReturning[function.Symbol] = true
		pending = append(pending, callsTo[function.Symbol]...)
		if function.Symbol.Has(ir.Exported) && frontend.IsInProject(pass.Analysis) {
			pass.ExportFact(function.Symbol, new(neverReturnsFact))
		}
	}
}

// isLibraryExit reports whether callee never returns, based on its name.
func isLibraryExit(pass *rule.Pass, callee *ir.Symbol) bool {
	switch callee.Name {
	case "Exit":
		return callee.Module == "os" || callee.Module == "syscall" || callee.Module == "golang.org/x/sys/unix"
	case "Goexit":
		return callee.Module == "runtime"
	case "Skip", "Skipf", "SkipNow":
		return callee.Module == "testing"
	case "Fatal", "Fatalf", "Fatalln", "Fatalw", "Panic", "Panicf", "Panicln", "Panicw", "FailNow":
		// Logging and testing libraries agree on these names. A body in the project is analyzed instead.
		return (callee.Module == "testing" || !isProjectSymbol(pass, callee)) && !isConditionalFatal(callee)
	}
	return false
}

// isProjectSymbol also recognizes the module's other packages under drivers that do not mark them.
func isProjectSymbol(pass *rule.Pass, symbol *ir.Symbol) bool {
	module := pass.Analysis.Module
	return symbol.Has(ir.InProject) || module != nil && module.Path != "" && strings.HasPrefix(symbol.Module+"/", module.Path+"/")
}

// isConditionalFatal reports whether callee takes only an error, as helpers that return on a nil error do.
func isConditionalFatal(callee *ir.Symbol) bool {
	if ir.KindOf(callee.Type) != ir.FunctionType {
		return true
	}
	parameters := callee.Type.Signature().Params
	return len(parameters) == 1 && ir.KindOf(parameters[0].Type) == ir.ErrorType
}

// findUnconditionalCaller returns the Func around call, or nil if there is none or
// if an `if` without `else` skips call. That avoids a graph for most callers.
func findUnconditionalCaller(call *ir.Node) *ir.Node {
	for n := call; n != nil && n.Kind != ir.Lambda; n = n.Parent {
		if n.Kind == ir.Func {
			return n
		}
		if n.Role == ir.Body && n.Parent.Kind == ir.If && n.Next == nil {
			break
		}
	}
	return nil
}

// isWrapperCandidate excludes functions that may recover, and stubs, whose
// counterpart for another platform returns.
func isWrapperCandidate(function *ir.Node) bool {
	if function.Symbol == nil || function.Has(ir.Broken) || function.Child(ir.Result) != nil {
		return false
	}
	for n := range function.Preorder() {
		isStubMessage := n.Kind == ir.String && n.Parent.Has(ir.Panics) && n.Parent.Parent == function.Child(ir.Body).First
		if isStubMessage || n.Has(ir.Deferred) && mayRecover(n) {
			return false
		}
	}
	return true
}

// mayRecover reports whether the deferred statement mentions `recover`, in any name.
func mayRecover(deferred *ir.Node) bool {
	for n := range deferred.Preorder() {
		if (n.Kind == ir.Ident || n.Kind == ir.Member) && strings.Contains(strings.ToLower(n.Name), "recover") {
			return true
		}
	}
	return false
}
