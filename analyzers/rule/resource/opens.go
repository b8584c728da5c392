// Package resource holds the facts about Go values that must be closed, and
// finds the paths on which one neither is closed nor escapes.
package resource

import (
	"fmt"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/analyzers/rule/summary"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
)

// OpensFact marks a function whose first result is a new resource that the caller must close.
type OpensFact struct {
	Mode Mode
	// FlagIndex is the index of the parameter that holds the os.O_* flags, if Mode is [ByFlags].
	FlagIndex int
}

// Mode says whether a resource is opened for writing.
type Mode uint8

// The modes.
const (
	ForReading Mode = iota
	ForWriting
	ByFlags
)

// AFact implements analysis.Fact.
func (*OpensFact) AFact() {}

func (f *OpensFact) String() string {
	return "opens(" + [...]string{"read", "write", fmt.Sprintf("flags %d", f.FlagIndex)}[f.Mode] + ")"
}

// Opens is the analyzer that owns [OpensFact].
var Opens = summary.New("opensresource", summarizeOpens)

// IsOpenedForWriting reports whether call returns a new file that may be
// written to. The analyzer of pass must require [Opens].
func IsOpenedForWriting(pass *rule.Pass, call *ir.Node) bool {
	fact := getOpensFact(Opens.Of(pass), call)
	return fact != nil && (fact.Mode == ForWriting || fact.Mode == ByFlags && !isReadOnly(irutil.GetChild(call, ir.Argument, fact.FlagIndex)))
}

// getOpensFact returns the fact of the callee of call, from the library table or the project. call may be any node.
func getOpensFact(table *summary.Table[OpensFact], call *ir.Node) *OpensFact {
	if !call.Is(ir.Call) || call.Symbol == nil {
		return nil
	}
	switch call.Symbol.Module {
	case "os", "io/ioutil", "io/fs", "net", "net/http", "crypto/tls", "archive/zip", "database/sql":
		return getLibraryOpensFact(call.Symbol.Address())
	}
	return table.Get(call.Symbol)
}

func getLibraryOpensFact(address string) *OpensFact {
	switch address {
	case "os::Create", "os::CreateTemp", "os::Root.Create", "io/ioutil::TempFile":
		return &OpensFact{Mode: ForWriting}
	case "os::OpenFile", "os::Root.OpenFile":
		return &OpensFact{Mode: ByFlags, FlagIndex: 1}
	case "os::Open", "os::OpenRoot", "os::OpenInRoot", "os::Root.Open", "os::Root.OpenRoot", "io/fs::FS.Open", "archive/zip::OpenReader",
		"net::Listener.Accept", "net::Dialer.Dial", "net::Dialer.DialContext", "net::ListenConfig.Listen", "net::ListenConfig.ListenPacket",
		"crypto/tls::Dial", "crypto/tls::DialWithDialer", "crypto/tls::Listen", "crypto/tls::Dialer.Dial", "crypto/tls::Dialer.DialContext",
		"net/http::Get", "net/http::Post", "net/http::PostForm", "net/http::RoundTripper.RoundTrip", "net/http::Transport.RoundTrip",
		"net/http::Client.Do", "net/http::Client.Get", "net/http::Client.Post", "net/http::Client.PostForm",
		"database/sql::DB.Query", "database/sql::DB.QueryContext", "database/sql::Conn.QueryContext", "database/sql::Tx.Query",
		"database/sql::Tx.QueryContext", "database/sql::Stmt.Query", "database/sql::Stmt.QueryContext",
		"database/sql::DB.Prepare", "database/sql::DB.PrepareContext", "database/sql::DB.Conn":
		return &OpensFact{}
	}
	isMethod := strings.Contains(address, ".")
	if !isMethod && (strings.HasPrefix(address, "net::Dial") || strings.HasPrefix(address, "net::Listen")) {
		return &OpensFact{}
	}
	return nil
}

