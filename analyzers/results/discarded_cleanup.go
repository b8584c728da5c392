package results

import (
	"cmp"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// isHarmlessCleanup reports whether the call releases something and its failure
// loses no data, or it runs while another error is handled.
func (e *exemptions) isHarmlessCleanup(statement *ir.Node, c callee) bool {
	switch {
	case isOnErrorPath(statement) && isSecondaryError(statement, c):
		return true
	case c.matches("syscall::Close", "syscall::Munmap", "golang.org/x/sys/unix::Close", "golang.org/x/sys/unix::Munmap"):
		return true
	case c.receiver != nil && c.isNamed("Close") && c.call.TypeKind() == ir.ErrorType:
		return e.isHarmlessClose(statement, c.receiver)
	case c.isCleanup():
		return isTeardown(statement) || isOnErrorPath(statement) || isBestEffortCleanup(statement, c)
	case c.isNamed("Wait") && isInGoroutine(statement):
		return c.matches("os/exec::Cmd.Wait", "os::Process.Wait")
	}
	// A deferred method or function value restores earlier state, unless it is what saves the data.
	isRestoring := c.receiver != nil || c.symbol.Has(ir.Local)
	return isTeardown(statement) && isRestoring && !c.startsWith(savingVerbs...) && !c.involvesError()
}

// The first words of the names of functions that end an activity, delete data, or save data.
var (
	stoppingVerbs = []string{
		"abort", "cancel", "clean", "cleanup", "close", "disconnect", "kill", "release", "shutdown", "stop", "teardown",
		"terminate", "unlock", "unregister", "unsubscribe",
	}
	deletingVerbs = []string{"clear", "delete", "destroy", "remove", "reset", "restore", "resume", "rollback", "unmount"}
	savingVerbs   = []string{"commit", "copy", "encode", "exec", "finish", "flush", "fprint", "fprintf", "fprintln", "persist", "put", "rename", "save", "store", "sync", "update", "write"}
)

// isCleanup reports whether the callee's name starts with a verb that undoes an earlier call.
func (c callee) isCleanup() bool {
	return c.startsWith(stoppingVerbs...) || c.startsWith(deletingVerbs...)
}

// isBestEffortCleanup reports whether the cleanup call is one after whose failure the caller has nothing else to do.
func isBestEffortCleanup(statement *ir.Node, c callee) bool {
	function := cfg.EnclosingFunction(statement)
	removesFile := c.matches("os::Remove", "os::RemoveAll") || c.isNamed("Remove", "RemoveAll") && hasMethod(c.receiver, "Stat")
	if removesFile && function.Child(ir.Body) != statement.Parent {
		// A conditional removal is of a leftover file, which may not exist.
		return true
	}
	if canReturnError(statement) || function == nil {
		return false
	}
	// The remaining steps of a cleanup function run whether or not one fails.
	return c.receiver != nil && c.startsWith(stoppingVerbs...) || function.Is(ir.Lambda) || callee{selector: function.Name}.isCleanup()
}

// isSecondaryError reports whether the call, which is on an error path, can only fail with an error that matters less than the first.
func isSecondaryError(statement *ir.Node, c callee) bool {
	branch := cmp.Or(findErrorBranch(statement), statement.Parent)
	if returnsError(branch) || returnsError(statement.Parent) {
		return !c.involvesError()
	}
	// The call reports the first error, and the function cannot return a second.
	return branch.Has(ir.Diverges) && !canReturnError(statement) && (c.symbol.Is(ir.MethodSymbol) || !c.involvesError())
}

// returnsError reports whether block ends by returning an error other than nil.
func returnsError(block *ir.Node) bool {
	return block.Last.Is(ir.Return) && block.Last.Last.TypeKind() == ir.ErrorType && !cfg.IsNil(block.Last.Last)
}

// involvesError reports whether the callee takes or constructs an error, so that its result was probably meant to be returned.
func (c callee) involvesError() bool {
	return strings.Contains(strings.ToLower(c.name), "err") ||
		slices.ContainsFunc(slices.Collect(c.call.Children(ir.Argument)), func(argument *ir.Node) bool { return ir.FailureIndex(argument.Type) >= 0 })
}

// isTeardown reports whether statement is deferred, or is in a function literal
// that is deferred or passed to a test's Cleanup.
func isTeardown(statement *ir.Node) bool {
	if statement.Has(ir.Deferred) {
		return true
	}
	literal := statement.Enclosing(ir.Lambda)
	if literal == nil || !literal.Parent.Is(ir.Call) {
		return false
	}
	call := literal.Parent
	return call.Parent.Has(ir.Deferred) || call.Symbol != nil && call.Symbol.Module == "testing" && call.Symbol.Name == "Cleanup"
}

// isInGoroutine reports whether n is a `go` statement or is in the function literal of one.
func isInGoroutine(n *ir.Node) bool {
	for ; n != nil; n = n.Parent {
		if n.Has(ir.Spawned) {
			return true
		}
	}
	return false
}

// isOnErrorPath reports whether statement runs only because of another error,
// which is the one to report: its branch tests for one, or its block returns a new one.
func isOnErrorPath(statement *ir.Node) bool {
	if exit := statement.Parent.Last; exit.Is(ir.Return) && statement.Parent.Parent.Is(ir.If) && exit.Last.Is(ir.Call) &&
		resolveCallee(exit.Last).matches("fmt::Errorf", "errors::New") {
		return true
	}
	return findErrorBranch(statement) != nil
}

// findErrorBranch returns the innermost block around statement that runs only if an error is not nil, or nil.
func findErrorBranch(statement *ir.Node) *ir.Node {
	for n := statement; n.Parent != nil && !n.Is(ir.Lambda); n = n.Parent {
		if n.Role == ir.Body && n.Parent.Is(ir.If) && impliesError(n.Parent.Child(ir.Condition).Unparen()) {
			return n
		}
	}
	return nil
}

// impliesError reports whether condition is `err != nil`, alone or as an operand of `&&`.
func impliesError(condition *ir.Node) bool {
	if !condition.Is(ir.Binary) {
		return false
	}
	left, right := condition.Child(ir.Left).Unparen(), condition.Last.Unparen()
	if condition.Name == "&&" {
		return impliesError(left) || impliesError(right)
	}
	return condition.Name == "!=" && left.TypeKind() == ir.ErrorType && cfg.IsNil(right)
}
