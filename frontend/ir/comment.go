package ir

import "strings"

// DocComment returns the text of the comments that fill the lines directly
// above the first line of n, without their markers and with one line for each of theirs. It is
// empty if there are none.
func (f *File) DocComment(n *Node) string {
	end := f.Lines(Span{n.Span.Start, n.Span.Start}).Start
	comments := f.CommentsIn(Span{f.Base, end})
	first := len(comments)
	for ; first > 0; first-- {
		lines := f.Lines(comments[first-1])
		if lines.End != end || !f.Alone(comments[first-1]) {
			break
		}
		end = lines.Start
	}
	var lines []string
	for _, comment := range comments[first:] {
		text, isBlock := strings.CutPrefix(f.Text(comment), "/*")
		if isBlock {
			text = strings.TrimSuffix(text, "*/")
		} else {
			text = strings.TrimLeft(text, "/")
		}
		for line := range strings.SplitSeq(text, "\n") {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