// isReadOnly reports whether the os.O_* expression flags certainly has no write mode.
func isReadOnly(flags *ir.Node) bool {
	if flags == nil {
		return false
	}
	reads := flags.Is(ir.Number) && flags.Name == "0"
	for n := range flags.Preorder() {
		if n.Name == "O_WRONLY" || n.Name == "O_RDWR" {
			return false
		}
		reads = reads || n.Name == "O_RDONLY"
	}
	return reads
}

// summarizeOpens requires every returned resource to be new, and not to be closed or stored by function.
func summarizeOpens(table *summary.Table[OpensFact], function *ir.Node) *OpensFact {
	if result := function.Child(ir.Result); result == nil || !isCloser(result.Type) {
		return nil
	}
	var fact *OpensFact
	for statement := range irutil.ListReturns(function) {
		for _, call := range findReturnedValues(table.Flow, function, statement) {
			opened := getOpensFact(table, call)
			if opened == nil {
				return nil
			}
			if opened.Mode == ByFlags {
				opened = resolveFlags(function, irutil.GetChild(call, ir.Argument, opened.FlagIndex))
			}
			if fact == nil || opened.Mode != ForReading {
				fact = opened
			}
		}
	}
	return fact
}

// findReturnedValues returns the expressions other than nil that statement may
// return first. An element is nil where the value is unknown or has another owner.
func findReturnedValues(flow *cfg.Flow, function, statement *ir.Node) []*ir.Node {
	value := statement.Child(ir.Value).Unparen()
	if cfg.IsNil(value) {
		return nil
	} else if value != nil && value.Kind != ir.Ident {
		return []*ir.Node{value}
	}
	use, variable := statement, function.Child(ir.Result).Symbol
	if value != nil {
		use, variable = value, value.Symbol
	}
	if !variable.Has(ir.Local) || flow.Graph(function).IsShared(variable) {
		return []*ir.Node{nil}
	}
	var values []*ir.Node
	for _, definition := range flow.Graph(function).ReachingDefinitions(use) {
		switch {
		case definition.Variable != variable || definition.IsZero() || cfg.IsNil(definition.Value):
		case definition.ResultIndex > 0 || hasOtherOwner(definition):
			values = append(values, nil)
		default:
			values = append(values, definition.Value)
		}
	}
	return values
}

// hasOtherOwner reports whether the function stores the value of definition or defers its Close.
func hasOtherOwner(definition *cfg.Definition) bool {
	for _, use := range definition.Uses {
		if use.Kind != ir.Ident {
			continue
		}
		// A function that returns a response has usually consumed its body.
		if isResponse(use.Type) && (use.Role == ir.Argument || use.Selected() == "Body") && !isOnFailurePath(use) {
			return true
		}
		if use.Role == ir.Value && use.Parent.Kind != ir.Return || use.Role == ir.Element || cfg.IsDeferred(findClose(use)) {
			return true
		}
	}
	return false
}

// isOnFailurePath reports whether n is in a block that ends by returning nil as its first result.
func isOnFailurePath(n *ir.Node) bool {
	last := n.Enclosing(ir.Block).Last
	return last.Is(ir.Return) && cfg.IsNil(last.First)
}

// resolveFlags returns the fact of function, which opens a file with flags.
func resolveFlags(function, flags *ir.Node) *OpensFact {
	if isReadOnly(flags) || flags == nil {
		return &OpensFact{}
	}
	fact := &OpensFact{Mode: ForWriting}
	for n := range flags.Preorder() {
		if n.Name == "O_WRONLY" || n.Name == "O_RDWR" {
			return &OpensFact{Mode: ForWriting}
		}
		if index := irutil.FindParameterIndex(function, n); index >= 0 {
			fact = &OpensFact{Mode: ByFlags, FlagIndex: index}
		}
	}
	return fact
}

// isCloser reports whether t has a Close method, or is an HTTP response.
func isCloser(t ir.Type) bool {
	if kind := ir.KindOf(t); kind != ir.PointerType && kind != ir.InterfaceType {
		return false
	}
	return irutil.HasMethod(t, "Close") || isResponse(t)
}

func isResponse(t ir.Type) bool { return irutil.IsLibrary(ir.DeclarationOf(t), "net/http", "Response") }
