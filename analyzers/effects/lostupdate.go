package effects

import (
	"cmp"
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// LostUpdate is E0225.
var LostUpdate = rule.New(rule.Rule{
	Code: "E0225", Name: "lostupdate", Title: "value read before an `await` is written back after it",
	Explanation: "Other tasks run during an `await`. If a field or element is read before one and written after it with a value " +
		"made from that read, whatever another task stored there in between is lost.\n\n" +
		"Only shared values count: those reached through a parameter, or through what an async lambda captures. " +
		"The old value must reach the write, directly or through `let` bindings that are never reassigned. " +
		"Elements with a fixed key are checked from Glyph 0.1.180 on, and lambdas from 0.1.192.",
	Help:  "Wait first, then read and write with no `await` between them.",
	Stage: rule.Typecheck, Languages: ir.Glyph, Since: "0.1.77",
	Nodes: []ir.Kind{ir.Await}, Needs: cfg.Needs,
	Examples: []rule.Example{rule.GlyphExample(`module main

pub type Account = { balance: number }

pub async fn charge(account: Account, quote: async fn() -> number) -> void {
  let before = account.balance
  let fee = await quote()
  mut account.balance = before - fee
}
`, "let before = account.balance\n  let fee = await quote()", "let fee = await quote()\n  let before = account.balance")},
	Run: checkLostUpdate,
})

func checkLostUpdate(pass *rule.Pass) {
	type site struct {
		function *ir.Node
		path     accessPath
	}
	lastWrite := map[site]ir.Pos{}
	for _, write := range pass.Nodes(ir.Assign) {
		target := write.Child(ir.Target)
		if target.Is(ir.Ident) {
			continue
		}
		function := irutil.FindEnclosingFunction(write)
		if !function.Has(ir.Async) {
			continue
		}
		written, fixed := resolveAccessPath(target)
		if !fixed || !isShared(pass, written.root, function) {
			continue
		}
		// A read before the previous write to the same path is not stale.
		search := staleReadSearch{pass: pass, write: write, function: function, path: written, seen: map[*ir.Symbol]bool{}}
		search.after = max(function.Span.Start, lastWrite[site{function, written}])
		lastWrite[site{function, written}] = write.Span.End
		read, await := search.findRead(write.Child(ir.Value))
		if read == nil {
			continue
		}
		finding := rule.Finding{
			Message: fmt.Sprintf("`%s` is computed from `%s`, which was read before `%s`, so a concurrent update is lost",
				irutil.FormatExcerpt(pass, target), irutil.FormatExcerpt(pass, read), irutil.FormatExcerpt(pass, await)),
			Cause:       target.Symbol,
			Constraints: []string{"leave no `await` between the read and the write: hiding the read in a helper or a reassigned name keeps the race"},
			Declined:    "what was awaited may itself depend on the old value",
		}
		if function.Kind == ir.Lambda {
			finding.Since = "0.1.192"
		} else if written.indexed {
			finding.Since = "0.1.180"
		}
		irutil.Report(pass, write, finding)
	}
}

func isShared(pass *rule.Pass, root *ir.Symbol, function *ir.Node) bool {
	declaration := pass.Declaration(root)
	return root.Kind == ir.ParamSymbol || root.Has(ir.Local) && declaration != nil && !function.Span.Contains(declaration.Span)
}

// staleReadSearch looks for a read of an access path that reaches a write across an await.
type staleReadSearch struct {
	pass            *rule.Pass
	write, function *ir.Node
	path            accessPath
	// after is where reads start to count.
	after ir.Pos
	seen  map[*ir.Symbol]bool
}

func (s *staleReadSearch) findRead(value *ir.Node) (read, await *ir.Node) {
	for values := []*ir.Node{value}; len(values) > 0 && read == nil; values = values[1:] {
		values[0].Walk(func(n *ir.Node) bool {
			if read != nil || n.Kind == ir.Lambda {
				return false
			}
			if n.Kind == ir.Ident {
				if source := s.findInitializer(n.Symbol); source != nil {
					values = append(values, source)
				}
			} else if p, fixed := resolveAccessPath(n); fixed && p == s.path {
				await = s.findAwaitAfter(n)
				if await != nil {
					read = n
				}
			}
			return true
		})
	}
	return read, await
}

// findInitializer returns the value of the `let` that binds variable, if it is
// never reassigned and this search has not visited it.
func (s *staleReadSearch) findInitializer(variable *ir.Symbol) *ir.Node {
	if !variable.Has(ir.Local) || variable.Has(ir.Reassigned) || s.seen[variable] {
		return nil
	}
	s.seen[variable] = true
	if binding := s.pass.Declaration(variable); binding != nil && binding.Parent.Kind == ir.Let && binding.Span.Start >= s.after {
		return binding.Parent.Child(ir.Value)
	}
	return nil
}

// findAwaitAfter returns an await that can suspend on a path from read to the write, or nil.
func (s *staleReadSearch) findAwaitAfter(read *ir.Node) (found *ir.Node) {
	target := s.write.Child(ir.Target).Unparen()
	cfg.Walk(cfg.Of(s.pass).Graph(s.function), read, (*ir.Node)(nil), func(await *ir.Node, step cfg.Step) (*ir.Node, bool) {
		n := step.Node
		if n == target {
			found = cmp.Or(found, await)
			return await, false
		}
		// `await account.pending` waits for the value that was read, which is then current.
		if await == nil && n.Kind == ir.Await && step.Kind == cfg.Evaluate && (!n.Span.Contains(read.Span) || irutil.Contains(n, ir.Call)) {
			await = n
		}
		return await, found == nil && n != read && n.Span.Start < s.write.Span.End
	})
	return found
}
