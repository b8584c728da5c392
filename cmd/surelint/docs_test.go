package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	markerOrBlock = regexp.MustCompile("(?ms)^<!-- in: (\\S+) -->$|^```(\\w+)\n(.*?)^```$")
	invocation    = regexp.MustCompile(`(?m)^\s*(?:- )?(?:run: )?(?:go tool )?surelint ([^|>#\n]*)`)
	expression    = regexp.MustCompile(`\$\{\{.*?\}\}`)
	prompt        = regexp.MustCompile(`(?m)^\$ `)
)

// TestDocs runs the examples in the documentation.
//
// A comment `<!-- in: PATH -->` gives the console blocks after it a fresh copy
// of a directory or an archive. In them, the lines under each `$ command` are
// its expected output, where a line `...` matches any lines. A command with no
// expected output must exit 0 or 1. In sh and yaml blocks each surelint
// invocation must parse, and a toml block must be a valid rules.toml.
func TestDocs(t *testing.T) {
	t.Parallel()
	pages, err := filepath.Glob(filepath.Join(repository, "docs/*.md"))
	must(t, err)
	readme, err := filepath.Glob(filepath.Join(repository, "README.md"))
	must(t, err)
	for _, path := range append(pages, readme...) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			page, err := os.ReadFile(path)
			must(t, err)
			if current := runPageExamples(t, string(page)); *update && current != string(page) {
				must(t, os.WriteFile(path, []byte(current), 0o666))
			}
		})
	}
}

// runPageExamples runs the examples in page and returns it with their current
// output.
func runPageExamples(t *testing.T, page string) string {
	var currentProject project
	return markerOrBlock.ReplaceAllStringFunc(page, func(found string) string {
		groups := markerOrBlock.FindStringSubmatch(found)
		switch from, language, body := groups[1], groups[2], groups[3]; {
		case from != "":
			currentProject = newProject(t, filepath.Join(repository, from))
		case language == "console" && currentProject.t == nil:
			t.Errorf("no `<!-- in: PATH -->` comes before\n%s", found)
		case language == "console":
			return "```console\n" + currentProject.runConsoleBlock(body) + "```"
		case language == "sh", language == "yaml":
			for _, use := range invocation.FindAllStringSubmatch(expression.ReplaceAllString(body, "x"), -1) {
				project{t, t.TempDir()}.run(0, append(strings.Fields(use[1]), "--help")...)
			}
		case language == "toml" && !strings.HasPrefix(body, "# not rules.toml"):
			configured := project{t, t.TempDir()}
			configured.write("rules.toml", body)
			configured.run(0, "rules")
		}
		return found
	})
}

func (p project) runConsoleBlock(session string) string {
	var current strings.Builder
	for _, step := range prompt.Split(session, -1)[1:] {
		line, expected, _ := strings.Cut(step, "\n")
		shell := exec.CommandContext(p.t.Context(), "sh", "-c", line)
		shell.Dir = p.dir
		output, err := shell.CombinedOutput()

		pattern := ""
		for line := range strings.Lines(expected) {
			if strings.TrimSpace(line) == "..." {
				pattern += `(?:.*\n)*`
			} else {
				pattern += regexp.QuoteMeta(line)
			}
		}
		switch status := getExitCode(err); {
		case expected == "":
			if status != 0 && status != 1 {
				p.t.Errorf("`%s` fails: %v\n%s", line, err, output)
			}
		case *update && pattern == regexp.QuoteMeta(expected):
			expected = string(output)
		case !regexp.MustCompile(`\A` + pattern + `\z`).Match(output):
			p.t.Errorf("`%s` prints\n%s\nbut the page shows\n%s", line, output, expected)
		}
		current.WriteString("$ " + line + "\n" + expected)
	}
	return current.String()
}
