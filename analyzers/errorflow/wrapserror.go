package errorflow

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/analyzers/rule/summary"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// wrapsFact describes the errors of a function that wraps at least one. A cause
// is the address of a sentinel variable or of an error type.
type wrapsFact struct {
	// Wrapped are the causes that the function is known to wrap, and Bare those that it returns unwrapped.
	Wrapped, Bare []string
	// WrapsUnknown and ReturnsUnknown are set if it does the same with an error of unknown origin.
	WrapsUnknown, ReturnsUnknown bool
}

func (*wrapsFact) AFact() {}

func (f *wrapsFact) String() string { return fmt.Sprint("wraps", f.Wrapped) }

// hides reports whether the function can return cause wrapped, and never in a form that the test finds. f may be nil.
func (f *wrapsFact) hides(cause string, isOSPredicate bool) bool {
	if f == nil || slices.Contains(f.Bare, cause) {
		return false
	}
	if isOSPredicate && (f.ReturnsUnknown || slices.Contains(f.Bare, pathError)) {
		return false
	}
	// An error of unknown origin may be an unwrapped library sentinel, but is rarely one
	// that the project wraps.
	isProjectCause := !strings.HasPrefix(cause, "io") && !strings.HasPrefix(cause, "syscall") && !strings.HasPrefix(cause, "context")
	return slices.Contains(f.Wrapped, cause) && (isProjectCause || !f.ReturnsUnknown) || f.WrapsUnknown && !f.ReturnsUnknown
}

type wrapsTable = summary.Table[wrapsFact]

var wrappers = summary.New("wrapserror", summarizeWraps)

// pathError is the type that the functions of package os return, and that its predicates unwrap.
const pathError = "io/fs::PathError"

// osPredicates maps the predicates that do not unwrap to the sentinels that they look for.
var osPredicates = map[string]string{"os::IsNotExist": "io/fs::ErrNotExist", "os::IsExist": "io/fs::ErrExist", "os::IsPermission": "io/fs::ErrPermission"}

// getWrapsFact returns the fact of the callee of call, from the library table or the project.
func getWrapsFact(table *wrapsTable, call *ir.Node) *wrapsFact {
	switch call.Symbol.Address() {
	case "net/http::Client.Do", "net/http::Client.Get", "net/http::Client.Post", "net/http::Get", "net/http::Post":
		return &wrapsFact{Bare: []string{"net/url::Error"}, WrapsUnknown: true}
	case "os::Open", "os::OpenFile", "os::Create", "os::Stat", "os::Lstat", "os::ReadFile", "os::WriteFile", "os::ReadDir", "os::Remove", "os::Mkdir", "os::MkdirAll":
		return &wrapsFact{Bare: []string{pathError}, Wrapped: []string{"io/fs::ErrNotExist", "io/fs::ErrExist", "io/fs::ErrPermission", "syscall::Errno"}}
	case "strconv::Atoi", "strconv::ParseInt", "strconv::ParseUint", "strconv::ParseFloat", "strconv::ParseBool":
		return &wrapsFact{Bare: []string{"strconv::NumError"}, Wrapped: []string{"strconv::ErrRange", "strconv::ErrSyntax"}}
	}
	return table.Get(call.Symbol)
}

// getCauseAddress returns the address of the sentinel variable that n names or of the error type of n, or "".
func getCauseAddress(n *ir.Node) string {
	if n == nil {
		return ""
	}
	if n.Kind != ir.Call && n.Symbol.Is(ir.VarSymbol) && !n.Symbol.Has(ir.Local) {
		// Package os re-exports these sentinels.
		if sentinel := "io/fs::" + n.Name; n.Symbol.Module == "os" && slices.Contains([]string{"ErrNotExist", "ErrExist", "ErrPermission", "ErrClosed"}, n.Name) {
			return sentinel
		}
		return n.Symbol.Address()
	}
	if kind := n.TypeKind(); kind == ir.ErrorType || kind == ir.InterfaceType {
		return ""
	}
	return ir.DeclarationOf(n.Type).Address()
}

