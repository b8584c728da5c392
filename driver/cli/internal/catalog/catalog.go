// Package catalog generates rule documentation: explanations, the rule list,
// the reference page and llms.txt.
//
// Everything is derived from each rule's metadata, so it stays consistent with
// the diagnostics. An example's diagnostic is not stored: the example is
// checked on request, which runs the engine and, for Go, needs the toolchain.
package catalog

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/frontend/ir"
)

// Catalog describes the rules linked into one binary.
type Catalog struct {
	Engine *driver.Engine
	// Options created Engine, and also configure the engines that check examples.
	Options driver.Options
}

// Rule is one row of the rule list. Its maps are keyed by language.
type Rule struct {
	Code      string                         `json:"code"`
	Name      string                         `json:"name"`
	Title     string                         `json:"title"`
	Stage     rule.Stage                     `json:"stage"`
	Languages []string                       `json:"languages"`
	Severity  map[string]diagnostic.Severity `json:"severity"`
	Fixes     []diagnostic.Applicability     `json:"fixes"`
	// On reports whether the rule is enabled for a file in the working directory.
	On    map[string]bool `json:"on"`
	Suite diagnostic.Text `json:"suite"`
}

// Rules lists every rule with its configuration in the working directory.
func (c Catalog) Rules() ([]Rule, error) {
	statuses, err := c.Engine.Statuses([]string{"main.glyph", "main.go"})
	if err != nil {
		return nil, err
	}
	byLanguage := map[string]map[string]driver.Status{"glyph": statuses[0], "go": statuses[1]}
	var rules []Rule
	for _, entry := range c.Engine.Rules() {
		row := Rule{
			Code: entry.Code, Name: entry.Name, Title: entry.Title, Stage: entry.Stage,
			Languages: getLanguages(entry).Names(), Fixes: listFixKinds(entry), Suite: diagnostic.Text(cmp.Or(entry.Suite, entry.Group)),
			Severity: map[string]diagnostic.Severity{}, On: map[string]bool{},
		}
		for _, language := range row.Languages {
			status := byLanguage[language][entry.Code]
			row.Severity[language], row.On[language] = status.Severity, status.On
		}
		rules = append(rules, row)
	}
	return rules, nil
}

// PrintRules prints the list as a table.
func PrintRules(w io.Writer, rules []Rule) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "CODE\tNAME\tLANGUAGES\tSEVERITY\tFIXES\tHERE\tTITLE")
	for _, r := range rules {
		severity := formatPerLanguage(r.Languages, func(language string) string { return string(r.Severity[language]) })
		enabled := formatPerLanguage(r.Languages, func(language string) string {
			if r.On[language] {
				return "on"
			}
			return "off"
		})
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n",
			r.Code, r.Name, strings.Join(r.Languages, ","), severity, formatFixKinds(r.Fixes, ","), enabled, report.Printable(r.Title))
	}
	return table.Flush()
}

// formatPerLanguage returns one value if it is the same for all languages, and
// otherwise a comma-separated pair.
func formatPerLanguage(languages []string, value func(language string) string) string {
	first, last := value(languages[0]), value(languages[len(languages)-1])
	if first == last {
		return first
	}
	return first + "," + last
}

func getLanguages(entry *driver.Entry) ir.Language {
	if entry.Languages == 0 {
		return ir.Glyph | ir.Go
	}
	return entry.Languages
}

func listFixKinds(entry *driver.Entry) []diagnostic.Applicability {
	kinds := []diagnostic.Applicability{}
	if entry.Fixes&rule.ExactFixes != 0 {
		kinds = append(kinds, diagnostic.Exact)
	}
	if entry.Fixes&rule.GuessFixes != 0 {
		kinds = append(kinds, diagnostic.Guess)
	}
	return kinds
}

func formatFixKinds(kinds []diagnostic.Applicability, separator string) string {
	if len(kinds) == 0 {
		return "none"
	}
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = string(kind)
	}
	return strings.Join(names, separator)
}
