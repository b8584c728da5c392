package catalog

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/query"
	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/fixer"
)

var update = flag.Bool("update", false, "rewrite the generated documents, and record new codes")

const repositoryRoot = "../../../../"

func newBuiltInCatalog(t *testing.T) Catalog {
	options := driver.Options{Analyzers: analyzers.All(), Dir: t.TempDir(), NoCache: true}
	engine, err := driver.New(options)
	must(t, err)
	return Catalog{Engine: engine, Options: options}
}

// compareGoldenFile fails if the file at path differs from want. With -update
// it first rewrites the file.
func compareGoldenFile(t *testing.T, path, want string) {
	if *update {
		must(t, os.WriteFile(path, []byte(want), 0o666))
	}
	if diff := fixer.Diff(path, readFile(t, path), want); diff != "" {
		t.Errorf("out of date; run go test ./driver/cli/internal/catalog -update\n%s", diff)
	}
}

func readFile(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func TestGeneratedDocumentsAreCurrent(t *testing.T) {
	rules := newBuiltInCatalog(t)
	compareGoldenFile(t, repositoryRoot+"docs/rules.md", rules.Reference())
	compareGoldenFile(t, repositoryRoot+"llms.txt", rules.LLMs())
}

// Removing or renaming a recorded code fails even with -update.
func TestCodesAreAppendOnly(t *testing.T) {
	const path = "testdata/codes.txt"
	var current []string
	for _, entry := range newBuiltInCatalog(t).Engine.Rules() {
		current = append(current, entry.Code+" "+entry.Name+"\n")
	}
	for recorded := range strings.Lines(readFile(t, path)) {
		if !slices.Contains(current, recorded) {
			t.Fatalf("a published code was removed or renamed: %s", recorded)
		}
	}
	compareGoldenFile(t, path, strings.Join(current, ""))
}

func TestEveryRuleHasAnExplanation(t *testing.T) {
	rules := newBuiltInCatalog(t)
	for _, entry := range rules.Engine.Rules() {
		t.Run(entry.Code, func(t *testing.T) {
			t.Parallel()
			explained, err := rules.Explain(t.Context(), strings.ToLower(entry.Code), "")
			must(t, err)
			if explained.Title == "" || explained.Explanation == "" || explained.Help == "" || explained.Docs == "" {
				t.Errorf("a required field is empty: %+v", explained)
			}
			example := explained.CounterExample
			if (example == nil) == (explained.CounterExampleAbsent == "") {
				t.Fatalf("expected an example or a reason: %+v", explained)
			}
			if example != nil && example.Diagnostic == nil {
				t.Error(example.DiagnosticAbsent)
			}
		})
	}
}

// The examples trigger every code, so this covers every kind of diagnostic.
func TestDiagnosticsMatchSchemaAndTheirEntitiesResolve(t *testing.T) {
	rules := newBuiltInCatalog(t)
	schema := jsonschema.NewCompiler().MustCompile(repositoryRoot + "docs/diagnostic.schema.json")
	groupSchema := jsonschema.NewCompiler().MustCompile(repositoryRoot + "docs/grouped.schema.json")
	for _, entry := range rules.Engine.Rules() {
		for _, example := range entry.Examples {
			t.Run(entry.Code+"/"+getLanguageName(example), func(t *testing.T) {
				t.Parallel()
				options := rules.Options
				options.Dir, options.Select = t.TempDir(), []string{"all", entry.Code}
				must(t, writeFiles(options.Dir, listFiles(example, example.Wrong)))
				engine, err := driver.New(options)
				must(t, err)
				checked, err := engine.Check(t.Context(), driver.Request{})
				must(t, err)
				for _, group := range report.NewGroups(checked.Diagnostics) {
					assertMatchesSchema(t, groupSchema, group, options.Dir)
				}
				for _, d := range checked.Diagnostics {
					assertMatchesSchema(t, schema, d, options.Dir)
					for _, address := range []diagnostic.Text{d.Entity, d.Cause} {
						if address != "" {
							_, err := query.Scope{Engine: engine}.Symbol(t.Context(), string(address))
							must(t, err)
						}
					}
				}
			})
		}
	}
}

// assertMatchesSchema also fails if the JSON of value contains the absolute path dir.
func assertMatchesSchema(t *testing.T, schema *jsonschema.Schema, value any, dir string) {
	text, err := report.Compact(value)
	must(t, err)
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	must(t, err)
	if err := schema.Validate(document); err != nil || strings.Contains(text, dir) {
		t.Errorf("fails the schema or contains an absolute path: %v in %s", err, text)
	}
}

func TestContractDocumentsEveryKey(t *testing.T) {
	for _, name := range []string{"diagnostic", "grouped"} {
		for key := range jsonschema.NewCompiler().MustCompile(repositoryRoot + "docs/" + name + ".schema.json").Properties {
			if !strings.Contains(contract, "`"+key+"`") {
				t.Errorf("contract.md does not describe %s", key)
			}
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
