package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	versionPattern = regexp.MustCompile(`(?m)^version = "(\d+\.\d+\.\d+)"`)
	fencePattern   = regexp.MustCompile("(?ms)^```glyph([^\n]*)\n(.*?)^```")
	// A complete snippet has a module line and a declaration other than an import.
	completePattern = regexp.MustCompile(`(?ms)\A\s*module\s+([\w/]+).*^(pub |async |fn |type |const |component |interface |resource )`)
	importPattern   = regexp.MustCompile(`(?m)^import ([\w/]+)`)
	codePattern     = regexp.MustCompile(`\bE\d{4}\b`)
)

// readVersion returns the release that the checkout builds.
func readVersion(checkout string) (string, error) {
	manifest := filepath.Join(checkout, "glyph-compiler", "Cargo.toml")
	text, err := os.ReadFile(manifest)
	if err != nil {
		return "", fmt.Errorf("%s is not a checkout of Glyph: %w", checkout, err)
	}
	match := versionPattern.FindSubmatch(text)
	if match == nil {
		return "", fmt.Errorf("%s has no version", manifest)
	}
	return string(match[1]), nil
}

// file is a file of the checkout. Its path is relative, with slashes.
type file struct{ path, text string }

// readFiles returns the files that match any of the glob patterns.
func (c *comparison) readFiles(patterns ...string) ([]file, error) {
	var files []file
	root := os.DirFS(c.checkout)
	for _, pattern := range patterns {
		paths, err := fs.Glob(root, pattern)
		if err != nil {
			return nil, err
		}
		for _, name := range paths {
			text, err := fs.ReadFile(root, name)
			if err != nil {
				return nil, err
			}
			files = append(files, file{name, strings.ReplaceAll(string(text), "\r\n", "\n")})
		}
	}
	return files, nil
}

// readSnippets returns the complete programs in the documentation. It omits
// those that only TypeScript rejects or that need a module that the document lacks.
func (c *comparison) readSnippets() (valid, invalid []program, err error) {
	documents, err := c.readFiles("*.md", "docs/*.md", "docs/*/*.md")
	for _, document := range documents {
		earlierModules := map[string]string{}
		for _, match := range fencePattern.FindAllStringSubmatchIndex(document.text, -1) {
			info, source := document.text[match[2]:match[3]], document.text[match[4]:match[5]]
			header := completePattern.FindStringSubmatch(source)
			if header == nil || strings.Contains(info, "needs-deps") || strings.Contains(info, "fragment-of") {
				continue
			}
			snippet := program{
				origin:       fmt.Sprintf("%s:%d", document.path, 1+strings.Count(document.text[:match[0]], "\n")),
				files:        map[string]string{header[1] + ".glyph": source},
				expectedCode: codePattern.FindString(info),
			}
			for _, imported := range importPattern.FindAllStringSubmatch(source, -1) {
				if text, found := earlierModules[imported[1]]; found {
					snippet.files[imported[1]+".glyph"] = text
				}
			}
			earlierModules[header[1]] = source
			if snippet.expectedCode != "" {
				invalid = append(invalid, snippet)
			} else if !strings.Contains(info, "expect-error") {
				valid = append(valid, snippet)
			}
		}
	}
	return valid, invalid, err
}

// readNegativeTests returns the compiler's invalid programs. Each is a file or a
// directory, with its code in a file beside or within it.
func (c *comparison) readNegativeTests() ([]program, error) {
	expectations, err := c.readFiles("tests/negative/*.expected_error", "tests/negative/*/expected_error")
	if err != nil {
		return nil, err
	}
	programs := make([]program, len(expectations))
	for i, expectation := range expectations {
		origin, pattern := path.Dir(expectation.path), "/*.glyph"
		if stem, isFile := strings.CutSuffix(expectation.path, ".expected_error"); isFile {
			origin, pattern = stem, ".glyph"
		}
		sources, err := c.readFiles(origin + pattern)
		if err != nil {
			return nil, err
		}
		programs[i] = program{origin, map[string]string{}, cmp.Or(codePattern.FindString(expectation.text), expectation.text)}
		for _, source := range sources {
			programs[i].files[path.Base(source.path)] = source.text
		}
	}
	return programs, nil
}
