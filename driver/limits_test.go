package driver_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/surelint/surelint/analyzers/rule/spelling"
	"github.com/surelint/surelint/driver"
)

func repeatLine(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format+"\n", i)
	}
	return text.String()
}

func TestMassRenameReportsEverySite(t *testing.T) {
	const count = 1000
	p := newProject(t, "-- q/q.go --\npackage q\n\n"+repeatLine("func Handler%d() {}", count)+
		"-- a.go --\npackage m\n\nimport \"example.com/m/q\"\n\nfunc F() {\n"+repeatLine("\tq.Handle%d()", count)+"}\n"+
		"-- b.go --\npackage m\n\nimport \"example.com/m/q\"\n\nvar _ = q.Handler1\n\nfunc G(q struct{ Field int }) int { return q.Field }\n")
	diagnostics := p.check().Diagnostics
	if len(diagnostics) != count {
		t.Fatalf("got %d diagnostics, expected %d", len(diagnostics), count)
	}
	for i, d := range diagnostics {
		name := fmt.Sprintf("Handle%d", i)
		if d.Code != "E0105" || d.Line != 6+i || d.Col != 4 || d.Len != len(name) || !strings.Contains(d.Message, "`"+name+"`") {
			t.Fatalf("diagnostic %d is %s at %d:%d+%d: %s", i, d.Code, d.Line, d.Col, d.Len, d.Message)
		}
	}
}

func TestImportIsNotExactPastTheSpellingLimit(t *testing.T) {
	p := newProject(t, "-- a.go --\npackage m\n\n"+repeatLine("var declared%d int", 1000)+repeatLine("var _ = missing%d", 1000)+"var _ = strings.ToUpper\n")
	diagnostics := p.check().Diagnostics
	assertContains(t, diagnostics[len(diagnostics)-1].Declined, spelling.ExhaustedReason)
}

// TestCancelledCheckLeavesTheEngineConsistent cancels after each number of finished units in turn.
func TestCancelledCheckLeavesTheEngineConsistent(t *testing.T) {
	runPerLanguage(t, func(t *testing.T, p *project, language string) {
		p.NoCache = true
		uncancelled, cancel, limit := &project{t, p.Options}, context.CancelFunc(func() {}), 0
		p.Progress = func(done, _ int) {
			if done == limit {
				cancel()
			}
		}
		engine := p.newEngine()
		for seed := range 4 {
			p.writeFiles(newGenerator(seed).generateMutatedProgram(language))
			var ctx context.Context
			ctx, cancel = context.WithCancel(t.Context())
			limit = 1 + seed%2
			if _, err := engine.Check(ctx, driver.Request{}); err == nil {
				t.Fatal("the cancelled check succeeded")
			}
			cancel()
			report, err := engine.Check(t.Context(), driver.Request{})
			p.requireNoError(err)
			if got, expected := toJSON(report), toJSON(uncancelled.check()); got != expected {
				t.Fatalf("seed %d: got %s\nexpected %s", seed, got, expected)
			}
		}
	})
}
