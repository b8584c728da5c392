package source

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"
)

// Hasher builds a digest from parts. Parts are delimited, so different
// sequences never collide by concatenation. The zero value is ready.
type Hasher struct{ parts []byte }

// Text adds strings.
func (h *Hasher) Text(texts ...string) {
	for _, text := range texts {
		h.parts = append(binary.AppendUvarint(h.parts, uint64(len(text))), text...)
	}
}

// Digest adds another digest.
func (h *Hasher) Digest(digest Digest) { h.parts = append(h.parts, digest[:]...) }

// Sum returns the digest of the parts so far.
func (h *Hasher) Sum() Digest { return xxh3.Hash128(h.parts).Bytes() }
