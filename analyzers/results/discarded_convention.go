package results

import (
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Thresholds for treating a discarded error as a convention of the package.
const (
	minDiscardedPercent   = 60
	minDiscardingCallers  = 8
	minDiscardedTestCalls = 4
)

// calleeKey separates the calls in test files, so that tests do not affect findings in other files.
type calleeKey struct {
	symbol     *ir.Symbol
	isTestCall bool
}

type callCount struct {
	total, discarded int
	// callers are the functions that discard the result.
	callers map[*ir.Node]bool
}

// isUsuallyDiscarded reports whether the unit routinely discards the
// error of the callee, a function of the project. Another such call is assumed to be deliberate.
func (e *exemptions) isUsuallyDiscarded(statement *ir.Node, c callee) bool {
	if !c.symbol.Has(ir.InProject) || c.address == "" {
		return false
	}
	key := calleeKey{c.symbol, irutil.IsInTestFile(e.pass, statement)}
	count := e.countCalls()[key]
	if count == nil {
		return false
	}
	// Tests check the call under test, and repeat it unchecked as setup.
	if key.isTestCall {
		return count.discarded >= minDiscardedTestCalls
	}
	// A function whose error no caller uses may have just gained that result.
	isEstablished := count.discarded < count.total
	return isEstablished && len(count.callers) >= minDiscardingCallers &&
		100*count.discarded >= minDiscardedPercent*count.total
}

func (e *exemptions) countCalls() map[calleeKey]*callCount {
	if e.callCounts != nil {
		return e.callCounts
	}
	e.callCounts = map[calleeKey]*callCount{}
	for _, call := range e.pass.Nodes(ir.Call) {
		if !call.Symbol.Has(ir.InProject) {
			continue
		}
		key := calleeKey{call.Symbol, irutil.IsInTestFile(e.pass, call)}
		if e.callCounts[key] == nil {
			e.callCounts[key] = &callCount{callers: map[*ir.Node]bool{}}
		}
		count := e.callCounts[key]
		count.total++
		if statement := irutil.IncludeParens(call).Parent; statement.Is(ir.ExprStmt) && !statement.Has(ir.Spawned) && !isTeardown(statement) {
			count.discarded++
			count.callers[call.Enclosing(ir.Func)] = true
		}
	}
	return e.callCounts
}
