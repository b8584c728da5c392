// Package migrate converts a golangci-lint configuration to a rules.toml.
//
// The input is decoded without a schema, and each converter removes the keys
// that it understands. Whatever remains is listed as having no equivalent, so
// that no setting is dropped silently, including those of later releases.
package migrate

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v4"

	"github.com/surelint/surelint/driver"
)

// Input is a configuration and what is needed to convert it.
type Input struct {
	// FileName selects the format: TOML by its extension, and otherwise YAML, which includes JSON.
	FileName string
	Text     string
	// Rules are those of the binary.
	Rules []*driver.Entry
	// FindPackages returns the import paths that a qualifier such as `ioutil` may stand for.
	FindPackages func(name string) ([]string, error)
}

// Result is the converted configuration.
type Result struct {
	Document Document
	// Unconverted has one line for each linter or setting that has no equivalent.
	Unconverted []string
	// PlatformComment is a TOML comment about Document.Platforms, or "".
	PlatformComment string
}

// converter is the state of one call of Convert.
type converter struct {
	input    Input
	document Document
	// selectors maps each enabled linter that has an equivalent to the rules that replace it.
	selectors   map[string][]string
	unconverted []string
	// errs collects malformed values and failed lookups.
	errs []error
}

// Convert fails if the input is malformed or is not of version 2.
func Convert(input Input) (*Result, error) {
	values, err := decode(input)
	if err != nil {
		return nil, err
	}
	c := &converter{input: input, document: Document{Select: []string{"default"}}, selectors: map[string][]string{}}
	root := section{values: values, errs: &c.errs}
	switch version := root.takeString("version"); version {
	case "2":
	case "", "1":
		return nil, errors.New("this is a version 1 configuration, since it has no `version: \"2\"`; run `golangci-lint migrate` first")
	default:
		return nil, fmt.Errorf("configuration version %q is not supported; expected \"2\"", version)
	}

	linters := root.getSection("linters")
	c.convertLinters(linters)
	c.convertRun(root.getSection("run"))
	c.convertExclusions(linters.getSection("exclusions"))
	formatters := root.getSection("formatters")
	for _, formatter := range formatters.takeStrings("enable") {
		c.addUnconverted("formatter %s", formatter)
	}
	delete(values, "formatters")
	for _, key := range root.listRemainingKeys() {
		c.addUnconverted("setting %s", key)
	}
	return &Result{Document: c.document, Unconverted: c.unconverted}, errors.Join(c.errs...)
}

func decode(input Input) (values map[string]any, err error) {
	if filepath.Ext(input.FileName) == ".toml" {
		_, err = toml.Decode(input.Text, &values)
		return values, err
	}
	err = yaml.Unmarshal([]byte(input.Text), &values)
	return values, err
}

func (c *converter) convertRun(run section) {
	c.document.Tags = run.takeStrings("build-tags")
	if !run.takeBool("tests", true) {
		c.document.Exclude = append(c.document.Exclude, testFiles)
	}
}

const testFiles = "*_test.go"

func (c *converter) addUnconverted(format string, args ...any) {
	c.unconverted = append(c.unconverted, fmt.Sprintf(format, args...))
}

func (c *converter) findRule(codeOrName string) *driver.Entry {
	for _, entry := range c.input.Rules {
		if entry.Code == codeOrName || entry.Name == codeOrName {
			return entry
		}
	}
	return nil
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
