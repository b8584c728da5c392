package outline

import (
	"fmt"
	"strings"
)

// lineCounter converts ascending offsets in text to lines and columns.
type lineCounter struct {
	text string
	// newlineCount is the number of newlines before offset, and lineStart the offset after the last.
	offset, newlineCount, lineStart int
}

// appendDirective appends a comment that gives the next token the position of offset.
func (c *lineCounter) appendDirective(output []byte, offset int) []byte {
	skipped := c.text[c.offset:offset]
	if last := strings.LastIndexByte(skipped, '\n'); last >= 0 {
		c.newlineCount, c.lineStart = c.newlineCount+strings.Count(skipped, "\n"), c.offset+last+1
	}
	c.offset = offset
	// The space keeps a preceding slash from starting a line comment.
	return fmt.Appendf(output, " /*line :%d:%d*/", c.newlineCount+1, offset-c.lineStart+1)
}
