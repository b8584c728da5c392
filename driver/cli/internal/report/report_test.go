package report

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/internal/source"
)

// parseMarkedSource returns a diagnostic for the span between « and » in text,
// and the source without the markers.
func parseMarkedSource(text string) (diagnostic.Diagnostic, Source) {
	before, rest, _ := strings.Cut(text, "«")
	span, after, _ := strings.Cut(rest, "»")
	text = before + span + after
	d := diagnostic.Diagnostic{
		Code: "E0210", Name: "member", Severity: diagnostic.Error, Message: "wrong", File: "a.glyph",
		Start: len(before), End: len(before) + len(span),
	}
	positions := source.NewPositions(text)
	d.Line, d.Col = positions.At(d.Start)
	d.EndLine, d.EndCol = positions.At(d.End)
	return d, func(string) (string, error) { return text, nil }
}

// formats maps each output format to its printer.
var formats = map[string]func(io.Writer, []diagnostic.Diagnostic, Source) error{
	"text":    func(w io.Writer, ds []diagnostic.Diagnostic, s Source) error { return PrintText(w, ds, s, Style{}) },
	"json":    func(w io.Writer, ds []diagnostic.Diagnostic, _ Source) error { return PrintJSON(w, ds) },
	"ndjson":  func(w io.Writer, ds []diagnostic.Diagnostic, _ Source) error { return PrintNDJSON(w, ds) },
	"grouped": func(w io.Writer, ds []diagnostic.Diagnostic, _ Source) error { return PrintGrouped(w, NewGroups(ds)) },
	"folded": func(w io.Writer, ds []diagnostic.Diagnostic, s Source) error {
		return PrintText(w, slices.Repeat(ds, minFoldedCount), s, Style{})
	},
	"sarif": func(w io.Writer, ds []diagnostic.Diagnostic, s Source) error {
		return PrintSARIF(w, ds, Run{Source: s})
	},
	"github": func(w io.Writer, ds []diagnostic.Diagnostic, _ Source) error { return PrintGitHub(w, ds, "") },
}

