// Command generate writes the word lists of package spelling, from SCOWL as
// Debian's scowl package installs it and from the source of Go and x/tools.
package main

import (
	"errors"
	"flag"
	"fmt"
	"go/scanner"
	"go/token"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/surelint/surelint/analyzers/rule/spelling/identifier"
)

// SCOWL ranks its lists by size, from 10 for the most frequent words to 95.
const (
	maxCommonSize = 35
	maxRareSize   = 80
)

var (
	// listName captures the category and size in a SCOWL file name, such as english-words.10.
	listName = regexp.MustCompile(`^[^-]+-(.+)\.(\d+)$`)
	// validWord matches the words that are long enough to take part in an exact fix.
	validWord = regexp.MustCompile(`^[a-z]{4,}$`)
)

type wordSet map[string]bool

func (s wordSet) add(word string) {
	lower := strings.ToLower(word)
	if validWord.MatchString(lower) {
		s[lower] = true
	}
}

func main() {
	scowlDir := flag.String("scowl", "/usr/share/dict/scowl", "directory of the SCOWL word lists")
	outputDir := flag.String("output", "words", "directory to write the lists to")
	flag.Parse()
	if err := writeLists(*scowlDir, *outputDir); err != nil {
		log.Fatal(err)
	}
}

func writeLists(scowlDir, outputDir string) error {
	common, rare, err := readSCOWL(scowlDir)
	if err != nil {
		return err
	}
	terms, err := readGoTerms()
	if err != nil {
		return err
	}
	// Only a word that is one edit from a common word is ever looked up.
	maps.DeleteFunc(rare, func(word string, _ bool) bool { return common[word] || !isOneEditFrom(word, common) })
	maps.DeleteFunc(terms, func(word string, _ bool) bool { return common[word] || rare[word] || !isOneEditFrom(word, common) })
	write := func(name string, words wordSet) error {
		text := strings.Join(slices.Sorted(maps.Keys(words)), "\n") + "\n"
		return os.WriteFile(filepath.Join(outputDir, name), []byte(text), 0o644)
	}
	return errors.Join(write("common.txt", common), write("rare.txt", rare), write("terms.txt", terms))
}

func readSCOWL(dir string) (common, rare wordSet, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, nil, err
	}
	common, rare = wordSet{}, wordSet{}
	for _, entry := range entries {
		groups := listName.FindStringSubmatch(entry.Name())
		if groups == nil {
			return nil, nil, fmt.Errorf("%s in %s is not a SCOWL list", entry.Name(), dir)
		}
		size, err := strconv.Atoi(groups[2])
		if err != nil {
			return nil, nil, err
		}
		if size > maxRareSize {
			continue
		}
		text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, nil, err
		}
		words := rare
		if groups[1] == "words" && size <= maxCommonSize {
			words = common
		}
		for word := range strings.FieldsSeq(string(text)) {
			words.add(strings.ReplaceAll(word, "'t", "t")) // Identifiers write `can't` as `cant`.
		}
	}
	return common, rare, nil
}

// readGoTerms returns the words of the identifiers in Go and in golang.org/x/tools.
func readGoTerms() (wordSet, error) {
	toolsDir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "golang.org/x/tools").Output()
	if err != nil {
		return nil, fmt.Errorf("go list -m golang.org/x/tools: %w", err)
	}
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("go env GOROOT: %w", err)
	}
	terms := wordSet{}
	return terms, errors.Join(
		addSourceWords(terms, filepath.Join(strings.TrimSpace(string(goroot)), "src")),
		addSourceWords(terms, strings.TrimSpace(string(toolsDir))),
	)
}

// addSourceWords adds the words of the identifiers under dir. It skips
// comments, strings and test data, where the compiler catches no typo.
func addSourceWords(words wordSet, dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "testdata":
			return fs.SkipDir
		case entry.IsDir() || filepath.Ext(path) != ".go":
			return nil
		}
		source, err := os.ReadFile(path)
		addIdentifierWords(words, source)
		return err
	})
}

func addIdentifierWords(words wordSet, source []byte) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		if kind == token.IDENT {
			for _, word := range identifier.Split(text) {
				words.add(word)
			}
		}
	}
}

func isOneEditFrom(word string, words wordSet) bool {
	for i := range len(word) + 1 {
		prefix, suffix := word[:i], word[i:]
		if suffix != "" && words[prefix+suffix[1:]] || len(suffix) > 1 && words[prefix+suffix[1:2]+suffix[:1]+suffix[2:]] {
			return true
		}
		for letter := 'a'; letter <= 'z'; letter++ {
			if words[prefix+string(letter)+suffix] || suffix != "" && words[prefix+string(letter)+suffix[1:]] {
				return true
			}
		}
	}
	return false
}
