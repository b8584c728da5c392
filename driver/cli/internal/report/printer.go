package report

import (
	"bufio"
	"io"
	"strconv"

	"github.com/fatih/color"

	"github.com/surelint/surelint/driver/diagnostic"
)

// printer buffers output, and keeps its first error for flush.
type printer struct{ out *bufio.Writer }

func newPrinter(w io.Writer) printer { return printer{bufio.NewWriterSize(w, 32<<10)} }

// write prints parts without escaping them.
func (p printer) write(parts ...string) {
	for _, part := range parts {
		p.out.WriteString(part)
	}
}

func (p printer) flush() error { return p.out.Flush() }

// Style describes the output stream. The zero value is for a file or a pipe.
type Style struct{ Terminal, Color bool }

func (s Style) colorize(text string, attributes ...color.Attribute) string {
	if !s.Color {
		return text
	}
	colorizer := color.New(attributes...)
	colorizer.EnableColor()
	return colorizer.Sprint(text)
}

func getSeverityColor(severity diagnostic.Severity) color.Attribute {
	if severity == diagnostic.Error {
		return color.FgRed
	}
	return color.FgYellow
}

func formatPosition(file string, line, col int) string {
	return printablePath(file) + ":" + strconv.Itoa(line) + ":" + strconv.Itoa(col) + ":"
}

// Pluralize formats n with its noun, such as "1 file" or "2 fixes".
func Pluralize(n int, singular, plural string) string {
	if n == 1 {
		return "1 " + singular
	}
	return strconv.Itoa(n) + " " + plural
}
