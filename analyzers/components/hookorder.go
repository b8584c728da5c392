package components

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// HookOrder is E0262.
var HookOrder = rule.New(rule.Rule{
	Code: "E0262", Name: "hookorder", Title: "hook may not run exactly once per render",
	Explanation: "React identifies a hook's state by call order, so every render must call the same hooks in the same order. A " +
		"hook call therefore cannot be in a `match` arm, a loop, a lambda, a `defer` or a JSX directive, or after a " +
		"statement that may return.\n\n" +
		"A hook is one of React's, or a function of the project that calls one, directly or through other functions, " +
		"whatever its name. Modules that neither import `react` nor declare a component are not checked.",
	Help:  "Call the hook at the top of the body, or move the conditional part into a component of its own.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.208",
	Nodes: []ir.Kind{ir.Func},
	Examples: []rule.Example{rule.GlyphExample(`module main

import react { useId }

pub component Field(props: { labeled: bool }) -> Component {
  let id = match props.labeled { true => useId(), false => "", }
  return <input id={id} />
}
`, `match props.labeled { true => useId(), false => "", }`, "useId()")},
	Run: checkHookOrder,
})

func checkHookOrder(pass *rule.Pass) {
	if !importsReact(pass.Unit) && !slices.ContainsFunc(pass.Nodes(ir.Func), func(n *ir.Node) bool { return n.Has(ir.Component) }) {
		return
	}
	hooks := hookFinder{pass: pass, results: map[string]string{}}
	for _, function := range pass.Nodes(ir.Func) {
		mayHaveReturned := false
		for statement := range function.Child(ir.Body).Children(ir.Statement) {
			for call := range statement.Preorder() {
				if call.Kind != ir.Call || findReactExport(call) == "" && !isProjectFunction(call.Symbol) {
					continue
				}
				context := findConditionalContext(call, function)
				if context == "" && mayHaveReturned {
					context = "after a statement that may return"
				}
				if context != "" {
					reportIfHook(pass, call, hooks.findHook(pass.Unit, call), context)
				}
			}
			mayHaveReturned = mayHaveReturned || statement.Kind != ir.Return && (irutil.Contains(statement, ir.Return) || irutil.Contains(statement, ir.Try))
		}
	}
}

func reportIfHook(pass *rule.Pass, call *ir.Node, hook, context string) {
	if hook == "" {
		return
	}
	subject := "the hook `" + hook + "`"
	if findReactExport(call) == "" {
		subject = fmt.Sprintf("`%s`, which uses %s,", call.Symbol.Name, subject)
	}
	irutil.Report(pass, call, rule.Finding{
		Message:  fmt.Sprintf("%s is called %s, so renders may call different hooks", subject, context),
		Declined: "moving the call changes when its arguments are evaluated",
	})
}

// findConditionalContext describes the innermost construct that may run call any number of times, or returns "".
func findConditionalContext(call, function *ir.Node) string {
	for n := call; n != function; n = n.Parent {
		switch parent := n.Parent; {
		case parent.Kind == ir.Arm:
			return "in a `match` arm"
		case n.Role == ir.Body && (parent.Kind == ir.For || parent.Kind == ir.Loop):
			return "in a loop"
		case parent.Kind == ir.Lambda:
			return "in a lambda"
		case parent.Has(ir.Deferred):
			return "in a `defer`"
		case n.Role == ir.Element && parent.Kind == ir.JSXElement && (parent.Name == "if" || parent.Name == "else"):
			return "inside `<" + parent.Name + ">`"
		}
	}
	return ""
}
