package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/surelint/surelint/driver/diagnostic"
)

// editor is a JSON-RPC client connected to the binary.
type editor struct {
	protocol.UnimplementedClient
	project
	server protocol.Server

	published   chan *protocol.PublishDiagnosticsParams
	messages    chan string
	diagnostics map[uri.URI]*protocol.PublishDiagnosticsParams
	buffers     map[string]string
	versions    map[string]int32
}

// waitTimeout limits how long a failing test blocks.
const waitTimeout = 30 * time.Second

type lspCodec struct{}

func (lspCodec) Marshal(value any) ([]byte, error)      { return protocol.Marshal(value) }
func (lspCodec) Unmarshal(data []byte, value any) error { return protocol.Unmarshal(data, value) }

// newEditor opens the project through a symbolic link, which is common in
// editors.
func newEditor(t *testing.T, name, options string) *editor {
	t.Parallel()
	linked := project{t, filepath.Join(t.TempDir(), "a lînk")}
	must(t, os.Symlink(newProject(t, "testdata/projects/"+name+".txtar").dir, linked.dir))
	return linked.openEditor(options)
}

func (p project) openEditor(options string) *editor {
	t := p.t
	e := &editor{
		project: p, published: make(chan *protocol.PublishDiagnosticsParams, 1000), messages: make(chan string, 1000),
		diagnostics: map[uri.URI]*protocol.PublishDiagnosticsParams{}, buffers: map[string]string{}, versions: map[string]int32{},
	}
	command := project{t, t.TempDir()}.newServerCommand("lsp")
	stdin, err := command.StdinPipe()
	must(t, err)
	stdout, err := command.StdoutPipe()
	must(t, err)
	must(t, command.Start())

	ctx := context.Background()
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{stdout, stdin}), jsonrpc2.WithCodec(lspCodec{}))
	conn.Go(ctx, protocol.ClientHandler(e, jsonrpc2.MethodNotFoundHandler))
	e.server = protocol.ServerDispatcher(conn)
	t.Cleanup(func() {
		must(t, e.server.Shutdown(ctx))
		must(t, e.server.Exit(ctx))
		must(t, command.Wait())
	})

	params := &protocol.InitializeParams{InitializationOptions: protocol.LSPAny(options), Capabilities: parseCodeActionCapabilities(t)}
	params.WorkspaceFolders = protocol.NewNullable([]protocol.WorkspaceFolder{{URI: uri.File(e.dir)}})
	_, err = e.server.Initialize(ctx, params)
	must(t, err)
	must(t, conn.Notify(ctx, protocol.MethodInitialized, nil))
	must(t, conn.Notify(ctx, "$/unheardOf", nil))
	_, err = conn.Call(ctx, "unheardOf", nil, nil)
	if rpcErr, ok := errors.AsType[*jsonrpc2.Error](err); !ok || rpcErr.Code != jsonrpc2.MethodNotFound {
		t.Errorf("an unknown method gets %v", err)
	}
	return e
}

func (e *editor) PublishDiagnostics(_ context.Context, params *protocol.PublishDiagnosticsParams) error {
	e.published <- params
	return nil
}

func (e *editor) ShowMessage(_ context.Context, params *protocol.ShowMessageParams) error {
	e.messages <- params.Message
	return nil
}

func (e *editor) document(name string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(e.path(name))}
}

// edit replaces text in a buffer, opening it first if necessary.
func (e *editor) edit(name, old, new string) {
	if _, open := e.buffers[name]; !open {
		e.buffers[name] = e.read(name)
		must(e.t, e.server.DidOpen(e.t.Context(), &protocol.DidOpenTextDocumentParams{
			TextDocument: protocol.TextDocumentItem{URI: e.document(name).URI, Text: e.buffers[name]},
		}))
	}
	e.buffers[name] = strings.Replace(e.buffers[name], old, new, 1)
	e.versions[name]++
	must(e.t, e.server.DidChange(e.t.Context(), &protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.document(name), Version: e.versions[name]},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangeWholeDocument{Text: e.buffers[name]}},
	}))
}

// waitForCodes blocks until the diagnostics of the file's latest version have
// exactly these codes.
func (e *editor) waitForCodes(name string, codes ...string) []protocol.Diagnostic {
	e.t.Helper()
	for timeout := time.After(waitTimeout); ; {
		var got []string
		if shown := e.diagnostics[e.document(name).URI]; shown != nil {
			for _, d := range shown.Diagnostics {
				got = append(got, string(d.Code.(protocol.String)))
			}
			if version, _ := shown.Version.Get(); version == e.versions[name] && slices.Equal(got, codes) {
				return shown.Diagnostics
			}
		}
		select {
		case params := <-e.published:
			e.diagnostics[params.URI] = params
		case <-timeout:
			e.t.Fatalf("%s shows %v, want %v", name, got, codes)
		}
	}
}

func (e *editor) listActions(name string, at protocol.Range, only protocol.CodeActionKind) (actions []*protocol.CodeAction) {
	response, err := e.server.CodeAction(e.t.Context(), &protocol.CodeActionParams{
		TextDocument: e.document(name), Range: at, Context: protocol.CodeActionContext{Only: []protocol.CodeActionKind{only}},
	})
	must(e.t, err)
	for _, action := range response {
		actions = append(actions, action.(*protocol.CodeAction))
	}
	return actions
}

// applyAction returns the buffer's text after action, counting positions in
// UTF-16 code units.
func (e *editor) applyAction(name string, action *protocol.CodeAction) string {
	units := utf16.Encode([]rune(e.buffers[name]))
	offset := func(at protocol.Position) int {
		lines := strings.SplitAfter(e.buffers[name], "\n")[:at.Line]
		return len(utf16.Encode([]rune(strings.Join(lines, "")))) + int(at.Character)
	}
	for _, edit := range slices.Backward(action.Edit.Changes[e.document(name).URI]) {
		units = slices.Replace(units, offset(edit.Range.Start), offset(edit.Range.End), utf16.Encode([]rune(edit.NewText))...)
	}
	return string(utf16.Decode(units))
}

