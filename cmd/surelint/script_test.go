package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// TestScripts runs testdata/scripts, which have these commands as well as testscript's:
//
//	project NAME     copy in testdata/projects/NAME.txtar
//	exits N ARG...   run surelint, and assert that it exits with N
//	valid            check that stdout is an array of diagnostics that match the schema
//	valid-groups     check that each line of stdout matches the schema of a group
//	capture VAR RE   set VAR to the first group of RE in stdout
func TestScripts(t *testing.T) {
	t.Parallel()
	schema := jsonschema.NewCompiler().MustCompile(filepath.Join(repository, "docs/diagnostic.schema.json"))
	groupSchema := jsonschema.NewCompiler().MustCompile(filepath.Join(repository, "docs/grouped.schema.json"))
	// A script has no HOME, so pass it the go command's cache directories.
	settings, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOFLAGS").Output()
	must(t, err)
	environment := map[string]string{"SURELINT_CACHE": os.Getenv("SURELINT_CACHE"), "GOPROXY": "off"}
	must(t, json.Unmarshal(settings, &environment))

	testscript.Run(t, testscript.Params{
		Dir:           "testdata/scripts",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			for name, value := range environment {
				env.Setenv(name, value)
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"project": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(copyProject(ts.MkAbs("."), "testdata/projects/"+args[0]+".txtar"))
			},
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := strconv.Itoa(getExitCode(ts.Exec(binary, args[1:]...))); got != args[0] {
					ts.Fatalf("the exit status is %s", got)
				}
			},
			"valid": func(ts *testscript.TestScript, _ bool, _ []string) {
				document, err := jsonschema.UnmarshalJSON(strings.NewReader(ts.ReadFile("stdout")))
				ts.Check(err)
				for _, diagnostic := range document.([]any) {
					ts.Check(schema.Validate(diagnostic))
				}
			},
			"valid-groups": func(ts *testscript.TestScript, _ bool, _ []string) {
				for line := range strings.Lines(ts.ReadFile("stdout")) {
					group, err := jsonschema.UnmarshalJSON(strings.NewReader(line))
					ts.Check(err)
					ts.Check(groupSchema.Validate(group))
				}
			},
			"capture": func(ts *testscript.TestScript, _ bool, args []string) {
				groups := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
				if groups == nil {
					ts.Fatalf("stdout has no match")
				}
				ts.Setenv(args[0], groups[1])
			},
		},
	})
}
