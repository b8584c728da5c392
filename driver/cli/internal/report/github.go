package report

import (
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/surelint/surelint/driver/diagnostic"
)

// PrintGitHub prints one workflow command for each diagnostic. dir is the working
// directory relative to the repository root, with forward slashes.
func PrintGitHub(w io.Writer, diagnostics []diagnostic.Diagnostic, dir string) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	out := newPrinter(w)
	for i := range diagnostics {
		d := &diagnostics[i]
		out.write("::", string(d.Severity), " file=", Printable(property.Replace(path.Join(dir, d.File))),
			",line=", strconv.Itoa(d.Line), ",endLine=", strconv.Itoa(d.EndLine))
		// GitHub rejects columns on a multi-line span.
		if d.Line == d.EndLine {
			out.write(",col=", strconv.Itoa(d.Col), ",endColumn=", strconv.Itoa(d.EndCol))
		}
		out.write(",title=", Printable(property.Replace(d.Code+" "+d.Name)), "::", Printable(data.Replace(FormatMessage(d))), "\n")
	}
	return out.flush()
}

// FormatMessage joins the message, platforms and help of d, for formats that
// have a single text field.
func FormatMessage(d *diagnostic.Diagnostic) string {
	if d.Help == "" {
		return formatWithPlatforms(d)
	}
	return formatWithPlatforms(d) + "\nhelp: " + string(d.Help)
}

// formatWithPlatforms returns the message of d, and its platforms unless it holds on all.
func formatWithPlatforms(d *diagnostic.Diagnostic) string {
	if len(d.Platforms) == 0 {
		return d.Message
	}
	return d.Message + " (on " + strings.Join(d.Platforms, ", ") + ")"
}
