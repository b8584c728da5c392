package main

import (
	"strings"
	"testing"
)

func TestServersCheckTheConfiguredPlatforms(t *testing.T) {
	t.Parallel()
	p := project{t, t.TempDir()}
	p.write("go.mod", "module example.com/m\n\ngo 1.27\n")
	p.write("rules.toml", `platforms = ["linux/amd64", "plan9/amd64"]`)
	p.write("a.go", "package m\n\nfunc run() error { return nil }\n")
	p.write("a_plan9.go", "package m\n\nfunc F() {\n\trun()\n}\n")
	editor, client := p.openEditor("null"), p.connectMCPClient()
	editor.edit("a_plan9.go", "", "\n")
	editor.waitForCodes("a_plan9.go", "E0217")
	if text, _ := client.call("check", nil); !strings.Contains(text, `"platforms":["plan9/amd64"]`) {
		t.Errorf("check returned %s, expected a finding on plan9/amd64", text)
	}
}
