package catalog

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/frontend/ir"
)

//go:embed contract.md
var contract string

// LLMs returns the content of llms.txt, the complete reference for a coding
// agent.
func (c Catalog) LLMs() string {
	var page document
	page.addParagraph(contract)
	page.addParagraph("## Codes")
	page.addParagraph("Each line gives the code, its name, its languages with their default severity, and its fixes.")
	for _, entry := range listDocumentedRules(c.Engine) {
		fmt.Fprintf(&page, "- %s `%s` (%s): %s. %s\n", entry.Code, entry.Name, formatDefaults(entry), entry.Title, entry.Help)
	}
	return page.render()
}

// Reference returns the page that describes every rule.
func (c Catalog) Reference() string {
	var page document
	page.addParagraph("<!-- Generated from the rules: go test ./driver/cli/internal/catalog -update -->")
	page.addParagraph("# Rules")
	page.addParagraph("`surelint explain CODE` prints a rule's section with the diagnostic that each example triggers, " +
		"and `surelint rules` says which rules are enabled in the working directory. A code never changes its meaning and is never reused.")
	page.WriteString("| Code | Name | Finds | Languages | Fixes |\n| --- | --- | --- | --- | --- |\n")
	entries := listDocumentedRules(c.Engine)
	for _, entry := range entries {
		fmt.Fprintf(&page, "| [%s](#%s) | `%s` | %s | %s | %s |\n", entry.Code, strings.ToLower(entry.Code), entry.Name,
			strings.ReplaceAll(entry.Title, "|", `\|`), strings.Join(getLanguages(entry).Names(), ", "), formatFixKinds(listFixKinds(entry), ", "))
	}
	page.WriteString("\n")
	for _, entry := range entries {
		page.addParagraph("## " + entry.Code)
		page.addRule(entry)
		for _, example := range entry.Examples {
			page.addExample("Wrong", example, example.Wrong)
			page.addExample("Corrected", example, example.Corrected)
		}
	}
	return page.render()
}

// listDocumentedRules excludes third-party suites, which have their own
// documentation, and the rules defined in rules.toml, so that a document does
// not depend on the working directory.
func listDocumentedRules(engine *driver.Engine) []*driver.Entry {
	return slices.DeleteFunc(slices.Clone(engine.Rules()), func(entry *driver.Entry) bool { return entry.Suite != "" || entry.Configured })
}

// formatDefaults formats the default severity of entry in each language, and
// its fix kinds.
func formatDefaults(entry *driver.Entry) string {
	var severities []string
	for _, language := range []ir.Language{ir.Glyph, ir.Go} {
		severity := diagnostic.Error
		if entry.WarnsIn&language != 0 {
			severity = diagnostic.Warning
		}
		if entry.AppliesTo(language) {
			severities = append(severities, language.Names()[0]+" "+string(severity))
		}
	}
	text := strings.Join(severities, ", ") + "; fixes: " + formatFixKinds(listFixKinds(entry), ", ")
	if entry.Optional {
		text += "; off unless selected"
	}
	if entry.Since != "" {
		text += "; from Glyph " + entry.Since
	}
	return text
}

// document is Markdown that also reads well as plain text.
type document struct{ strings.Builder }

func (d *document) render() string { return strings.TrimRight(d.String(), "\n") + "\n" }

func (d *document) addParagraph(text string) {
	text = strings.TrimSpace(text)
	if text != "" {
		d.WriteString(text + "\n\n")
	}
}

func (d *document) addCodeBlock(language, text string) {
	d.addParagraph(report.FormatCodeBlock(language, text))
}

func (d *document) addRule(entry *driver.Entry) {
	d.addParagraph(fmt.Sprintf("`%s`: %s (%s)", entry.Name, entry.Title, formatDefaults(entry)))
	d.addParagraph(entry.Explanation)
	if entry.Help != "" {
		d.addParagraph("Help: " + entry.Help)
	}
	if len(entry.Options) == 0 {
		return
	}
	table := "[rules." + entry.Name + "]\n"
	for _, option := range listOptions(entry) {
		table += "# " + strings.ReplaceAll(option.Doc, "\n", "\n# ") + "\n" + option.Name + " = " + option.Default + "\n"
	}
	d.addParagraph("Options, with their defaults:")
	d.addCodeBlock("toml", table)
}

// addExample adds text as a code block. In a multi-file example, a `-- name --`
// line starts each file.
func (d *document) addExample(label string, example rule.Example, text string) {
	if text != "" {
		d.addParagraph(label + ":")
		d.addCodeBlock(getLanguageName(example), text)
	}
}
