package errorflow

import (
	"fmt"
	"go/constant"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/analyzers/rule/summary"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// errorResponseFact marks a function that writes an HTTP response on every path.
type errorResponseFact struct {
	// IsAlwaysError is set if the status is an error. Otherwise the parameter at StatusIndex gives the status.
	IsAlwaysError bool
	StatusIndex   int
}

func (*errorResponseFact) AFact() {}

func (f *errorResponseFact) String() string {
	if f.IsAlwaysError {
		return "writesErrorResponse"
	}
	return fmt.Sprintf("writesStatus(%d)", f.StatusIndex)
}

type responseTable = summary.Table[errorResponseFact]

var errorResponses = summary.New("errorresponse", summarizeResponse)

// writesErrorResponse reports whether call certainly writes a response with a status of 400 or more.
func writesErrorResponse(table *responseTable, call *ir.Node) bool {
	fact := table.Get(call.Symbol)
	isLibraryError := (irutil.IsLibrary(call.Symbol, "net/http", "Error") || irutil.IsLibrary(call.Symbol, "net/http", "NotFound")) && call.Symbol.Owner == nil
	return isLibraryError || fact != nil && fact.IsAlwaysError || getStatusCode(findStatusArgument(table, call)) >= 400
}

// findStatusArgument returns the argument that call writes as the status, or nil.
func findStatusArgument(table *responseTable, call *ir.Node) *ir.Node {
	if fact := table.Get(call.Symbol); fact != nil && !fact.IsAlwaysError {
		return irutil.GetChild(call, ir.Argument, fact.StatusIndex)
	}
	if call.Symbol == nil {
		return nil
	}
	for argument := range call.Children(ir.Argument) {
		if argument.TypeKind() != ir.NumberType {
			continue
		}
		parameter, _ := irutil.FindParameter(argument)
		name := strings.ToLower(parameter.Name)
		isStatus := strings.Contains(name, "status") || name == "code" || isStatusConstant(argument)
		if isStatus && usesResponseWriter(call) && !isLogCall(call) || call.Symbol.Name == "WriteHeader" {
			return argument
		}
	}
	return nil
}

func isStatusConstant(n *ir.Node) bool {
	return n.Symbol.Is(ir.ConstSymbol) && n.Symbol.Module == "net/http" && strings.HasPrefix(n.Symbol.Name, "Status")
}

// getStatusCode returns the value of the integer constant n, or 0. n may be nil.
func getStatusCode(n *ir.Node) int {
	if n.Is(ir.Number) {
		code, _ := strconv.Atoi(n.Name) // Any other literal is no status.
		return code
	}
	if n != nil && n.Symbol.Is(ir.ConstSymbol) {
		if named, ok := n.Symbol.Object.(*types.Const); ok && named.Val().Kind() == constant.Int {
			code, _ := constant.Int64Val(named.Val())
			return int(code)
		}
	}
	return 0
}

// setsStatus reports whether call starts a response with an explicit status.
func setsStatus(call *ir.Node) bool {
	return irutil.GetCalleeName(call) == "WriteHeader" && usesResponseWriter(call) ||
		slices.ContainsFunc(slices.Collect(call.Children(ir.Argument)), isStatusConstant) && usesResponseWriter(call)
}

// usesResponseWriter reports whether call takes a response writer, or is a method of one or of a framework's context.
func usesResponseWriter(call *ir.Node) bool {
	if receiver := irutil.FindReceiver(call); receiver != nil && isResponseWriter(receiver.Type) {
		return true
	}
	for argument := range call.Children(ir.Argument) {
		if isResponseWriter(argument.Type) {
			return true
		}
	}
	return false
}

func isResponseWriter(t ir.Type) bool {
	declaration := ir.DeclarationOf(t)
	if declaration == nil || declaration.Module == "" || declaration.Module == "context" {
		return false
	}
	isContext := strings.HasSuffix(declaration.Name, "Context") || strings.HasSuffix(declaration.Name, "Ctx")
	return irutil.HasMethod(t, "WriteHeader") && irutil.HasMethod(t, "Header") || isContext && irutil.HasMethod(t, "Redirect")
}

func summarizeResponse(table *responseTable, function *ir.Node) *errorResponseFact {
	// A function with results leaves the decision to its caller.
	if function.Child(ir.Result) != nil || !mayRespond(function) {
		return nil
	}
	// A helper that takes an error and computes the status from it reports that error.
	name := strings.ToLower(function.Name)
	isErrorHelper := strings.Contains(name, "err") || strings.Contains(name, "fail")
	var fact *errorResponseFact
	isOnEveryPath := true
	table.Flow.Graph(function).Search(nil, func(step cfg.Step) bool {
		if step.Kind == cfg.Exit {
			isOnEveryPath = false
		}
		if step.Kind != cfg.Evaluate || step.Node.Kind != ir.Call {
			return isOnEveryPath
		}
		status := findStatusArgument(table, step.Node)
		found := errorResponseFact{IsAlwaysError: true}
		if index := irutil.FindParameterIndex(function, status); index >= 0 && !isErrorHelper {
			found = errorResponseFact{StatusIndex: index}
		} else if !writesErrorResponse(table, step.Node) && (status == nil || !isErrorHelper || getStatusCode(status) != 0) {
			return true
		}
		if fact == nil || fact.IsAlwaysError {
			fact = &found
		}
		return false
	})
	if !isOnEveryPath {
		return nil
	}
	return fact
}

// mayRespond reports whether function has a response writer as a parameter, as its receiver, or as a field of one of those.
func mayRespond(function *ir.Node) bool {
	for parameter := function.First; parameter != nil; parameter = parameter.Next {
		declaration := ir.DeclarationOf(parameter.Type)
		if parameter.Kind == ir.Param && declaration != nil && (isResponseWriter(parameter.Type) || hasWriterField(declaration)) {
			return true
		}
	}
	return false
}

// hasWriterField reports whether the type declaration is a struct with a field of a type named ResponseWriter.
func hasWriterField(declaration *ir.Symbol) bool {
	record, ok := declaration.Object.Type().Underlying().(*types.Struct)
	if !ok {
		return false
	}
	for field := range record.Fields() {
		if named, ok := field.Type().(*types.Named); ok && named.Obj().Name() == "ResponseWriter" {
			return true
		}
	}
	return false
}
