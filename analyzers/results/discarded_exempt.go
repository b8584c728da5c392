package results

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// exemptions recognizes the unchecked errors that need no handling. They are
// properties of Go symbols, so none applies to a Glyph call.
type exemptions struct {
	pass *rule.Pass
	// usages caches the analysis of each top-level declaration.
	usages map[*ir.Node]*usage
	// callCounts is built on first use.
	callCounts map[calleeKey]*callCount
}

func newExemptions(pass *rule.Pass) *exemptions {
	return &exemptions{pass: pass, usages: map[*ir.Node]*usage{}}
}

func (e *exemptions) isExempt(statement *ir.Node, c callee) bool {
	// In `if f.Close(); err != nil` the author meant to check the error.
	if statement.Role == ir.Init && statement.Parent.Child(ir.Condition).Child(ir.Left).TypeKind() == ir.ErrorType {
		return false
	}
	if c.call.TypeKind() == ir.ResultType || c.call.TypeKind() == ir.PromiseType {
		return false
	}
	return e.isTestScaffolding(statement, c) || e.isHarmlessWrite(c) || e.isHarmlessCleanup(statement, c) ||
		c.isConventionallyIgnored() || c.isChainedSetter() || e.isProvenInfallible(c) || e.isInfallibleTraversal(c) || e.isDocumentedAsIgnored(statement) ||
		e.isUsuallyDiscarded(statement, c) || isDetectedLater(statement, c)
}

// isInfallible reports whether the call is exempt even under `strict`, as it is in errcheck.
func (c callee) isInfallible() bool {
	if c.matches("fmt::Fprint*") {
		target := c.argument(0)
		return slices.Contains([]string{"bytes::Buffer", "strings::Builder"}, getTypeAddress(target)) || target != nil && target.Symbol.Address() == "os::Stderr"
	}
	return c.matches(
		"fmt::Print", "fmt::Printf", "fmt::Println", "errors::AsType",
		"bytes::Buffer.Write", "bytes::Buffer.WriteByte", "bytes::Buffer.WriteRune", "bytes::Buffer.WriteString",
		"strings::Builder.Write*", "hash::Hash.Write", "hash::Hash32.Write", "hash::Hash64.Write", "hash/maphash::Hash.Write*",
		"crypto/sha3::SHA3.Write", "crypto/sha3::SHAKE.Write", "crypto/sha3::SHAKE.Read",
		"crypto/rand::Read", "math/rand::Read", "math/rand::Rand.Read",
		"io::PipeReader.CloseWithError", "io::PipeWriter.CloseWithError",
	)
}

// isConventionallyIgnored reports whether the callee fails only for an invalid
// constant argument, or its failure shows in a later call or needs no response.
func (c callee) isConventionallyIgnored() bool {
	switch {
	case c.isNamed("SetDeadline", "SetReadDeadline", "SetWriteDeadline", "AddToScheme"):
		return true
	case c.matches("os::Setenv", "os::Unsetenv"):
		name := c.argument(0)
		return name.Is(ir.String) || name != nil && name.Symbol.Is(ir.ConstSymbol)
	case c.matches("flag::Set", "flag::FlagSet.Set", "flag::Value.Set", "github.com/spf13/pflag::FlagSet.Set"):
		return c.argument(0).Is(ir.String)
	case c.isNamed("Serve", "Run") && c.call.Parent.Has(ir.Spawned) && getTypeAddress(c.argument(0)) == "context::Context":
		// A background service returns when its context is canceled.
		return true
	case c.isNamed("Serve"):
		// The listener is already bound, and Serve returns an error on every shutdown.
		return hasMethod(c.argument(0), "Accept")
	case c.matches("golang.org/x/sync/semaphore::Weighted.Acquire"):
		return c.argument(0).Is(ir.Call) && resolveCallee(c.argument(0)).matches("context::Background", "context::TODO")
	}
	return c.matches(
		"os::Process.Kill", "os::Process.Signal", "bytes::Reader.Seek", "strings::Reader.Seek", "math/rand/v2::ChaCha8.Read",
		"bufio::Reader.Unread*", "bytes::Buffer.Unread*", "bytes::Reader.Unread*", "strings::Reader.Unread*",
		"flag::FlagSet.Parse", "go.uber.org/automaxprocs/maxprocs::Set", "net::TCPConn.Set*", "net/http::ResponseController.Flush",
		"log::Output", "log::Logger.Output", "log/syslog::Writer.*", "github.com/go-kit/log::Logger.Log", "github.com/go-kit/kit/log::Logger.Log",
		"go.uber.org/zap/zapcore::ObjectEncoder.Add*", "go.uber.org/zap::Logger.Sync", "go.uber.org/zap::SugaredLogger.Sync",
		"github.com/spf13/pflag::FlagSet.Mark*", "github.com/spf13/pflag::FlagSet.SetAnnotation",
		"github.com/spf13/cobra::Mark*", "github.com/spf13/cobra::Command.Mark*", "github.com/spf13/cobra::Command.RegisterFlagCompletionFunc",
		"github.com/spf13/cobra::Command.Help", "github.com/spf13/cobra::Command.Usage",
		"github.com/spf13/viper::Bind*", "github.com/spf13/viper::Viper.Bind*",
	)
}

