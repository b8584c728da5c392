package ir

import "strings"

// Indented returns the source of n with indent added to each line but the
// first. Nothing is added if n contains a multi-line string, whose value would
// change.
func (f *File) Indented(n *Node, indent string) string {
	n.Walk(func(part *Node) bool {
		if part.Kind == String && strings.Contains(f.Text(part.Span), "\n") {
			indent = ""
		}
		return indent != ""
	})
	var text strings.Builder
	for line := range strings.Lines(f.Text(n.Span)) {
		if text.Len() > 0 && !isBlank(line) {
			text.WriteString(indent)
		}
		text.WriteString(line)
	}
	return text.String()
}
