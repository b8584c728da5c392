package syntax

import "github.com/surelint/surelint/frontend/ir"

// Chunk sizes, in nodes. They double from the first to the largest.
const minChunkSize, maxChunkSize = 128, 2048

// Arena allocates nodes from reusable chunks. The zero value is ready to use.
// It is not safe for concurrent use.
type Arena struct {
	chunks [][]ir.Node
	// usedChunkCount includes current, whose first free node is at nextIndex.
	usedChunkCount int
	current        []ir.Node
	nextIndex      int
}

// New returns a zeroed node.
func (a *Arena) New() *ir.Node {
	if a.nextIndex == len(a.current) {
		a.grow()
	}
	n := &a.current[a.nextIndex]
	a.nextIndex++
	// Zeroing here rather than in Reset makes the first access to a new page a
	// write, which causes one page fault instead of two.
	*n = ir.Node{}
	return n
}

func (a *Arena) grow() {
	if a.usedChunkCount == len(a.chunks) {
		a.chunks = append(a.chunks, make([]ir.Node, min(max(2*len(a.current), minChunkSize), maxChunkSize)))
	}
	a.current, a.nextIndex = a.chunks[a.usedChunkCount], 0
	a.usedChunkCount++
}

// Reset frees all nodes for reuse. The caller must not keep references to them.
func (a *Arena) Reset() { *a = Arena{chunks: a.chunks} }
