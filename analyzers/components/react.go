package components

import (
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// findReactExport returns the name of the export of `react` that call calls, or "".
func findReactExport(call *ir.Node) string {
	if !call.Is(ir.Call) {
		return ""
	}
	callee := call.Child(ir.Callee)
	imported := callee
	if callee.Is(ir.Member) {
		imported = callee.First
	}
	if !imported.Is(ir.Ident) || imported.Symbol == nil || imported.Symbol.Module != "react" || imported.Symbol.Has(ir.InProject) {
		return ""
	}
	return callee.Name
}

func importsReact(unit *ir.Unit) bool {
	return slices.ContainsFunc(unit.Nodes(ir.Import), func(n *ir.Node) bool { return n.Name == "react" })
}

// isReactHook reports whether name is one of React's hooks. `use` is not: it may be called conditionally.
func isReactHook(name string) bool {
	switch name {
	case "useActionState", "useCallback", "useContext", "useDebugValue", "useDeferredValue", "useEffect", "useEffectEvent",
		"useId", "useImperativeHandle", "useInsertionEffect", "useLayoutEffect", "useMemo", "useOptimistic", "useReducer",
		"useRef", "useState", "useSyncExternalStore", "useTransition":
		return true
	default:
		return false
	}
}

func isProjectFunction(symbol *ir.Symbol) bool {
	return symbol.Is(ir.FuncSymbol) && symbol.Has(ir.InProject) && !symbol.Has(ir.IsComponent)
}

// hookFinder follows calls through the project's functions, visiting each once.
type hookFinder struct {
	pass *rule.Pass
	// results maps a function's address to a React hook that it reaches, or to "".
	results map[string]string
}

// findHook returns a React hook that call, a node of unit, reaches, or "".
func (f *hookFinder) findHook(unit *ir.Unit, call *ir.Node) string {
	if name := findReactExport(call); isReactHook(name) {
		return name
	}
	if !isProjectFunction(call.Symbol) {
		return ""
	}
	address := call.Symbol.Address()
	if hook, isVisited := f.results[address]; isVisited {
		return hook
	}
	f.results[address] = ""
	unit, function := irutil.LoadDeclaration(f.pass, unit, call.Symbol)
	for n := range function.Child(ir.Body).Preorder() {
		if n.Kind == ir.Call && f.results[address] == "" {
			f.results[address] = f.findHook(unit, n)
		}
	}
	return f.results[address]
}
