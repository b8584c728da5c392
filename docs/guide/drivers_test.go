package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"
	"golang.org/x/tools/go/analysis/singlechecker"
)

const singlecheckerEnvVar = "RUN_AS_SINGLECHECKER"

func TestMain(m *testing.M) {
	if os.Getenv(singlecheckerEnvVar) != "" {
		singlechecker.Main(Forwarder)
	}
	m.Run()
}

func TestUnderAnalysistest(t *testing.T) {
	analysistest.RunWithSuggestedFixes(t, analysistest.TestData()+"/module", Forwarder, "./till")
}

func TestUnderSinglechecker(t *testing.T) {
	tool, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), tool, "./...")
	command.Dir, command.Env = "testdata/module", append(os.Environ(), singlecheckerEnvVar+"=1")
	output, err := command.CombinedOutput()
	if err == nil || !strings.HasSuffix(string(output), "till.go:5:13: `Sum` only forwards to `Total`\n") {
		t.Errorf("%v: %s", err, output)
	}
}
