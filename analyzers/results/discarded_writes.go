package results

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// writeMethods are the methods whose error result an interface of package io requires.
var writeMethods = []string{"Write", "WriteString", "WriteByte", "WriteRune"}

// isHarmlessWrite reports whether the call writes output whose loss is impossible,
// reported by a later call, or cannot be reported anywhere.
func (e *exemptions) isHarmlessWrite(c callee) bool {
	switch {
	case c.matches("fmt::Fprint*") || c.hasSignatureLike("Fprint"):
		return getTypeAddress(c.argument(0)) != "os::File" || e.isStandardStream(c.argument(0))
	case c.hasSignatureLike("Print"):
		return true
	case c.matches("io::WriteString", "encoding/binary::Write", "net/http::Header.Write", "go/printer::Fprint", "go/printer::Config.Fprint"):
		return e.isSafeWriter(c.argument(0)) || e.isRenderTarget(c.argument(0))
	case c.matches("io::Copy", "io::CopyN", "io::CopyBuffer"):
		// A goroutine that forwards a stream ends with an error whenever either side closes.
		isForwarding := isInGoroutine(c.call) && !canReturnError(c.call)
		return isForwarding || isResponseWriter(c.argument(0)) || e.isSafeWriter(c.argument(0)) && isInMemory(c.argument(1)) || isDrain(c)
	case c.receiver == nil:
		return false
	case c.isNamed(writeMethods...):
		return e.isSafeWriter(c.receiver) || c.matches("bufio::Writer.*") || e.isSafeCompressor(c.receiver) || e.isRenderTarget(c.receiver)
	case c.matches("text/tabwriter::Writer.Flush"):
		return !e.wraps(c.receiver, func(target *ir.Node) bool { return getTypeAddress(target) == "os::File" && !e.isStandardStream(target) })
	case c.isNamed("Flush"):
		return c.receiver.Is(ir.Member) && e.isRenderTarget(c.receiver) || e.wraps(c.receiver, func(target *ir.Node) bool {
			return e.isStandardStream(target) || isResponseWriter(target) || isInMemory(target)
		})
	case c.isNamed("Encode"):
		return e.wraps(c.receiver, func(target *ir.Node) bool {
			return isResponseWriter(target) || !canReturnError(c.call) && (isInMemory(target) || e.isStandardStream(target))
		})
	}
	return false
}

// hasSignatureLike reports whether the callee has the name and the results of a
// family of functions in fmt: Print or Fprint.
func (c callee) hasSignatureLike(family string) bool {
	hasName := slices.ContainsFunc([]string{"", "f", "ln"}, func(suffix string) bool { return strings.HasSuffix(c.name, family+suffix) })
	return hasName && ir.FailureIndex(c.call.Type) == 1 && ir.KindOf(c.call.Type.Args()[0]) == ir.NumberType
}

// isSafeWriter reports whether a write to n prints, cannot fail, or fails again at Flush.
func (e *exemptions) isSafeWriter(n *ir.Node) bool {
	flush := irutil.FindMethod(irutil.NodeType(n), "Flush")
	return isInMemory(n) || isResponseWriter(n) || getTypeAddress(n) == "fmt::State" || e.isStandardStream(n) ||
		flush != nil && ir.KindOf(flush.Result) == ir.ErrorType || getTypeAddress(n) == "encoding/csv::Writer"
}

// isRenderTarget reports whether n is a writer other than a file that a function
// without an error result receives and prints to: a field, or a parameter that it
// writes to repeatedly. As with fmt.Fprint, the writer's owner detects a failure.
func (e *exemptions) isRenderTarget(n *ir.Node) bool {
	if n == nil || n.Symbol == nil || canReturnError(n) || getTypeAddress(n) == "os::File" {
		return false
	}
	return n.Is(ir.Member) || n.Symbol.Is(ir.ParamSymbol) && e.getUsage(n).writeCounts[n.Symbol] > 1
}

// isSafeCompressor reports whether n is a compressing or encoding writer whose destination is a buffer or an HTTP response.
func (e *exemptions) isSafeCompressor(n *ir.Node) bool {
	// An archive writer also fails on an entry of the wrong size.
	return !strings.HasPrefix(getTypeAddress(n), "archive/") && e.wraps(n, func(target *ir.Node) bool { return isInMemory(target) || isResponseWriter(target) })
}

// isInMemory reports whether n is a buffer, a reader of one, or a hash.
func isInMemory(n *ir.Node) bool {
	return slices.Contains([]string{"bytes::Buffer", "bytes::Reader", "strings::Builder", "strings::Reader"}, getTypeAddress(n)) ||
		hasMethod(n, "Sum") && hasMethod(n, "BlockSize")
}

// isResponseWriter reports whether n is an HTTP response. A write to it fails
// when the client has disconnected, and then no error can be sent.
func isResponseWriter(n *ir.Node) bool { return hasMethod(n, "WriteHeader") && hasMethod(n, "Header") }

// isStandardStream reports whether n is standard output or error, or a variable that only holds them.
func (e *exemptions) isStandardStream(n *ir.Node) bool {
	isOther := func(n *ir.Node) bool {
		return !slices.Contains([]string{"os::Stdout", "os::Stderr", "io::Discard"}, n.Symbol.Address())
	}
	if n == nil || !isOther(n) {
		return n != nil
	}
	values := e.getUsage(n).assignedValues[n.Symbol]
	return n.Symbol.Is(ir.VarSymbol) && len(values) > 0 && !slices.ContainsFunc(values, isOther)
}

// wraps reports whether n is always the result of a constructor, such as
// bufio.NewWriter, whose first argument satisfies isTarget.
func (e *exemptions) wraps(n *ir.Node, isTarget func(*ir.Node) bool) bool {
	origins := []*ir.Node{n}
	if !n.Is(ir.Call) {
		origins = e.getUsage(n).findOrigins(n)
	}
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(origin *ir.Node) bool {
		return !origin.Is(ir.Call) || !strings.HasPrefix(irutil.GetCalleeName(origin), "New") || !isTarget(origin.Child(ir.Argument).Unparen())
	})
}

// isDrain reports whether the call copies to io.Discard, so that a connection
// can be reused. A function with a named error result can still report a failure.
func isDrain(c callee) bool {
	target := c.argument(0)
	if target == nil || target.Symbol.Address() != "io::Discard" && target.Symbol.Address() != "io/ioutil::Discard" {
		return false
	}
	for result := range c.call.Enclosing(ir.Func).Children(ir.Result) {
		if result.Kind == ir.Param && result.Symbol != nil && ir.KindOf(result.Symbol.Type) == ir.ErrorType {
			return false
		}
	}
	return true
}
