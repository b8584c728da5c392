package resource

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/analyzers/rule/summary"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// KeepsFact describes a function that has a parameter which can hold a resource.
type KeepsFact struct {
	// Indexes lists the parameters that it may close, store or return. It only borrows the others.
	Indexes []int
}

// AFact implements analysis.Fact.
func (*KeepsFact) AFact() {}

func (f *KeepsFact) String() string { return fmt.Sprint("keeps", f.Indexes) }

// Keeps is the analyzer that owns [KeepsFact].
var Keeps = summary.New("keepsargument", summarizeKeeps)

func summarizeKeeps(table *summary.Table[KeepsFact], function *ir.Node) *KeepsFact {
	var fact *KeepsFact
	for index, parameter := range slices.Collect(function.Children(ir.Parameter)) {
		if !isCloser(parameter.Type) && !isStream(parameter.Type) {
			continue
		}
		if fact == nil {
			fact = new(KeepsFact)
		}
		if (classifier{table, table.Flow.Graph(function)}).isReleasedAnywhere(parameter, 0) {
			fact.Indexes = append(fact.Indexes, index)
		}
	}
	return fact
}

// isStream reports whether t is an interface or a pointer with a Read or a Write method.
func isStream(t ir.Type) bool {
	kind := ir.KindOf(t)
	return (kind == ir.InterfaceType || kind == ir.PointerType) && (irutil.HasMethod(t, "Read") || irutil.HasMethod(t, "Write"))
}

// classifier determines which uses in one function release a resource.
type classifier struct {
	keeps *summary.Table[KeepsFact]
	graph *cfg.Graph
}

// maxWrapperDepth bounds the chain of readers or writers that is followed from a resource.
const maxWrapperDepth = 4

// isReleasedAnywhere reports whether some use of the value written to target releases it.
func (c classifier) isReleasedAnywhere(target *ir.Node, depth int) bool {
	definition := c.graph.DefinitionAt(target)
	if definition == nil {
		return !target.Is(ir.Param)
	}
	return depth > maxWrapperDepth || slices.ContainsFunc(definition.Uses, func(use *ir.Node) bool { return c.releases(use, depth) })
}

// releases reports whether the expression value, which holds a resource, is closed or
// escapes: it is returned, stored, or passed to a function that may keep it.
func (c classifier) releases(value *ir.Node, depth int) bool {
	if value.Kind == ir.Return {
		return true
	}
	switch parent := value.Parent; {
	case parent.Kind == ir.Binary:
		return false
	case parent.Kind == ir.Paren, parent.Kind == ir.Other && parent.Name == "conversion", parent.Kind == ir.Member && isCloser(parent.Type):
		return c.releases(parent, depth)
	case parent.Kind == ir.Member:
		isClosed := isCloseName(parent.Name) && (depth == 0 || !isCodec(ir.DeclarationOf(value.Type)))
		// A descriptor, and a method value that is not called, refer to the resource.
		return isClosed || parent.Name == "Fd" || parent.Symbol.Is(ir.MethodSymbol) && parent.Role != ir.Callee
	case value.Role == ir.Argument && parent.Kind == ir.Call:
		return c.isKeptByCall(value, depth)
	}
	return true
}

// isCodec reports whether declaration is in a library package whose Close methods leave the underlying stream open.
func isCodec(declaration *ir.Symbol) bool {
	return declaration != nil && (strings.HasPrefix(declaration.Module, "compress/") || strings.HasPrefix(declaration.Module, "archive/"))
}

func isCloseName(name string) bool {
	return strings.HasPrefix(strings.ToLower(name), "close") || slices.Contains([]string{"Shutdown", "Stop", "Release", "Abort", "Cancel", "Commit"}, name)
}

func (c classifier) isKeptByCall(argument *ir.Node, depth int) bool {
	call, index := argument.Parent, irutil.FindChildIndex(argument)
	parameter, _ := irutil.FindParameter(argument)
	isStreamParameter := isStream(parameter.Type) && !isCloser(parameter.Type)
	switch fact := c.keeps.Get(call.Symbol); {
	case call.Parent.Has(ir.Spawned) || call.Symbol == nil:
		return true
	case fact != nil && (isStreamParameter || isCloser(parameter.Type)):
		return slices.Contains(fact.Indexes, index)
	case call.Symbol.Module == "fmt" || call.Symbol.Module == "log" || call.Symbol.Module == "net/http/httputil":
		return isStreamParameter && call.Symbol.Module == "log"
	case !isStreamParameter || call.Symbol.Module == "net/http" || strings.HasPrefix(call.Symbol.Name, "Set") || strings.HasPrefix(call.Symbol.Name, "Start"):
		return true
	}
	// The callee cannot close a plain reader or writer, but its result may wrap it.
	result := irutil.SplitTuple(call.Type)[0]
	if kind := ir.KindOf(result); kind != ir.PointerType && kind != ir.InterfaceType && kind != ir.FunctionType && kind != ir.UnknownType {
		return false
	}
	if !isStream(result) && !strings.HasPrefix(call.Symbol.Name, "New") && !strings.HasPrefix(call.Symbol.Name, "With") && ir.KindOf(result) == ir.PointerType {
		return false
	}
	return c.isWrapperKept(call, depth+1)
}

// isWrapperKept reports whether the reader or writer that call returns outlives the function.
func (c classifier) isWrapperKept(call *ir.Node, depth int) bool {
	if statement := call.Parent; call.Role == ir.Value && (statement.Kind == ir.Let || statement.Kind == ir.Assign) {
		return c.isReleasedAnywhere(irutil.GetChild(statement, ir.Target, irutil.FindChildIndex(call)), depth)
	}
	return !call.Parent.Is(ir.ExprStmt) && c.releases(call, depth)
}

// findClose returns the call of Close on use or on its Body, or nil.
func findClose(use *ir.Node) *ir.Node {
	if use.Selected() == "Body" {
		use = use.Parent
	}
	if use.Selected() != "Close" {
		return nil
	}
	return irutil.FindMethodCall(use)
}
