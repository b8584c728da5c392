package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestServersApplyTheBaseline(t *testing.T) {
	t.Parallel()
	p := project{t, t.TempDir()}
	p.write("main.glyph", "module main\n\nimport std/io\n\npub const ONE = 1\n")
	editor, client := p.openEditor("null"), p.connectMCPClient()
	editor.edit("main.glyph", "", "\n")
	editor.waitForCodes("main.glyph", "E0106")
	if text, _ := client.call("check", nil); !strings.Contains(text, "E0106") {
		t.Fatalf("check without a baseline returned %s", text)
	}

	p.run(0, "baseline")
	editor.waitForCodes("main.glyph")
	if text, _ := client.call("check", nil); strings.Contains(text, "E0106") || !strings.Contains(text, `"baselined":1`) {
		t.Errorf("check with a baseline returned %s", text)
	}
}

// pre-commit skips a hook whose `files` match no added or modified file, unless it has always_run.
func TestPreCommitHooksRunOnDeletions(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(repository, ".pre-commit-hooks.yaml"))
	must(t, err)
	hooks := strings.Split(string(text), "\n- id: ")[1:]
	if len(hooks) == 0 {
		t.Fatal("the file defines no hook")
	}
	for _, hook := range hooks {
		if !strings.Contains(hook, "\n  always_run: true") {
			t.Errorf("this hook lacks always_run:\n%s", hook)
		}
	}
}
