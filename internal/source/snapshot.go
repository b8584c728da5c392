// Package source finds and reads the files of one run, so that every stage
// sees the same bytes whether they come from disk or from an unsaved buffer.
package source

import (
	"maps"
	"sync"

	"github.com/zeebo/xxh3"
)

// maxRetainedBytes bounds the text kept between reads. Beyond it a file is read
// again when needed, so that memory does not grow with the size of the tree.
const maxRetainedBytes = 16 << 20

// Digest identifies content.
type Digest [16]byte

// Sum returns the digest of text.
func Sum(text string) Digest { return xxh3.HashString128(text).Bytes() }

// Snapshot is the files as one run sees them. It is safe for concurrent use.
type Snapshot struct {
	overlay map[string]string
	disk    *diskCache
}

// diskCache records each file's content when it is first read.
type diskCache struct {
	mu           sync.Mutex
	files        map[string]diskFile
	retainedSize int
	changed      string
}

type diskFile struct {
	digest     Digest
	text       string
	isRetained bool
	err        error
}

// NewSnapshot starts a run. overlay maps absolute paths to unsaved text.
func NewSnapshot(overlay map[string]string) *Snapshot {
	return &Snapshot{overlay: overlay, disk: &diskCache{files: map[string]diskFile{}}}
}

// With returns a snapshot of the same disk state with an additional overlay.
func (s *Snapshot) With(overlay map[string]string) *Snapshot {
	merged := make(map[string]string, len(s.overlay)+len(overlay))
	maps.Copy(merged, s.overlay)
	maps.Copy(merged, overlay)
	return &Snapshot{overlay: merged, disk: s.disk}
}

// Overlay returns the unsaved text by path. Callers must not change it.
func (s *Snapshot) Overlay() map[string]string { return s.overlay }

// Read returns a file's text. The error, which does not repeat the path, says
// why it is missing, too large or not UTF-8.
func (s *Snapshot) Read(path string) (string, error) {
	if text, ok := s.overlay[path]; ok {
		return text, validateText(text)
	}
	file, seen := s.disk.lookup(path)
	if !seen || !file.isRetained {
		file = s.disk.read(path)
	}
	return file.text, file.err
}

// Digest hashes a file's content, or its read error.
func (s *Snapshot) Digest(path string) Digest {
	if text, ok := s.overlay[path]; ok {
		return Sum(text)
	}
	return s.disk.readOnce(path).digest
}

// Unreadable returns the error that [Snapshot.Read] would, without the text.
func (s *Snapshot) Unreadable(path string) error {
	if text, ok := s.overlay[path]; ok {
		return validateText(text)
	}
	return s.disk.readOnce(path).err
}

// Changed returns the path of a file whose content differed between two reads,
// which invalidates the run.
func (s *Snapshot) Changed() string {
	s.disk.mu.Lock()
	defer s.disk.mu.Unlock()
	return s.disk.changed
}

func (d *diskCache) lookup(path string) (diskFile, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	file, seen := d.files[path]
	return file, seen
}

// readOnce reads the file only if it has never been read.
func (d *diskCache) readOnce(path string) diskFile {
	if file, seen := d.lookup(path); seen {
		return file
	}
	return d.read(path)
}

func (d *diskCache) read(path string) diskFile {
	text, err := readText(path)
	file := diskFile{digest: Sum(text), text: text, err: err}
	if err != nil {
		file.digest = Sum("\xff" + err.Error())
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	if first, seen := d.files[path]; seen {
		if first.digest != file.digest {
			d.changed = path
		}
		return file
	}
	record := diskFile{digest: file.digest, err: err}
	if d.retainedSize+len(text) <= maxRetainedBytes {
		d.retainedSize += len(text)
		record, record.isRetained = file, true
	}
	d.files[path] = record
	return file
}
