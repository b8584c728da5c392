package report

import (
	"io"
	"strconv"
	"strings"

	"github.com/fatih/color"

	"github.com/surelint/surelint/driver/diagnostic"
)

// Source returns the checked text of a file that a diagnostic names.
type Source func(file string) (string, error)

// cacheLastFile returns a Source that caches the most recent file, which
// suffices for diagnostics sorted by file.
func (read Source) cacheLastFile() Source {
	var last, text string
	var err error
	return func(file string) (string, error) {
		if file != last {
			last = file
			text, err = read(file)
		}
		return text, err
	}
}

// minFoldedCount is the smallest group whose diagnostics are printed as one.
const minFoldedCount = 5

// PrintText prints each diagnostic with its underlined source line, its help and its
// fixes. For a cause with many diagnostics, it prints the first and lists the
// positions of the others.
func PrintText(w io.Writer, diagnostics []diagnostic.Diagnostic, source Source, style Style) error {
	// groups has a key for each diagnostic of a folded group, and a value for the first.
	groups := map[*diagnostic.Diagnostic]*Group{}
	for _, members := range diagnostic.GroupByCause(diagnostics) {
		if len(members) < minFoldedCount && (len(members) > 1 || len(members[0].RootCause.FailedImports) < 2) {
			continue
		}
		for _, d := range members {
			groups[d] = nil
		}
		groups[members[0]] = new(newGroup(members))
	}

	out := textPrinter{newPrinter(w), source.cacheLastFile(), style}
	for i := range diagnostics {
		d := &diagnostics[i]
		switch group, isFolded := groups[d]; {
		case !isFolded:
			out.printDiagnostic(d)
		case group != nil:
			out.printGroup(group)
		}
	}
	return out.flush()
}

type textPrinter struct {
	printer
	source Source
	style  Style
}

func (p textPrinter) printDiagnostic(d *diagnostic.Diagnostic) {
	p.printHeader(d)
	for _, fix := range d.Fixes {
		p.printFix(GroupFix{ID: fix.ID, Applicability: fix.Applicability, Message: fix.Message})
	}
	p.printField("no exact fix", color.FgMagenta, string(d.Declined))
	p.write("\n")
}

func (p textPrinter) printGroup(g *Group) {
	first := g.diagnostics[0]
	p.printHeader(first)
	for _, fix := range g.Fixes {
		fix.Message += " (" + Pluralize(fix.Count, "site", "sites") + ")"
		p.printFix(fix)
	}
	p.printField("no exact fix", color.FgMagenta, string(first.Declined))
	p.printField("if renamed", color.FgCyan, g.Rename)
	p.printField("add", color.FgCyan, strings.Join(g.Add, "\n"))
	for _, extended := range g.Types {
		p.printField("to type", color.FgCyan, strings.TrimSuffix(extended.Type+" at "+extended.Location, " at "))
	}

	sites := g.Sites
	if len(sites) < g.Count {
		sites = nil
		for _, d := range g.diagnostics {
			sites = append(sites, d.Position().String())
		}
	}
	p.write("  ", p.style.colorize("same cause at "+Pluralize(len(sites), "site", "sites")+":", color.FgCyan), "\n")
	for _, site := range sites {
		p.write("    ", printablePath(site), "\n")
	}
	p.write("\n")
}

// printHeader prints the message, the source line and the help.
func (p textPrinter) printHeader(d *diagnostic.Diagnostic) {
	foreground := getSeverityColor(d.Severity)
	p.write(p.style.colorize(formatPosition(d.File, d.Line, d.Col), color.Bold), " ",
		p.style.colorize(string(d.Severity)+"["+Printable(d.Code)+"]:", color.Bold, foreground), " ", printableLines(d.Message), "\n")

	// A file-level diagnostic, such as a read error, has no span.
	if text, err := p.source(d.File); err == nil && 0 < d.End && d.End <= len(text) {
		number := strconv.Itoa(d.Line)
		snippet := newExcerpt(text, d.Start, d.End)
		p.write("  ", p.style.colorize(number+" |", color.Faint), strings.TrimRight(" "+snippet.line, " "), "\n")
		p.write("  ", p.style.colorize(strings.Repeat(" ", len(number))+" |", color.Faint), " ",
			strings.Repeat(" ", snippet.indent), p.style.colorize(strings.Repeat("^", snippet.width), foreground), "\n")
	}
	p.printField("platforms", color.FgCyan, strings.Join(d.Platforms, ", "))
	p.printField("help", color.FgCyan, string(d.Help))
	for _, related := range d.RelatedLocations {
		p.printField("related", color.FgCyan, formatPosition(related.File, related.Line, related.Col)+" "+related.Message)
	}
	p.printField("docs", color.FgCyan, string(d.URL))
}

func (p textPrinter) printFix(fix GroupFix) {
	switch {
	case fix.Applicability == diagnostic.Exact:
		p.printField("fix (exact)", color.FgGreen, fix.Message)
	case fix.ID == "":
		p.printField("fix (guess)", color.FgMagenta, fix.Message)
	default:
		p.printField("fix (guess, --accept "+fix.ID+")", color.FgMagenta, fix.Message)
	}
}

func (p textPrinter) printField(label string, foreground color.Attribute, text string) {
	if text != "" {
		p.write("  ", p.style.colorize(label+":", foreground), " ", printableLines(text), "\n")
	}
}
