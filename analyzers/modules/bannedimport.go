package modules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// BannedImport is E0115.
var BannedImport = rule.New(rule.Rule{
	Code: "E0115", Name: "bannedimport", Title: "the project bans this import",
	Explanation: "`banned_imports`, under the `glyph` key of `package.json`, maps a path to the module to use in its place, " +
		"usually the project's own wrapper. A ban covers the paths under it, and the same path quoted inside `extern_ts`.",
	Help:  "Import the module that the ban names instead.",
	Stage: rule.Resolve, Languages: ir.Glyph, Since: "0.1.187", Fixes: rule.GuessFixes,
	Nodes: []ir.Kind{ir.Import, ir.Extern, ir.TypeExtern},
	Examples: []rule.Example{rule.GlyphExample(`-- package.json --
{ "glyph": { "banned_imports": { "std/io": { "use": "journal", "reason": "output is timestamped" } } } }
-- journal.glyph --
module journal

import std/io

pub fn println(line: string) -> void {
  io.println("[app] ${line}")
}
-- main.glyph --
module main

import std/io { println }

pub fn greet() -> void {
  println("hello")
}
`, "std/io { println }", "journal { println }")},
	Run: checkBannedImports,
})

func checkBannedImports(pass *rule.Pass) {
	for _, ban := range pass.Bans {
		for _, n := range pass.Nodes(ir.Import) {
			if findBan(pass.Bans, n.Name) == ban {
				finding := newBannedFinding(ban, n.Name)
				finding.Span = n.NameSpan
				finding.Fixes = []rule.Fix{rule.Guess("import `"+ban.Use+"`", rule.Replace(n.NameSpan, ban.Use))}
				irutil.Report(pass, n, finding)
			}
		}
		for _, n := range slices.Concat(pass.Nodes(ir.Extern), pass.Nodes(ir.TypeExtern)) {
			quoted := listQuotedStrings(n.Name)
			if i := slices.IndexFunc(quoted, func(text string) bool { return findBan(pass.Bans, text) == ban }); i >= 0 {
				irutil.Report(pass, n, newBannedFinding(ban, quoted[i]))
			}
		}
	}
}

// findBan returns the most specific ban that covers a module, or the zero Ban.
func findBan(bans []ir.Ban, module string) ir.Ban {
	var found ir.Ban
	for _, ban := range bans {
		rest, under := strings.CutPrefix(module, ban.Path)
		if under && (rest == "" || rest[0] == '/') && module != ban.Use && len(ban.Path) > len(found.Path) {
			found = ban
		}
	}
	return found
}

func newBannedFinding(ban ir.Ban, module string) rule.Finding {
	message := fmt.Sprintf("this project bans `%s`", module)
	if ban.Reason != "" {
		message += ": " + ban.Reason
	}
	return rule.Finding{
		Message:      message,
		Help:         fmt.Sprintf("Import `%s` instead.", ban.Use),
		Alternatives: []string{ban.Use},
		Constraints:  []string{"keep the ban as it is: do not add this module to `allow_in`, or reach the path through `extern_ts`"},
		Declined:     fmt.Sprintf("`%s` need not export the same names", ban.Use),
	}
}

// listQuotedStrings returns the contents of each quoted string in TypeScript
// text.
func listQuotedStrings(text string) []string {
	var quoted []string
	for {
		open := strings.IndexAny(text, "\"'`")
		if open < 0 {
			return quoted
		}
		var inside string
		inside, text, _ = strings.Cut(text[open+1:], text[open:open+1])
		quoted = append(quoted, inside)
	}
}
