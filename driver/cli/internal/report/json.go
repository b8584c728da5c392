package report

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"

	"github.com/surelint/surelint/driver/diagnostic"
)

// PrintJSON prints the diagnostics as one array, with one object on each line.
func PrintJSON(w io.Writer, diagnostics []diagnostic.Diagnostic) error {
	out := newEncoder(w)
	out.writeArray(len(diagnostics), func(i int) any { return &diagnostics[i] })
	out.write("\n")
	return out.flush()
}

// PrintNDJSON prints the objects of [PrintJSON] with no array around them.
func PrintNDJSON(w io.Writer, diagnostics []diagnostic.Diagnostic) error {
	out := newEncoder(w)
	for i := range diagnostics {
		out.writeValue(&diagnostics[i])
		out.write("\n")
	}
	return out.flush()
}

// PrintIndentedJSON prints value as indented JSON.
func PrintIndentedJSON(w io.Writer, value any) error {
	out := newEncoder(w)
	out.json.SetIndent("", "  ")
	out.writeValue(value)
	out.write("\n")
	return out.flush()
}

// Compact returns value as JSON on one line.
func Compact(value any) (string, error) {
	var text strings.Builder
	out := newEncoder(&text)
	out.writeValue(value)
	err := out.flush()
	return text.String(), err
}

// encoder streams JSON, and keeps its first error for flush.
type encoder struct {
	printer
	json    *json.Encoder
	encoded bytes.Buffer
	err     error
}

func newEncoder(w io.Writer) *encoder {
	e := &encoder{printer: newPrinter(w)}
	e.json = json.NewEncoder(&e.encoded)
	e.json.SetEscapeHTML(false)
	return e
}

func (e *encoder) writeValue(value any) {
	e.encoded.Reset()
	if err := e.json.Encode(value); err != nil && e.err == nil {
		e.err = err
	}
	// Escaped characters occur only inside JSON strings, so the decoded value is
	// unchanged.
	e.write(PrintablePage(strings.TrimSuffix(e.encoded.String(), "\n")))
}

func (e *encoder) writeArray(length int, element func(int) any) {
	e.write("[")
	for i := range length {
		e.write("\n")
		e.writeValue(element(i))
		if i < length-1 {
			e.write(",")
		} else {
			e.write("\n")
		}
	}
	e.write("]")
}

func (e *encoder) flush() error {
	if e.err != nil {
		return e.err
	}
	return e.printer.flush()
}
