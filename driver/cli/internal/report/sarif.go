package report

import (
	"cmp"
	"encoding/hex"
	"io"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/internal/source"
)

// Run holds the metadata of a SARIF log.
type Run struct {
	Version  string
	Rules    []*driver.Entry
	Failures []string
	Source   Source
	// Dir is the working directory's slash path from the repository's root, where URIs start.
	Dir string
}

// GitHub's limits, in characters.
const (
	maxRuleNameLength    = 255
	maxDescriptionLength = 1024
)

// PrintSARIF prints a SARIF 2.1.0 log. It describes the rules that have results.
// SARIF cannot tag a fix as unsafe, so only exact fixes are given as fixes.
func PrintSARIF(w io.Writer, diagnostics []diagnostic.Diagnostic, run Run) error {
	rules, ruleIndex := sarifRules(diagnostics, run.Rules)
	invocation := sarifInvocation{Successful: len(run.Failures) == 0}
	for _, failure := range run.Failures {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{diagnostic.Error, plainMessage(failure)})
	}
	results := sarifResults{dir: run.Dir, source: run.Source.cacheLastFile(), ruleIndex: ruleIndex, seen: map[source.Digest]int{}}

	out := newEncoder(w)
	out.write(`{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"tool":{"driver":`)
	out.writeValue(sarifDriver{Name: "surelint", Version: run.Version, Rules: rules})
	out.write(`},"invocations":[`)
	out.writeValue(invocation)
	out.write(`],"columnKind":"unicodeCodePoints","results":`)
	out.writeArray(len(diagnostics), func(i int) any { return results.toResult(&diagnostics[i]) })
	out.write("}]}\n")
	return out.flush()
}

func sarifRules(diagnostics []diagnostic.Diagnostic, catalog []*driver.Entry) ([]sarifRule, map[string]int) {
	entries := map[string]*driver.Entry{}
	for _, entry := range catalog {
		entries[entry.Code] = entry
	}
	rules, index := []sarifRule{}, map[string]int{}
	for i := range diagnostics {
		d := &diagnostics[i]
		if _, listed := index[d.Code]; listed {
			continue
		}
		index[d.Code] = len(rules)
		rules = append(rules, describeRule(d, entries[d.Code]))
	}
	return rules, index
}

// describeRule describes the rule of d. entry is nil for a [[forbid]] rule of
// another directory. GitHub requires each text to be non-empty.
func describeRule(d *diagnostic.Diagnostic, entry *driver.Entry) sarifRule {
	var title, explanation, help string
	if entry != nil {
		title, explanation, help = entry.Title, entry.Explanation, strings.TrimSpace(entry.Explanation+"\n\n"+entry.Help)
	}
	title = cmp.Or(title, d.Name)
	help = cmp.Or(help, title)
	described := sarifRule{
		ID:    d.Code,
		Short: sarifText{Text: shortenText(title, maxDescriptionLength)},
		Full:  sarifText{Text: shortenText(cmp.Or(explanation, title), maxDescriptionLength)},
		Help:  sarifText{Text: help, Markdown: help},
	}
	if d.Name != d.Code {
		described.Name = shortenText(d.Name, maxRuleNameLength)
	}
	if link, err := url.Parse(string(d.Explain.Docs)); err == nil && link.IsAbs() {
		described.HelpURI = string(d.Explain.Docs)
	}
	described.Default.Level = d.Severity
	return described
}

// shortenText cuts text to maxLength characters, after a paragraph if it can.
func shortenText(text string, maxLength int) string {
	characters := []rune(text)
	if len(characters) <= maxLength {
		return text
	}
	text = string(characters[:maxLength-1])
	if end := strings.LastIndex(text, "\n\n"); end > 0 {
		return text[:end]
	}
	return text + "…"
}

type sarifResults struct {
	dir       string
	source    Source
	ruleIndex map[string]int
	seen      map[source.Digest]int
}

func (s *sarifResults) toResult(d *diagnostic.Diagnostic) *sarifResult {
	result := &sarifResult{
		RuleID:    d.Code,
		RuleIndex: s.ruleIndex[d.Code],
		Level:     d.Severity,
		Message:   plainMessage(formatWithPlatforms(d)),
	}
	location := &result.Locations[0]
	location.Physical.Artifact = s.newArtifact(d.File)
	location.Physical.Region = sarifRegion{d.Line, d.Col, d.EndLine, d.EndCol}
	if d.Entity != "" {
		location.Logical = []sarifLogical{{string(d.Entity)}}
	}
	for i, related := range d.RelatedLocations {
		converted := sarifRelatedLocation{ID: i + 1, Message: plainMessage(related.Message)}
		converted.Physical.Artifact = s.newArtifact(related.File)
		converted.Physical.Region = sarifRegion{related.Line, related.Col, related.EndLine, related.EndCol}
		result.Related = append(result.Related, converted)
	}
	result.Properties.URL = string(d.URL)
	result.Fingerprints.V1 = s.fingerprint(d)
	result.Fingerprints.LineHash = result.Fingerprints.V1
	if fix := d.ExactFix(); fix != nil {
		result.Fixes = []sarifFix{s.fix(fix)}
	}
	return result
}

// fingerprint excludes the position, so it is stable under edits elsewhere in
// the file. Otherwise identical diagnostics are numbered in order.
func (s *sarifResults) fingerprint(d *diagnostic.Diagnostic) string {
	firstLine, _ := getLineAfter(s.text(d.File, d.Start, d.End))
	digest := source.Sum(strings.Join([]string{d.Code, path.Join(s.dir, d.File), string(d.Entity), string(d.Cause), firstLine}, "\x00"))
	s.seen[digest]++
	return hex.EncodeToString(digest[:]) + ":" + strconv.Itoa(s.seen[digest])
}

func (s *sarifResults) fix(fix *diagnostic.Fix) sarifFix {
	converted := sarifFix{Description: plainMessage(fix.Message)}
	for i, edit := range fix.Edits {
		if i == 0 || edit.File != fix.Edits[i-1].File {
			converted.Changes = append(converted.Changes, sarifChange{Artifact: s.newArtifact(edit.File)})
		}
		region := sarifRegion{edit.Line, edit.Col, edit.Line, edit.Col + edit.Len}
		deleted := s.text(edit.File, edit.Start, edit.End)
		if last := strings.LastIndexByte(deleted, '\n'); last >= 0 {
			region.EndLine += strings.Count(deleted, "\n")
			region.EndColumn = utf8.RuneCountInString(deleted[last:])
		}
		change := &converted.Changes[len(converted.Changes)-1]
		change.Replacements = append(change.Replacements, sarifReplacement{region, sarifText{Text: edit.Text}})
	}
	return converted
}

// text returns a span's source, or nothing for a file that cannot be read.
func (s *sarifResults) text(file string, start, end int) string {
	text, err := s.source(file)
	if err != nil || end > len(text) {
		return ""
	}
	return text[start:end]
}

func (s *sarifResults) newArtifact(file string) sarifArtifact {
	return sarifArtifact{(&url.URL{Path: path.Join(s.dir, file)}).String()}
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\d+\}`) })

// plainMessage escapes what a SARIF viewer would parse as a link or a
// placeholder. Other brackets are kept, because most viewers display the
// escapes.
func plainMessage(text string) sarifText {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	if strings.Contains(text, "{") {
		text = placeholder().ReplaceAllString(text, "{$0}")
	}
	return sarifText{Text: text}
}
