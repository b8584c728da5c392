package golang

import (
	"go/format"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// Format implements [plan.Frontend]. A file counts as gofmt-formatted even with
// a BOM, CRLF line endings or no final newline, and keeps those.
func (*frontend) Format(before, after string) string {
	original := detectEncoding(before)
	if clean, ok := original.format(before); !ok || clean != before {
		return after
	}
	if formatted, ok := original.format(after); ok {
		return formatted
	}
	return after
}

// encoding is the BOM, line endings and final newline of a saved file.
type encoding struct{ bom, crlf, unterminated bool }

func detectEncoding(text string) encoding {
	return encoding{strings.HasPrefix(text, ir.BOM), strings.Contains(text, "\r\n"), !strings.HasSuffix(text, "\n")}
}

func (s encoding) format(text string) (string, bool) {
	formatted, err := format.Source([]byte(strings.ReplaceAll(strings.TrimPrefix(text, ir.BOM), "\r\n", "\n")))
	if err != nil {
		return "", false
	}
	text = string(formatted)
	if s.unterminated {
		text = strings.TrimSuffix(text, "\n")
	}
	if s.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if s.bom {
		text = ir.BOM + text
	}
	return text, true
}
