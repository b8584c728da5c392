package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

// exchange sends input to a server, and returns its output up to the response with id 2.
func (p project) exchange(command *exec.Cmd, input string) string {
	stdin, err := command.StdinPipe()
	must(p.t, err)
	stdout, err := command.StdoutPipe()
	must(p.t, err)
	must(p.t, command.Start())
	timeout := time.AfterFunc(waitTimeout, func() { _ = command.Process.Kill() })
	defer timeout.Stop()
	_, err = io.WriteString(stdin, input)
	must(p.t, err)

	var output []byte
	for buffer := make([]byte, 1<<16); err == nil && !bytes.Contains(output, []byte(`"id":2,`)); {
		var count int
		count, err = stdout.Read(buffer)
		output = append(output, buffer[:count]...)
	}
	must(p.t, errors.Join(stdin.Close(), command.Wait()))
	return string(output)
}

func (p project) frameInitialize(capabilities string) string {
	return frame(fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"rootUri":%q,"capabilities":%s}}`, uri.File(p.dir), capabilities))
}

func (p project) frameCodeAction(name string) string {
	const wholeFile = `{"start":{"line":0,"character":0},"end":{"line":99,"character":0}}`
	return frame(fmt.Sprintf(`{"jsonrpc":"2.0","id":2,"method":"textDocument/codeAction","params":{"textDocument":{"uri":%q},"range":%s,"context":{"diagnostics":[]}}}`,
		uri.File(p.path(name)), wholeFile))
}

const shutdownRequest = `{"jsonrpc":"2.0","id":2,"method":"shutdown"}`

func TestServersContinueAfterMalformedMessages(t *testing.T) {
	t.Parallel()
	p := project{t, t.TempDir()}
	const mcpPing = `{"jsonrpc":"2.0","id":2,"method":"ping"}` + "\n"
	for _, test := range []struct{ name, server, input, expectedCode string }{
		{"invalid JSON", "lsp", frame("{bad") + p.frameInitialize("{}") + frame(shutdownRequest), "-32700"},
		{"not a message", "lsp", frame("[]") + p.frameInitialize("{}") + frame(shutdownRequest), "-32600"},
		{"length too long", "lsp", "Content-Length: 12\r\n\r\n{" + frame("{}") + p.frameInitialize("{}") + frame(shutdownRequest), "-32700"},
		{"length too short", "lsp", "Content-Length: 2\r\n\r\n{\"a\":1}" + p.frameInitialize("{}") + frame(shutdownRequest), "-32700"},
		{"truncated line", "mcp", `{"jsonrpc":"2.0","id":1,` + "\n" + mcpPing, "-32700"},
		{"not a message", "mcp", "[]\n" + mcpPing, "-32600"},
	} {
		output := p.exchange(p.command(test.server), test.input)
		if !strings.Contains(output, test.expectedCode) || !strings.Contains(output, `"id":2,"result"`) {
			t.Errorf("%s, %s: expected error %s and then a result, got %s", test.server, test.name, test.expectedCode, output)
		}
	}
}

func TestLSPSendsCodeActionsInTheFormThatTheClientSupports(t *testing.T) {
	t.Parallel()
	p := project{t, t.TempDir()}
	p.write("m.glyph", "module m\n\nimport std/array\n\npub const ONE = 1\n")
	for capabilities, expected := range map[string]string{
		`{}`:                               `"id":2,"result":[]`,
		`{"workspace":{"applyEdit":true}}`: `"command":"surelint.applyEdit"`,
		codeActionCapabilities:             `"kind":"quickfix"`,
	} {
		output := p.exchange(p.command("lsp"), p.frameInitialize(capabilities)+p.frameCodeAction("m.glyph"))
		if !strings.Contains(output, expected) {
			t.Errorf("with capabilities %s, expected %s in %s", capabilities, expected, output)
		}
	}
}

const codeActionCapabilities = `{"textDocument":{"codeAction":{"codeActionLiteralSupport":{"codeActionKind":{"valueSet":["quickfix"]}}}}}`

func parseCodeActionCapabilities(t testing.TB) (capabilities protocol.ClientCapabilities) {
	must(t, protocol.Unmarshal(json.RawMessage(codeActionCapabilities), &capabilities))
	return capabilities
}

func TestLSPCancelsARequest(t *testing.T) {
	t.Parallel()
	p := project{t, t.TempDir()}
	p.write("go.mod", "module m\n\ngo 1.27\n")
	p.write("a.go", "package m\n")
	// With this go command, only cancellation can end the request.
	bin := project{t, t.TempDir()}
	bin.write("go", "#!/bin/sh\nexec sleep 600\n")
	must(t, os.Chmod(bin.path("go"), 0o755))
	command := p.command("lsp")
	command.Env = append(command.Environ(), "PATH="+bin.dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	cancel := frame(`{"jsonrpc":"2.0","method":"$/cancelRequest","params":{"id":2}}`)
	if output := p.exchange(command, p.frameInitialize("{}")+p.frameCodeAction("a.go")+cancel); !strings.Contains(output, "-32800") {
		t.Errorf("expected error -32800, got %s", output)
	}
}

func TestLSPIsolatesWorkspaceFolders(t *testing.T) {
	e := newEditor(t, "orders", "")
	healthy, misconfigured := project{t, t.TempDir()}, project{t, t.TempDir()}
	for _, p := range []project{healthy, misconfigured} {
		p.write("m.glyph", "module m\n\nimport std/array\n\npub const ONE = 1\n")
	}
	misconfigured.write("rules.toml", "not TOML")
	must(t, e.server.DidChangeWorkspaceFolders(t.Context(), &protocol.DidChangeWorkspaceFoldersParams{Event: protocol.WorkspaceFoldersChangeEvent{
		Added: []protocol.WorkspaceFolder{{URI: uri.File(healthy.dir)}, {URI: uri.File(misconfigured.dir)}},
	}}))
	must(t, os.Remove(e.dir))
	e.project = healthy
	e.edit("m.glyph", "1", "2")
	e.waitForCodes("m.glyph", "E0106")
}

func TestLSPChecksAnUnsavedFileInTheRootDirectory(t *testing.T) {
	e := newEditor(t, "orders", "")
	e.project = project{t, "/"}
	const name, text = "surelint-unsaved.go", "package x\n\nimport \"os\"\n\nfunc F() { os.Chdir(\"a\") }\n"
	must(t, e.server.DidOpen(t.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: e.document(name).URI, Text: text}}))
	e.waitForCodes(name, "E0217")
}
