package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/frontend/glyph/release"
)

// futureVersion represents a release that has not been verified.
const futureVersion = "999.0.0"

// listFalseErrors checks the checkout's valid programs at each version that must accept them.
func (c *comparison) listFalseErrors() ([]string, error) {
	snippets, _, err := c.readSnippets()
	if err != nil {
		return nil, err
	}
	dirs := slices.DeleteFunc([]string{"examples", "tests/stdlib-runtime"}, func(dir string) bool {
		_, err := os.Stat(filepath.Join(c.checkout, dir))
		return os.IsNotExist(err)
	})
	versions := []string{c.strictVersion}
	if c.strictVersion == release.Verified {
		versions = append(versions, "", futureVersion)
	}
	var lines []string
	versionsByLine := map[string][]string{}
	for _, version := range versions {
		add := func(location string, d diagnostic.Diagnostic) {
			line := fmt.Sprintf("%s: %s %s", location, d.Code, d.Message)
			if versionsByLine[line] == nil {
				lines = append(lines, line)
			}
			versionsByLine[line] = append(versionsByLine[line], cmp.Or(version, "unpinned"))
		}
		diagnostics, err := c.check(version, c.checkout, dirs...)
		if err != nil {
			return nil, err
		}
		for _, d := range keepErrors(diagnostics) {
			add(fmt.Sprintf("%s:%d", d.File, d.Line), d)
		}
		bySnippet, err := c.checkPrograms(version, snippets)
		if err != nil {
			return nil, err
		}
		for i, diagnostics := range bySnippet {
			for _, d := range keepErrors(diagnostics) {
				add(fmt.Sprintf("%s, line %d", snippets[i].origin, d.Line), d)
			}
		}
	}
	for i, line := range lines {
		lines[i] = fmt.Sprintf("%s [%s]", line, strings.Join(slices.Compact(versionsByLine[line]), ", "))
	}
	return lines, nil
}

var catalogRowPattern = regexp.MustCompile("(?m)^\\| *`?(E\\d{4})")

// unimplementedCodes are deliberately omitted: one is retired, one belongs to
// `glyph run`, and one needs the formatter.
var unimplementedCodes = []string{"E0009", "E0310", "E0500"}

// listMissedCodes lists the cataloged codes that have no rule, and the invalid
// programs for which their code is not reported.
func (c *comparison) listMissedCodes() ([]string, error) {
	catalogs, err := c.readFiles("docs/error-codes.md")
	if err != nil {
		return nil, err
	}
	knownCodes := slices.Clone(unimplementedCodes)
	for _, analyzer := range analyzers.All() {
		knownCodes = append(knownCodes, rule.Describe(analyzer).Code)
	}
	var lines []string
	for _, catalog := range catalogs {
		for _, row := range catalogRowPattern.FindAllStringSubmatch(catalog.text, -1) {
			if code := row[1]; !slices.Contains(knownCodes, code) {
				lines, knownCodes = append(lines, code+" has no rule"), append(knownCodes, code)
			}
		}
	}
	_, snippets, err := c.readSnippets()
	if err != nil {
		return nil, err
	}
	tests, err := c.readNegativeTests()
	if err != nil {
		return nil, err
	}
	programs := append(tests, snippets...)
	byProgram, err := c.checkPrograms(c.strictVersion, programs)
	for i, diagnostics := range byProgram {
		var codes []string
		for _, d := range diagnostics {
			codes = append(codes, d.Code)
		}
		// S0100 supersedes the code that Glyph gives another language's syntax.
		p := programs[i]
		if !slices.Contains(codes, p.expectedCode) && !slices.Contains(codes, "S0100") && !slices.Contains(unimplementedCodes, p.expectedCode) {
			lines = append(lines, fmt.Sprintf("%s: expected %s, reported %v", p.origin, p.expectedCode, codes))
		}
	}
	return lines, err
}