func TestLSPChecksTheImportersOfAnUnsavedBuffer(t *testing.T) {
	e := newEditor(t, "orders", "null")
	var data diagnostic.Diagnostic
	must(t, json.Unmarshal(e.waitForCodes("main.glyph", "E0200")[0].Data, &data))
	if data.Cause != "orders::OrderStatus" {
		t.Errorf("data is %+v", data)
	}
	for range 50 {
		e.edit("orders.glyph", "\n", "\n\n")
	}
	e.edit("orders.glyph", "total:", "amount:")
	e.waitForCodes("main.glyph", "E0200", "E0210")
	must(t, e.server.DidClose(t.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: e.document("orders.glyph")}))
	e.waitForCodes("main.glyph", "E0200")
}

func TestLSPAppliesIncrementalChanges(t *testing.T) {
	e := newEditor(t, "typos", "null")
	e.edit("main.glyph", "parcel.lable", `"😀é" + parcel.lable`)
	typo := e.waitForCodes("main.glyph", "E0106", "E0210", "E0210")[1].Range
	e.versions["main.glyph"]++
	must(t, e.server.DidChange(t.Context(), &protocol.DidChangeTextDocumentParams{
		TextDocument:   protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.document("main.glyph"), Version: e.versions["main.glyph"]},
		ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangePartial{Range: typo, Text: "label"}},
	}))
	e.waitForCodes("main.glyph", "E0106", "E0210")
}

func TestLSPFixes(t *testing.T) {
	e := newEditor(t, "typos", "null")
	e.edit("main.glyph", "parcel.lable", `"😀é" + parcel.lable`)
	shown := e.waitForCodes("main.glyph", "E0106", "E0210", "E0210")
	fixed := strings.Replace(e.buffers["main.glyph"], "lable", "label", 1)

	exact := e.listActions("main.glyph", shown[1].Range, protocol.CodeActionKindQuickFix)
	if len(exact) != 1 || exact[0].IsPreferred == nil || e.applyAction("main.glyph", exact[0]) != fixed {
		t.Errorf("the typo has %+v", exact)
	}
	guesses := e.listActions("main.glyph", shown[2].Range, protocol.CodeActionKindQuickFix)
	if len(guesses) != 2 || guesses[0].IsPreferred != nil || !strings.HasSuffix(guesses[0].Title, "(guess)") {
		t.Errorf("the tie has %+v", guesses)
	}
	all := e.listActions("main.glyph", protocol.Range{}, protocol.CodeActionKindSourceFixAll)
	if len(all) != 1 {
		t.Fatalf("fixAll has %+v", all)
	}
	e.write("main.glyph", e.buffers["main.glyph"])
	e.run(1, "fix")
	if got := e.applyAction("main.glyph", all[0]); got != e.read("main.glyph") || !strings.Contains(got, "parcel.eight") {
		t.Errorf("fixAll does not do what fix does:\n%s", got)
	}
}

func TestLSPChecksANewFileAndOneOutsideTheWorkspace(t *testing.T) {
	e := newEditor(t, "orders", "null")
	for _, name := range []string{"new.glyph", "../loose.glyph"} {
		must(t, e.server.DidOpen(t.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{
			URI: e.document(name).URI, Text: "module " + strings.TrimSuffix(filepath.Base(name), ".glyph") + "\n\npub const one = missing\n",
		}}))
		e.waitForCodes(name, "E0103")
	}
}

func TestLSPHover(t *testing.T) {
	e := newEditor(t, "orders", "null")
	e.edit("main.glyph", "", "")
	params := &protocol.HoverParams{}
	params.TextDocument, params.Position = e.document("main.glyph"), protocol.Position{Line: 5, Character: uint32(len("  return match s"))}
	hover, err := e.server.Hover(t.Context(), params)
	must(t, err)
	if hover == nil || !strings.Contains(hover.Contents.(*protocol.MarkupContent).Value, "OrderStatus") {
		t.Errorf("got %+v", hover)
	}
}

func TestLSPReloadsSettings(t *testing.T) {
	e := newEditor(t, "orders", "null")
	e.waitForCodes("main.glyph", "E0200")
	e.write("rules.toml", `ignore = ["E0200"]`)
	e.waitForCodes("main.glyph")
	e.write("rules.toml", `ignor = []`)
	select {
	case message := <-e.messages:
		if !strings.Contains(message, "rules.toml:1") {
			t.Errorf("the message is %q", message)
		}
	case <-time.After(waitTimeout):
		t.Error("no message reports the invalid rules.toml")
	}
	must(t, os.Remove(e.path("rules.toml")))
	e.waitForCodes("main.glyph", "E0200")
}

func TestLSPLeavesCompileErrorsToGoplsUnlessAsked(t *testing.T) {
	for options, codes := range map[string][]string{`{}`: {"E0200"}, `{"goCompileErrors":true}`: {"E0200", "E0210"}} {
		t.Run(options, func(t *testing.T) {
			e := newEditor(t, "orders-go", options)
			e.edit("main.go", "order.Total", "order.Totl")
			e.waitForCodes("main.go", codes...)
			if all := e.listActions("main.go", protocol.Range{}, protocol.CodeActionKindSourceFixAll); len(all) != 1 || e.applyAction("main.go", all[0]) != e.read("main.go") {
				t.Errorf("fixAll has %+v", all)
			}
		})
	}
}
