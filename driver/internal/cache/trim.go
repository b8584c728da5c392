package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// MaxSize limits the store's size in bytes. It may be exceeded by a sixteenth
// between trims.
const MaxSize = 512 << 20

// Trim removes the least recently used entries once the store exceeds MaxSize.
// Listing the directory is slow, so it is done only after enough bytes were
// written.
func (s *Store) Trim() {
	written := s.written.Swap(0)
	if written == 0 {
		return
	}
	counterPath := filepath.Join(s.dir, "written")
	text, _ := os.ReadFile(counterPath)
	earlier, _ := strconv.ParseInt(string(text), 10, 64)
	written += max(earlier, 0)
	if written > MaxSize/16 {
		s.trimTo(MaxSize)
		written = 0
	}
	_ = os.Remove(counterPath)
	_ = os.WriteFile(counterPath, strconv.AppendInt(nil, written, 10), 0o600)
}

func (s *Store) trimTo(limit int64) {
	entries, _ := os.ReadDir(s.dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	const block = 4096
	for _, file := range files {
		limit -= (file.Size() + block - 1) / block * block
		if limit < 0 {
			_ = os.Remove(filepath.Join(s.dir, file.Name()))
		}
	}
}