// formatCause shortens the address of a cause to the form in which Go code names it.
func formatCause(cause string) string { return strings.Replace(path.Base(cause), "::", ".", 1) }

func summarizeWraps(table *wrapsTable, function *ir.Node) *wrapsFact {
	if !returnsError(function) || !irutil.Contains(function.Last, ir.Call) {
		return nil
	}
	collector := errorCollector{table: table, graph: table.Flow.Graph(function), visited: map[visit]bool{}}
	for statement := range irutil.ListReturns(function) {
		if statement.Last == nil {
			return nil
		}
		collector.add(statement.Last, false)
	}
	fact := &collector.fact
	// A deferred closure can replace a named result.
	if fact.Wrapped == nil && (!fact.WrapsUnknown || fact.ReturnsUnknown) || function.Child(ir.Result).Kind == ir.Param && irutil.Contains(function.Last, ir.Lambda) {
		return nil
	}
	slices.Sort(fact.Wrapped)
	slices.Sort(fact.Bare)
	fact.Wrapped, fact.Bare = slices.Compact(fact.Wrapped), slices.Compact(fact.Bare)
	return fact
}

// errorCollector traces the errors that one function returns back to their causes.
type errorCollector struct {
	table   *wrapsTable
	graph   *cfg.Graph
	fact    wrapsFact
	visited map[visit]bool
}

type visit struct {
	value     *ir.Node
	isWrapped bool
}

// add records the causes of the expression value, which is nil if it is unknown.
func (c *errorCollector) add(value *ir.Node, isWrapped bool) {
	value = value.Unparen()
	if cfg.IsNil(value) || c.visited[visit{value, isWrapped}] {
		return
	}
	c.visited[visit{value, isWrapped}] = true
	switch cause := getCauseAddress(value); {
	case cause != "":
		c.addFact(&wrapsFact{Bare: []string{cause}}, isWrapped)
	case isLocalError(value) && !c.graph.IsShared(value.Symbol):
		for _, definition := range c.graph.ReachingDefinitions(value) {
			if !definition.IsZero() {
				c.add(definition.Value, isWrapped)
			}
		}
	case value.Is(ir.Call) && createsError(value):
		for argument := range value.Children(ir.Argument) {
			if wrapsArguments(value) && ir.FailureIndex(argument.Type) == 0 {
				c.add(argument, true)
			}
		}
	case value.Is(ir.Call) && getWrapsFact(c.table, value) != nil:
		c.addFact(getWrapsFact(c.table, value), isWrapped)
	default:
		c.addFact(&wrapsFact{ReturnsUnknown: true}, isWrapped)
	}
}

// addFact merges the errors of a callee, which the function wraps once more if isWrapped.
func (c *errorCollector) addFact(callee *wrapsFact, isWrapped bool) {
	c.fact.Wrapped = append(c.fact.Wrapped, callee.Wrapped...)
	c.fact.WrapsUnknown = c.fact.WrapsUnknown || callee.WrapsUnknown || isWrapped && callee.ReturnsUnknown
	if isWrapped {
		c.fact.Wrapped = append(c.fact.Wrapped, callee.Bare...)
	} else {
		c.fact.Bare = append(c.fact.Bare, callee.Bare...)
		c.fact.ReturnsUnknown = c.fact.ReturnsUnknown || callee.ReturnsUnknown
	}
}

// createsError reports whether call is fmt.Errorf or a constructor of a package named errors.
func createsError(call *ir.Node) bool {
	name := irutil.GetCalleeName(call)
	isErrorsPackage := call.First.Is(ir.Member) && call.First.First.Name == "errors"
	return call.Symbol.Address() == "fmt::Errorf" ||
		isErrorsPackage && (name == "New" || name == "Errorf" || name == "Join" || strings.HasPrefix(name, "Wrap") || strings.HasPrefix(name, "With"))
}

// wrapsArguments reports whether the error that call creates unwraps to its arguments.
func wrapsArguments(call *ir.Node) bool {
	format := call.Child(ir.Argument)
	return irutil.GetCalleeName(call) != "Errorf" || format.Is(ir.String) && strings.Contains(format.Name, "%w")
}
