package config

import (
	"cmp"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver/internal/ruleset"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/source"
)

var testRules = func() *ruleset.Set {
	run := func(*rule.Pass) {}
	standard := &analysis.Analyzer{Name: "printf", Doc: "doc", Run: func(*analysis.Pass) (any, error) { return nil, nil }}
	rules, err := ruleset.New([]*analysis.Analyzer{
		rule.New(rule.Rule{Code: "E0106", Name: "unusedimport", Run: run}),
		rule.New(rule.Rule{Code: "E0107", Name: "unusedbinding", Run: run}),
		rule.New(rule.Rule{Code: "E0217", Name: "discarded", Run: run, Options: []rule.Option{{Name: "strict"}, {Name: "allow", Kind: rule.Strings}}}),
		rule.New(rule.Rule{Code: "S0200", Name: "catchall", Run: run, Optional: true}),
	}, map[string][]*analysis.Analyzer{"vet": {standard}})
	if err != nil {
		panic(err)
	}
	return rules
}()

func loadProfile(root, text, file string, flags Flags) (*Profile, error) {
	library := &Cache{Rules: testRules, Flags: flags, Display: filepath.Base}
	return library.Finder(source.NewSnapshot(map[string]string{filepath.Join(root, FileName): text})).Profile(filepath.Join(root, file))
}

func TestSelection(t *testing.T) {
	const override = "[[override]]\npaths = ['**/*_test.go', 'legacy']\nignore = ['discarded']\nselect = ['S0200']\n"
	for _, test := range []struct {
		text, file string
		flags      Flags
		expected   string
	}{
		{expected: "E0106 E0107 E0217"},
		{text: "select = []", expected: ""},
		{text: "select = ['all']", expected: "E0106 E0107 E0217 S0200"},
		{text: "select = ['default', 'vet']", expected: "E0106 E0107 E0217 printf"},
		{text: "\uFEFFselect = ['e01', 'CatchAll']\r\nignore = ['e0107']", expected: "E0106 S0200"},
		{text: "select = ['default', 'E0107']\nignore = ['E01']", expected: "E0107 E0217"},
		{text: "select = ['ACME1', 'E02']\nexternal = ['ACME']\n[rules.acme2]\nx = 1", expected: "E0217"},
		{text: "ignore = ['E0107']", flags: Flags{Select: []string{"E01"}}, expected: "E0106"},
		{text: "ignore = ['E0107']", flags: Flags{Select: []string{"E0107"}}, expected: "E0107"},
		{text: "select = ['E0107', 'E0217']", flags: Flags{Ignore: []string{"E01"}}, expected: "E0217"},
		{text: override, file: "a/a.go", expected: "E0106 E0107 E0217"},
		{text: override, file: "a/a_test.go", expected: "E0106 E0107 S0200"},
		{text: override, file: "x/legacy/y/a.go", expected: "E0106 E0107 S0200"},
		{text: override, file: "a_test.go", flags: Flags{Select: []string{"E0217"}}, expected: ""},
		{text: "[[forbid]]\ncode = 'team1'\nimport = 'unsafe'", expected: "E0106 E0107 E0217 TEAM1"},
	} {
		profile, err := loadProfile(t.TempDir(), test.text, cmp.Or(test.file, "sub/a.go"), test.flags)
		if err != nil {
			t.Errorf("%q: %v", test.text, err)
			continue
		}
		var on []string
		for _, entry := range profile.Rules.Entries {
			if profile.Setting(entry).On {
				on = append(on, entry.Code)
			}
		}
		if actual := strings.Join(on, " "); actual != test.expected {
			t.Errorf("%q for %q with %v turns on %q, expected %q", test.text, test.file, test.flags, actual, test.expected)
		}
	}
}

func TestTablesAndOverrides(t *testing.T) {
	const text = `
[rules.discarded]
severity = "warning"
fix = false
allow = ["os::Setenv", "os::Chdir"]

[[override]]
paths = ["core/**"]
rules.E0217 = { severity = "error", strict = true }
`
	entry := testRules.Lookup("E0217")
	for file, strict := range map[string]string{"a.go": "", "core/a.go": "true"} {
		profile, err := loadProfile(t.TempDir(), text, file, Flags{})
		if err != nil {
			t.Fatal(err)
		}
		options := profile.Settings.Options["discarded"]
		if options["allow"] != "os::Setenv,os::Chdir" || options["strict"] != strict || !profile.Setting(entry).NoFix || (profile.Severity(entry, ir.Go) == "warning") != (strict == "") {
			t.Errorf("%s has %v and %+v", file, options, profile.Setting(entry))
		}
	}
}

