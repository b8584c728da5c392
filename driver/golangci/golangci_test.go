package golangci_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	_ "github.com/surelint/surelint/driver/golangci"
)

type settings = map[string]any

func buildAnalyzers(t *testing.T, input any) ([]*analysis.Analyzer, error) {
	t.Helper()
	newPlugin, err := register.GetPlugin("surelint")
	if err != nil {
		t.Fatal(err)
	}
	plugin, err := newPlugin(input)
	if err != nil {
		return nil, err
	}
	return plugin.BuildAnalyzers()
}

func TestDefaultSelectsEnabledGoRules(t *testing.T) {
	analyzers, err := buildAnalyzers(t, nil)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{"exhaustive": true, "discarded": true, "catchall": false, "falseexample": false} {
		if got := slices.ContainsFunc(analyzers, func(a *analysis.Analyzer) bool { return a.Name == name }); got != want {
			t.Errorf("%s selected: %v", name, got)
		}
	}
}

func TestSettingsSelectRulesAndSetOptions(t *testing.T) {
	analyzers, err := buildAnalyzers(t, settings{
		"select": []any{"E0217", "exhaustive"},
		"ignore": []any{"E0200"},
		"rules":  settings{"discarded": settings{"allow": []any{"os::Setenv", "os::Chdir"}}},
	})
	if err != nil || len(analyzers) != 1 || analyzers[0].Flags.Lookup("allow").Value.String() != "os::Setenv,os::Chdir" {
		t.Errorf("got %v, %v", analyzers, err)
	}
}

func TestInvalidSettingsAreRejected(t *testing.T) {
	for wantError, input := range map[string]any{
		"must be a map":             "all",
		"unknown setting `exclude`": settings{"exclude": []any{"x"}},
		"unknown rule `exhaustiv`":  settings{"select": []any{"exhaustiv"}},
		"unknown key `strikt`":      settings{"rules": settings{"discarded": settings{"strikt": true}}},
	} {
		if _, err := buildAnalyzers(t, input); err == nil || !strings.Contains(err.Error(), wantError) {
			t.Errorf("got %v, want %q", err, wantError)
		}
	}
}
