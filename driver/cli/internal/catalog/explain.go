package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/diagnostic"
)

// Explanation documents one code. A missing value is null, and the matching key
// that ends in _absent gives the reason.
type Explanation struct {
	Code        string                     `json:"code"`
	Name        string                     `json:"name"`
	Title       string                     `json:"title"`
	Stage       rule.Stage                 `json:"stage"`
	Languages   []string                   `json:"languages"`
	Fixes       []diagnostic.Applicability `json:"fixes"`
	Options     []Option                   `json:"options"`
	Explanation diagnostic.Text            `json:"explanation"`
	Help        diagnostic.Text            `json:"help"`
	HelpAbsent  diagnostic.Text            `json:"help_absent"`
	Docs        diagnostic.Text            `json:"docs"`
	DocsAbsent  diagnostic.Text            `json:"docs_absent"`

	CounterExample       *CounterExample `json:"counter_example"`
	CounterExampleAbsent diagnostic.Text `json:"counter_example_absent"`
}

// Option is a key of the rule's table in rules.toml.
type Option struct {
	Name string `json:"name"`
	// Default is written in TOML.
	Default string `json:"default"`
	Doc     string `json:"doc"`
}

// Explain describes a rule, with its first example in the language, or in any
// language if none is given.
func (c Catalog) Explain(ctx context.Context, codeOrName, language string) (*Explanation, error) {
	entry, err := c.Engine.Rule(codeOrName)
	if err != nil {
		return nil, err
	}
	examples, err := filterExamples(entry, language)
	if err != nil {
		return nil, err
	}
	explanation := &Explanation{
		Code: entry.Code, Name: entry.Name, Title: entry.Title, Stage: entry.Stage,
		Languages: getLanguages(entry).Names(), Fixes: listFixKinds(entry), Options: listOptions(entry),
		Explanation: diagnostic.Text(strings.TrimSpace(entry.Explanation)), Help: diagnostic.Text(entry.Help), Docs: entry.Explain.Docs,
	}
	if explanation.Help == "" {
		explanation.HelpAbsent = "the rule has no help text"
	}
	if explanation.Docs == "" {
		explanation.DocsAbsent = "the rule has no documentation URL"
	}
	if len(examples) == 0 {
		explanation.CounterExampleAbsent = diagnostic.Text(describeMissingExample(entry, language))
		return explanation, nil
	}
	explanation.CounterExample, err = c.checkExample(ctx, entry, examples[0])
	return explanation, err
}

// Page is [Catalog.Explain] as Markdown, with every example.
func (c Catalog) Page(ctx context.Context, codeOrName, language string) (string, error) {
	entry, err := c.Engine.Rule(codeOrName)
	if err != nil {
		return "", err
	}
	var page document
	page.addParagraph("# " + entry.Code)
	page.addRule(entry)
	if err := c.printExamples(ctx, &page, entry, language); err != nil {
		return "", err
	}
	if entry.Explain.Docs != "" {
		page.addParagraph("Docs: " + string(entry.Explain.Docs))
	}
	return page.render(), nil
}

// Negative returns the invalid examples of one rule, each with its current
// diagnostic. If codeOrName is empty, it returns those of all rules and lists
// the codes that have none.
func (c Catalog) Negative(ctx context.Context, codeOrName string) (string, error) {
	entries := listDocumentedRules(c.Engine)
	if codeOrName != "" {
		entry, err := c.Engine.Rule(codeOrName)
		if err != nil {
			return "", err
		}
		entries = []*driver.Entry{entry}
	}
	var page document
	page.addParagraph("# Programs that surelint rejects")
	var codesWithoutExamples []string
	exampleCount := 0
	for _, entry := range entries {
		exampleCount += len(entry.Examples)
		if len(entry.Examples) == 0 {
			codesWithoutExamples = append(codesWithoutExamples, entry.Code)
		}
	}
	page.addParagraph(fmt.Sprintf("Cases: %d. Codes with a case: %d of %d.", exampleCount, len(entries)-len(codesWithoutExamples), len(entries)))
	if len(codesWithoutExamples) > 0 {
		page.addParagraph("Codes with no case: " + strings.Join(codesWithoutExamples, ", ") + ".")
	}
	for _, entry := range entries {
		if len(entry.Examples) == 0 {
			continue
		}
		page.addParagraph("## " + entry.Code + ": " + entry.Title)
		if err := c.printExamples(ctx, &page, entry, ""); err != nil {
			return "", err
		}
	}
	return page.render(), nil
}

func (c Catalog) printExamples(ctx context.Context, page *document, entry *driver.Entry, language string) error {
	examples, err := filterExamples(entry, language)
	if err != nil {
		return err
	}
	if len(examples) == 0 {
		page.addParagraph("No example: " + describeMissingExample(entry, language) + ".")
	}
	for _, example := range examples {
		checked, err := c.checkExample(ctx, entry, example)
		if err != nil {
			return err
		}
		page.addExample("Wrong", example, example.Wrong)
		if checked.Diagnostic == nil {
			page.addParagraph("No diagnostic: " + string(checked.DiagnosticAbsent) + ".")
		} else {
			page.addCodeBlock("text", checked.diagnosticText)
		}
		page.addExample("Corrected", example, example.Corrected)
	}
	return nil
}

func filterExamples(entry *driver.Entry, language string) ([]rule.Example, error) {
	if language == "" {
		return entry.Examples, nil
	}
	if language != "glyph" && language != "go" {
		return nil, fmt.Errorf("unknown language %q; expected glyph or go", language)
	}
	return slices.DeleteFunc(slices.Clone(entry.Examples), func(e rule.Example) bool { return getLanguageName(e) != language }), nil
}

func describeMissingExample(entry *driver.Entry, language string) string {
	if len(entry.Examples) > 0 {
		return entry.Code + " has no invalid example in " + language
	}
	return entry.Code + " has no invalid example"
}

func listOptions(entry *driver.Entry) []Option {
	options := []Option{}
	for _, option := range entry.Options {
		options = append(options, Option{Name: option.Name, Default: formatDefault(option), Doc: option.Doc})
	}
	return options
}

func formatDefault(option rule.Option) string {
	switch option.Kind {
	case rule.Bool:
		return cmp.Or(option.Default, "false")
	case rule.Int:
		return cmp.Or(option.Default, "0")
	case rule.Strings:
		if option.Default == "" {
			return "[]"
		}
		return "[" + strings.ReplaceAll(strconv.Quote(option.Default), ",", `", "`) + "]"
	default:
		return strconv.Quote(option.Default)
	}
}