// isChainedSetter reports whether the callee is a method of an error type that
// returns its receiver's type, so that calls can be chained.
func (c callee) isChainedSetter() bool {
	kind := c.call.TypeKind()
	// An interface's Unwrap or Cause has no parameter and returns another error.
	isSetter := kind == ir.PointerType || kind == ir.InterfaceType && c.argument(0) != nil
	return isSetter && c.promotedAddress != "" && getTypeAddress(c.call) == getTypeAddress(c.receiver)
}

// isDocumentedAsIgnored reports whether a comment on or above statement says that its error is ignored.
func (e *exemptions) isDocumentedAsIgnored(statement *ir.Node) bool {
	file := e.pass.FileAt(statement.Span.Start)
	comment := cmp.Or(file.Text(ir.Span{Start: statement.Span.End, End: file.LineEnd(statement.Span.End)}), file.DocComment(statement))
	// A suppression comment is for the driver, which also checks that it is used.
	if strings.Contains(comment, ":ignore") || e.pass.HasSuppressionComment(statement.Span.Start) {
		return false
	}
	comment = strings.ReplaceAll(strings.ToLower(comment), "-", " ")
	return strings.Contains(comment, "best effort") || strings.Contains(comment, "ignor") && (strings.Contains(comment, "err") || strings.Contains(comment, "fail"))
}

// isDetectedLater reports whether the call creates a directory and a later
// statement checks an error, as the first use of a missing directory does.
func isDetectedLater(statement *ir.Node, c callee) bool {
	if !c.isNamed("Mkdir", "MkdirAll") {
		return false
	}
	for n := range listFollowingNodes(statement) {
		if isFallible(n) && !n.Parent.Is(ir.ExprStmt) {
			return true
		}
	}
	return false
}

// listFollowingNodes yields the nodes after statement in its top-level declaration.
func listFollowingNodes(statement *ir.Node) iter.Seq[*ir.Node] {
	return func(yield func(*ir.Node) bool) {
		remaining := maxFollowingNodes
		for ancestor := statement; !ancestor.Parent.Is(ir.Root); ancestor = ancestor.Parent {
			for sibling := ancestor.Next; sibling != nil; sibling = sibling.Next {
				for n := range sibling.Preorder() {
					remaining--
					if remaining < 0 || !yield(n) {
						return
					}
				}
			}
		}
	}
}

// maxFollowingNodes keeps the time linear in the length of a function.
const maxFollowingNodes = 2000

// canReturnError reports whether the innermost function around n has an error result.
func canReturnError(n *ir.Node) bool {
	if n == nil {
		return false
	}
	function := n.Enclosing(ir.Func, ir.Lambda)
	return function != nil && ir.FailureIndex(function.ResultType()) >= 0
}
