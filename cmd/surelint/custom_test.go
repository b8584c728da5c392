package main

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/driver/cli"
	"github.com/surelint/surelint/driver/diagnostic"
)

// customMainVariable, if set in the environment, makes the test binary run [runCustomMain].
const customMainVariable = "SURELINT_TEST_CUSTOM_MAIN"

// runCustomMain is a third party's main, whose analyzer reports each import that declares F.
func runCustomMain() {
	probe := &analysis.Analyzer{Name: "probe", Doc: "report imports", URL: "https://example.com/probe"}
	probe.Run = func(pass *analysis.Pass) (any, error) {
		for _, imported := range pass.Pkg.Imports() {
			file, function := pass.Files[0], imported.Scope().Lookup("F")
			pass.Report(analysis.Diagnostic{
				Pos: file.Imports[0].Pos(), URL: "#specific", Message: "imports " + pass.Fset.Position(function.Pos()).String(),
				Related: []analysis.RelatedInformation{{Pos: file.Name.Pos(), End: file.Name.End(), Message: "importer"}, {Pos: function.Pos(), Message: "declaration"}},
			})
		}
		return nil, nil
	}
	cli.MainWithGroups(analyzers.All(), cli.Group{Name: "acme", Severity: diagnostic.Warning, Analyzers: []*analysis.Analyzer{probe}})
}

func TestCustomMain(t *testing.T) {
	t.Parallel()
	p := newProject(t, "testdata/projects/custom.txtar")
	executable, err := os.Executable()
	must(t, err)
	assertOutput := func(arguments string, expected ...string) string {
		t.Helper()
		command := exec.Command(executable, strings.Fields(arguments)...)
		command.Dir, command.Env = p.dir, append(os.Environ(), customMainVariable+"=1")
		output, err := command.CombinedOutput()
		if _, hasExited := errors.AsType[*exec.ExitError](err); !hasExited {
			must(t, err)
		}
		for _, text := range expected {
			if !strings.Contains(string(output), text) {
				t.Errorf("the output of %q lacks %q:\n%s", arguments, text, output)
			}
		}
		return string(output)
	}
	const url = "https://example.com/probe#specific"
	const locations = `"related_locations":[{"message":"importer","file":"a.go","line":1,"col":9,"end_line":1,"end_col":10},{"message":"declaration","file":"d/d.go","line":5,"col":6,`
	assertOutput("check", "warning[probe]", "d.go:5:6\n", "related: a.go:1:9", "declaration", "docs: "+url)
	assertOutput("check --select acme --agent", locations, `"url":"`+url, `"docs":"https://example.com/probe"`)
	assertOutput("check --select acme --format grouped", locations, `"url":"`+url)
	assertOutput("check --select acme --format sarif", `"relatedLocations":[{"id":1,"physicalLocation":{"artifactLocation":{"uri":"a.go"}`, `"properties":{"url":"`+url)
	assertOutput("check --select standard", "[probe]", "[SA4000]")

	p.write("d/d.go", "\n"+p.read("d/d.go"))
	p.write("rules.toml", "[rules.acme]\nseverity = \"error\"\n")
	assertOutput("check", "error[probe]", "related: d/d.go:6:6")

	p.write("a.go", "//nolint:acme\n"+p.read("a.go"))
	if output := assertOutput("check"); strings.Contains(output, "probe") {
		t.Errorf("//nolint:acme did not suppress the group's analyzer:\n%s", output)
	}
}

func TestEditorShowsRelatedLocations(t *testing.T) {
	e := newEditor(t, "custom", "{}")
	e.write("rules.toml", "select = [\"ST1019\"]\n")
	e.edit("a.go", "\nfunc G", "import /* 😀 */ again \"example.com/m/d\"\n\nvar _ = again.F\n\nfunc G")
	related := e.waitForCodes("a.go", "ST1019")[0].RelatedInformation
	expected := protocol.Position{Line: 3, Character: 16}
	if len(related) != 1 || related[0].Location.URI != e.document("a.go").URI || related[0].Location.Range.Start != expected {
		t.Errorf("the related information is %+v, expected one location at %+v", related, expected)
	}
}