func render(t interface{ Fatal(...any) }, format string, read Source, diagnostics ...diagnostic.Diagnostic) string {
	var out strings.Builder
	if err := formats[format](&out, diagnostics, read); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestUnderline(t *testing.T) {
	long := strings.Repeat("é", 500)
	for name, c := range map[string]struct{ source, line, underline string }{
		"plain":         {"a\nlet «x» = 1\nb", "let x = 1", "    ^"},
		"tabs":          {"\t\t«a\tb»", "        a    b", "        ^^^^^^"},
		"wide":          {"名前 + «値段» + 1", "名前 + 値段 + 1", "       ^^^^"},
		"combining":     {"e\u0301 «x»", "e\u0301 x", "  ^"},
		"crlf":          {"a\r\n«b» c\r\nd", "b c", "^"},
		"bom":           {"\uFEFFa «b»", "a b", "  ^"},
		"several lines": {"x «match {\r\n}» y", "x match {", "  ^^^^^^^"},
		"empty at end":  {"f(«»", "f(", "  ^"},
		"control":       {"\x1b «x»", `\u001b x`, "       ^"},
		"long line":     {long + "«x»" + long, "..." + long[:maxSegmentBytes] + "x" + long[:maxSegmentBytes] + "...", strings.Repeat(" ", 3+maxSegmentBytes/2) + "^"},
		"long span":     {"«" + long + "» y", long[:maxSegmentBytes] + "...", strings.Repeat("^", 3+maxSegmentBytes/2)},
	} {
		d, read := parseMarkedSource(c.source)
		lines := strings.Split(render(t, "text", read, d), "\n")
		if want := "  " + strconv.Itoa(d.Line) + " | " + c.line; lines[1] != want {
			t.Errorf("%s: the line is %q, want %q", name, lines[1], want)
		}
		if want := "    | " + c.underline; lines[2] != want {
			t.Errorf("%s: the underline is %q, want %q", name, lines[2], want)
		}
	}
}

func TestUnreadableFileShowsNoLine(t *testing.T) {
	d, _ := parseMarkedSource("«x»")
	got := render(t, "text", func(string) (string, error) { return "", errors.New("gone") }, d)
	if want := "a.glyph:1:1: error[E0210]: wrong\n\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestUserTextIsEscaped(t *testing.T) {
	piece := rapid.SampledFrom([]string{
		"\x1b[31m", "\u009b", "\u202e", "\u2066", "\u2028", "\n", "\r", "\t", "\x7f", " ", "::error::", "#", "##[error]", "##vso[x]", "%0A", `\`, `"`, "é",
	})
	text := rapid.Map(rapid.SliceOfN(piece, 1, 5), func(pieces []string) string { return strings.Join(pieces, "") })
	rapid.Check(t, func(t *rapid.T) {
		d, read := parseMarkedSource(text.Draw(t, "before") + "«" + text.Draw(t, "span") + "»" + text.Draw(t, "after"))
		d.File, d.Message, d.Help = text.Draw(t, "file"), text.Draw(t, "message"), diagnostic.Text(text.Draw(t, "help"))
		d.Fixes = []diagnostic.Fix{{Applicability: diagnostic.Exact, Message: text.Draw(t, "fix")}}
		for format := range formats {
			out := render(t, format, read, d)
			if strings.ContainsAny(out, "\x1b\u009b\u202e\u2066\u2028\r\x7f") || strings.Contains(out, "##[") || strings.Contains(out, "##vso[") {
				t.Fatalf("%s leaves a control character or CI command unescaped: %q", format, out)
			}
			commands := 0
			for line := range strings.Lines(out) {
				if strings.HasPrefix(strings.TrimSpace(line), "::") {
					commands++
				}
			}
			if want := map[string]int{"github": 1}[format]; commands != want {
				t.Fatalf("%s has %d workflow commands: %q", format, commands, out)
			}
		}
		var decoded diagnostic.Diagnostic
		if err := json.Unmarshal([]byte(render(t, "ndjson", read, d)), &decoded); err != nil || decoded.Message != d.Message || decoded.File != d.File {
			t.Fatalf("JSON reads back as %+v, %v", decoded, err)
		}
	})
}

func TestGitHubEscapesProperties(t *testing.T) {
	d, _ := parseMarkedSource("a «b»")
	d.File, d.Message, d.Help = "x,y:z.go", "100%", "fix it"
	var out strings.Builder
	if err := PrintGitHub(&out, []diagnostic.Diagnostic{d}, "services/api"); err != nil {
		t.Fatal(err)
	}
	want := "::error file=services/api/x%2Cy%3Az.go,line=1,endLine=1,col=3,endColumn=4,title=E0210 member::100%25%0Ahelp: fix it\n"
	if out.String() != want {
		t.Errorf("got  %swant %s", &out, want)
	}
}

func TestTruncateBySeverityKeepsErrorsAndOrder(t *testing.T) {
	var all []diagnostic.Diagnostic
	for code := range strings.FieldsSeq("w1 w2 e1 w3 e2 e3") {
		all = append(all, diagnostic.Diagnostic{Code: code, Severity: map[byte]diagnostic.Severity{'w': diagnostic.Warning, 'e': diagnostic.Error}[code[0]]})
	}
	for limit, want := range []string{"w1w2e1w3e2e3", "e1", "e1e2", "e1e2e3", "w1e1e2e3", "w1w2e1e2e3", "w1w2e1w3e2e3"} {
		got := ""
		for _, d := range TruncateBySeverity(all, limit) {
			got += d.Code
		}
		if got != want {
			t.Errorf("limit %d keeps %s, want %s", limit, got, want)
		}
	}
}

func TestDiffIsAlteredOnlyOnATerminal(t *testing.T) {
	const patch = "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\x1b\r\n+b\r\n"
	for style, want := range map[Style]string{
		{}:                            patch,
		{Terminal: true}:              "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\\u001b\n+b\n",
		{Terminal: true, Color: true}: "\x1b[31m-a\\u001b\x1b[0m\n\x1b[32m+b\x1b[0m\n",
	} {
		var out strings.Builder
		if err := PrintDiff(&out, patch, style); err != nil || !strings.HasSuffix(out.String(), want) {
			t.Errorf("%+v prints %q, %v", style, &out, err)
		}
	}
}

func BenchmarkFormats(b *testing.B) {
	const findings, line = 100_000, "  let total = order.totl + shipping\n"
	text := strings.Repeat(line, findings)
	diagnostics := make([]diagnostic.Diagnostic, findings)
	for i := range diagnostics {
		start := i*len(line) + strings.Index(line, "totl")
		diagnostics[i] = diagnostic.Diagnostic{
			Code: "E0210", Name: "member", Severity: diagnostic.Error, Stage: "typecheck", File: "src/main.glyph",
			Message: "`Order` has no field `totl`", Help: "Use one of the fields that `Order` declares.",
			Line: i + 1, Col: 21, EndLine: i + 1, EndCol: 25, Start: start, End: start + 4,
			Module: "main", Entity: "main::run", Cause: "orders::Order", Alternatives: []string{"total", "lines", "status"},
			Fixes: []diagnostic.Fix{{ID: "0123456789ab", Applicability: diagnostic.Exact, Message: "Write `total`", Edits: []diagnostic.Edit{
				{File: "src/main.glyph", Line: i + 1, Col: 21, Len: 4, Start: start, End: start + 4, Text: "total"},
			}}},
		}
	}
	for name, format := range formats {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := format(io.Discard, diagnostics, func(string) (string, error) { return text, nil }); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