func TestErrorsReportTheirLine(t *testing.T) {
	for text, expected := range map[string]string{
		"# selct\nselct = []":                             "rules.toml:2: unknown key `selct`; the nearest is `select`",
		"\n\nignore = [\n  'E0106',\n  'discardd',\n]":    "rules.toml:5: unknown rule `discardd`; the nearest is `discarded`",
		"[[override]]\npath = ['a']":                      "rules.toml:2: unknown key `override.path`; the nearest is `paths`",
		"[[override]]\nignore = ['E0106']":                "rules.toml:1: an [[override]] needs `paths`",
		"[rules.discarded]\nstrct = true":                 "rules.toml:2: unknown key `strct` for E0217; the nearest is `strict`",
		"[rules.discarded]\nallow = 'x'":                  "rules.toml:2: `allow` of E0217 must be a list of strings",
		"[rules.E0217]\nseverity = 'off'":                 `rules.toml:2: the severity of E0217 must be "error" or "warning"`,
		"\n[rules.E0999]":                                 "rules.toml:2: unknown rule `E0999`",
		"glyph-version = 'latest'":                        `rules.toml:1: glyph-version "latest" is not a version`,
		"\nexclude = ['a[']":                              `rules.toml:2: "a[" is not a valid path pattern`,
		"\nselect = 'E0106'":                              "rules.toml:2: `select` must be a list of strings",
		"[override]\npaths = []":                          "rules.toml:1: `override` must be written as [[override]]",
		"[rules]\ndiscarded = 1":                          "rules.toml:2: `rules.discarded` must be a table",
		"\n\nselect = [":                                  "rules.toml:3: ",
		"[[forbid]]\ncode = 'E0106'\nimport = 'x'":        "rules.toml:2: the code E0106 is already that of the rule `unusedimport`",
		"[[forbid]]\ncode = 'TEAM1'\nsymbol = 'time.Now'": `rules.toml:3: the symbol "time.Now" is not an address`,
		"ignore = []\nIgnore = []":                        "rules.toml:2: unknown key `Ignore`",
		"[Rules]":                                         "rules.toml:1: unknown key `Rules`",
		"[[override]]\nPaths = ['a']":                     "rules.toml:2: unknown key `override.Paths`",
		"[[override]]\npaths = ['a']\nignore = 'E0217'\n[[override]]\npaths = ['b']\nignore = []": "rules.toml:3: `override.ignore` must be a list",
		"[[override]]\npaths = ['a']\n[[override]]\nignore = []":                                  "rules.toml:3: an [[override]] needs `paths`",
		"[rules.E0217]\nfix = true\n[[override]]\npaths = ['a']\n[override.rules.E0217]\nfix = 1": "rules.toml:6: `fix` of E0217",
		"[[forbid]]\ncode = 'A1'\nimport = 'a'\n[[forbid]]\ncode = 'A1'":                          "rules.toml:4: a [[forbid]] needs either",
		"[[forbid]]\ncode = 'A1'\nimport = './a'":                                                 `rules.toml:3: the import "./a" is not`,
		"[[forbid]]\ncode = 'A1'\nsymbol = 'time::Now()'":                                         `rules.toml:3: the symbol "time::Now()" is not`,
		"\xff\xfes\x00": "cannot read rules.toml: it is saved as UTF-16",
	} {
		if _, err := loadProfile(t.TempDir(), text, "a.go", Flags{}); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q gives %v, expected %q", text, err, expected)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("select = ['E01']\n[rules.discarded]\nallow = ['a']\n[[override]]\npaths = ['**']\n[[forbid]]\ncode = 'A1'\nimport = 'x'")
	f.Fuzz(func(t *testing.T, text string) {
		if file, err := parse("/rules.toml", text, testRules, false); err == nil {
			if profile := file.buildProfile(file.matchOverrides("/a.go"), Flags{}); len(profile.rules) != len(file.Rules.Entries) {
				t.Errorf("%d rules are set, of %d", len(profile.rules), len(file.Rules.Entries))
			}
		}
	})
}
