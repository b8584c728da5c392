package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/diagnostic"
)

// mcpClient is the SDK's client, connected to the binary.
type mcpClient struct {
	project
	session *mcp.ClientSession
}

type arguments = map[string]any

// toolResult has the keys of the tool results that the tests read.
type toolResult struct {
	Diagnostics       []diagnostic.Diagnostic
	Groups            []group
	Summary           driver.Summary
	Applied, Declined []driver.FixStatus
	Diff, Truncated   string
	References        []json.RawMessage
	text              string
}

// group has the keys of the grouped output that the tests read.
type group struct {
	Rename string
	Sites  []string
	Types  []struct{ Location string }
	Fixes  []struct{ ID string }
}

func newMCPClient(t *testing.T, name string) mcpClient {
	t.Parallel()
	return newProject(t, "testdata/projects/"+name+".txtar").connectMCPClient()
}

func (p project) connectMCPClient() mcpClient {
	t := p.t
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: p.newServerCommand("mcp")}, nil)
	must(t, err)
	t.Cleanup(func() { must(t, session.Close()) })
	return mcpClient{p, session}
}

func (a mcpClient) call(tool string, input arguments) (text string, failed bool) {
	a.t.Helper()
	result, err := a.session.CallTool(a.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: input})
	must(a.t, err)
	isCompact := tool == "check" && input["format"] == nil || input["rename"] != nil
	if !result.IsError && (result.StructuredContent == nil) != isCompact {
		a.t.Errorf("%s gives the structured content %v", tool, result.StructuredContent)
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func (a mcpClient) mustCall(tool string, input arguments) toolResult {
	a.t.Helper()
	text, failed := a.call(tool, input)
	if failed {
		a.t.Fatalf("%s fails: %s", tool, text)
	}
	result := toolResult{text: text}
	must(a.t, json.Unmarshal([]byte(text), &result))
	return result
}

func (a mcpClient) assertToolError(tool string, input arguments, wantError string) {
	a.t.Helper()
	if text, failed := a.call(tool, input); !failed || !strings.Contains(text, wantError) {
		a.t.Errorf("%s %v should fail with %q, and gives %s", tool, input, wantError, text)
	}
}

func TestMCPChecksSavedAndUnsavedText(t *testing.T) {
	for name, c := range map[string]struct{ file, old, fixed string }{
		"orders":    {"main.glyph", `"waiting",`, `"waiting", else => "done",`},
		"orders-go": {"main.go", "\t}\n", "\tdefault:\n\t}\n"},
	} {
		t.Run(name, func(t *testing.T) {
			a := newMCPClient(t, name)
			if printed := strings.TrimSpace(a.run(1, "check", "--agent")); !strings.Contains(a.mustCall("check", arguments{"format": "json"}).text, "["+printed+"]") {
				t.Errorf("the result does not contain the command line's object %s", printed)
			}
			fixed := strings.Replace(a.read(c.file), c.old, c.fixed, 1)
			if got := a.mustCall("check", arguments{"unsaved": arguments{c.file: fixed}}); len(got.Groups) != 0 {
				t.Errorf("unsaved text is not used: %s", got.text)
			}
			if got := a.mustCall("check", nil); len(got.Groups) != 1 {
				t.Errorf("unsaved text outlives its call: %s", got.text)
			}
			a.write(c.file, fixed)
			if got := a.mustCall("check", nil); len(got.Groups) != 0 {
				t.Errorf("an edit between calls is not seen: %s", got.text)
			}
		})
	}
}

func TestMCPFixWritesOnlyWithWriteSet(t *testing.T) {
	a := newMCPClient(t, "typos")
	before := a.read("main.glyph")
	if got := a.mustCall("fix", nil); got.Diff != a.run(1, "fix", "--diff") || a.read("main.glyph") != before {
		t.Fatalf("a dry run gives %s", got.text)
	}
	a.assertToolError("fix", arguments{"write": true, "unsaved": arguments{"main.glyph": before}}, "never written")
	if got := a.mustCall("fix", arguments{"write": true}); len(got.Applied) != 2 || len(got.Declined) != 1 {
		t.Fatalf("writing gives %s", got.text)
	}
	guess := a.mustCall("check", nil).Groups[0].Fixes[0]
	a.mustCall("fix", arguments{"write": true, "accept": []string{guess.ID}})
	a.run(0, "check", "--fail-on", "warning")
}

func TestMCPGroupsSitesAndAppliesARename(t *testing.T) {
	a := newMCPClient(t, "orders-go")
	a.write("rules.toml", `ignore = ["E0200"]`)
	a.write("total.go", "package main\n\nimport \"example.com/shop/orders\"\n\nvar _ = orders.Order{Total: 1}\n")
	a.write("orders/orders.go", strings.Replace(a.read("orders/orders.go"), "Total", "Amount", 1))
	groups := a.mustCall("check", nil).Groups
	if len(groups) != 1 || len(groups[0].Sites) != 2 {
		t.Fatalf("want one group of two sites, got %+v", groups)
	}
	rename := []string{strings.Replace(strings.TrimPrefix(groups[0].Rename, "surelint fix --rename "), "NEW", "Amount", 1)}
	if got := a.mustCall("fix", arguments{"rename": rename}); !strings.Contains(got.Diff, "+var _ = orders.Order{Amount: 1}") {
		t.Errorf("a dry run gives %s", got.text)
	}
	a.mustCall("fix", arguments{"rename": rename, "write": true})
	a.run(0, "check")
	a.assertToolError("fix", arguments{"rename": []string{"Total"}}, "invalid rename")
	a.assertToolError("check", arguments{"format": "text"}, "expected grouped or json")
}

func TestMCPListsTheTypesOfAnInterface(t *testing.T) {
	a := newMCPClient(t, "orders-go")
	a.write("orders/store.go", "package orders\n\ntype Store interface {\n\tGet()\n\tPing()\n}\n\ntype Memory struct{}\n\nfunc (Memory) Get() {}\n")
	a.write("a.go", "package main\n\nimport \"example.com/shop/orders\"\n\nvar _ orders.Store = orders.Memory{}\n")
	if got := a.mustCall("check", nil); len(got.Groups[0].Types) != 1 || got.Groups[0].Types[0].Location != "orders/store.go:8:6" {
		t.Errorf("got %s", got.text)
	}
	if got := a.mustCall("query_implementations", arguments{"entity": "example.com/shop/orders::Store"}); !strings.Contains(got.text, `"missing":["Ping"]`) {
		t.Errorf("got %s", got.text)
	}
}

// The group's id must not apply the guess at the sites that since hides.
func TestMCPChecksSinceARevision(t *testing.T) {
	a := newMCPClient(t, "orders")
	const use = "\npub fn %s(issue: Issue) -> string {\n  return issue.assigner\n}\n"
	a.write("issue.glyph", "module issue\n\npub type Issue = { assignee: string }\n"+fmt.Sprintf(use, "old"))
	commit := exec.Command("sh", "-c", "git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm base")
	commit.Dir = a.dir
	must(t, commit.Run())
	a.write("issue.glyph", a.read("issue.glyph")+fmt.Sprintf(use+use, "first", "second"))

	groups := a.mustCall("check", arguments{"since": "HEAD"}).Groups
	if len(groups) != 1 || len(groups[0].Sites) != 2 {
		t.Fatalf("want one group of the two new sites, got %+v", groups)
	}
	a.mustCall("fix", arguments{"accept": []string{groups[0].Fixes[0].ID}, "write": true})
	if text := a.read("issue.glyph"); strings.Count(text, "issue.assignee") != 2 {
		t.Errorf("want the two new sites fixed, got\n%s", text)
	}
	a.assertToolError("check", arguments{"since": "no-such-branch"}, "no-such-branch")
}

func TestMCPReportsTruncation(t *testing.T) {
	a := newMCPClient(t, "typos")
	if got := a.mustCall("check", nil); got.Truncated != "" {
		t.Errorf("a complete result has truncated = %q", got.Truncated)
	}
	if got := a.mustCall("check", arguments{"limit": 1}); len(got.Groups) != 1 || got.Summary.Errors != 2 || !strings.HasPrefix(got.Truncated, "2 more") {
		t.Errorf("got %s", got.text)
	}
	if got := a.mustCall("query_references", arguments{"entity": "main::Parcel", "limit": 1}); len(got.References) != 1 || got.Truncated == "" {
		t.Errorf("got %s", got.text)
	}
	a.write("main.glyph", strings.Replace(a.read("main.glyph"), "lable", "lable // "+strings.Repeat("long ", 20_000), 1))
	if got := a.mustCall("fix", nil); !strings.Contains(got.Truncated, "will not apply") {
		t.Errorf("a long diff says %q", got.Truncated)
	}
}

func TestMCPExplainsAndQueries(t *testing.T) {
	a := newMCPClient(t, "orders")
	tools, err := a.session.ListTools(t.Context(), nil)
	must(t, err)
	if slices.ContainsFunc(tools.Tools, func(tool *mcp.Tool) bool { return tool.Annotations.ReadOnlyHint == (tool.Name == "fix") }) {
		t.Error("only fix should lack the read-only hint")
	}
	status := arguments{"entity": "orders::OrderStatus"}
	for want, got := range map[string]toolResult{
		`"missing_variants":["`:   a.mustCall("explain", arguments{"code": "e0200", "language": "glyph"}),
		`"name":"exhaustive"`:     a.mustCall("rules", nil),
		`"exhaustive_match":true`: a.mustCall("query_symbol", status),
		`"main::describe"`:        a.mustCall("query_variants", status),
		`"file":"main.glyph"`:     a.mustCall("query_impact", arguments{"entity": "orders::OrderStatus", "remove_variant": "Pending"}),
	} {
		if !strings.Contains(got.text, want) {
			t.Errorf("no %s in %s", want, got.text)
		}
	}
	a.assertToolError("query_symbol", arguments{"entity": "orders::OrderStatsu"}, "orders::OrderStatus")
	a.assertToolError("explain", arguments{"code": "exhaustve"}, "exhaustive")
}

func TestMCPStaysInsideItsRoot(t *testing.T) {
	a := newMCPClient(t, "orders")
	outside := newProject(t, "testdata/projects/typos.txtar")
	before := outside.read("main.glyph")
	must(t, os.Symlink(outside.dir, a.path("dir")))
	must(t, os.Symlink(outside.path("main.glyph"), a.path("linked.glyph")))
	relativePath, err := filepath.Rel(a.dir, outside.dir)
	must(t, err)

	for _, path := range []string{outside.dir, relativePath, "..", "dir", "dir/...", "dir/main.glyph", "linked.glyph"} {
		a.assertToolError("check", arguments{"paths": []string{path}}, "outside")
		a.assertToolError("fix", arguments{"paths": []string{path}, "write": true}, "outside")
		a.assertToolError("query_symbol", arguments{"paths": []string{path}, "entity": "main::Parcel"}, "outside")
	}
	a.assertToolError("check", arguments{"unsaved": arguments{"dir/new.glyph": "module new\n"}}, "outside")
	if got := a.mustCall("fix", arguments{"write": true}); strings.Contains(got.text, "linked") || outside.read("main.glyph") != before {
		t.Errorf("a search of the root follows a link out of it: %s", got.text)
	}
}

func TestMCPRespondsAfterEOF(t *testing.T) {
	t.Parallel()
	command := newProject(t, "testdata/projects/orders.txtar").command("mcp")
	command.Stdin = strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"check"}}
`)
	output, err := command.Output()
	if err != nil || !strings.Contains(string(output), "E0200") {
		t.Errorf("got %v and %s", err, output)
	}
}
