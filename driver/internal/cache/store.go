// Package cache keeps data on disk between runs. An entry that is missing,
// partly written or corrupt reads as absent, and a failed write is ignored. So
// no lock is taken and nothing is synced.
package cache

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/surelint/surelint/internal/source"
)

// Store is a directory of entries, each named by its key and followed by a
// checksum.
type Store struct {
	dir     string
	binary  source.Digest
	create  func() error
	written atomic.Int64
}

// Open returns the user's store, or nil if there is no cache directory.
func Open() *Store {
	dir := os.Getenv("SURELINT_CACHE")
	if dir == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(user, "surelint")
	}
	binary, err := identifyBinary()
	if err != nil {
		return nil
	}
	// Entries have their own directory, so that trimming removes nothing else.
	dir = filepath.Join(dir, "entries")
	return &Store{dir: dir, binary: binary, create: sync.OnceValue(func() error { return os.MkdirAll(dir, 0o700) })}
}

// identifyBinary hashes the start of the executable, where the linker puts a
// build ID that covers the rest. Hashing the whole file would take longer than
// a small run.
func identifyBinary() (source.Digest, error) {
	path, err := os.Executable()
	if err != nil {
		return source.Digest{}, err
	}
	file, err := os.Open(path)
	if err != nil {
		return source.Digest{}, err
	}
	defer file.Close()
	head := make([]byte, 32<<10)
	if _, err := io.ReadFull(file, head); err != nil {
		return source.Digest{}, err
	}
	info, err := file.Stat()
	if err != nil {
		return source.Digest{}, err
	}
	head = fmt.Append(head, info.Size())
	if !bytes.Contains(head, []byte("\x04\x00\x00\x00Go\x00\x00")) && !bytes.Contains(head, []byte("Go build ID:")) {
		head = fmt.Append(head, info.ModTime().UnixNano())
	}
	return xxh3.Hash128(head).Bytes(), nil
}

func (s *Store) path(key source.Digest) string {
	name := xxh3.Hash128(append(key[:], s.binary[:]...)).Bytes()
	return filepath.Join(s.dir, hex.EncodeToString(name[:]))
}

func computeChecksum(key source.Digest, data []byte) []byte {
	sum := xxh3.Hash128Seed(data, xxh3.Hash(key[:])).Bytes()
	return sum[:]
}

// Get returns what was last put under key.
func (s *Store) Get(key source.Digest) ([]byte, bool) {
	path := s.path(key)
	entry, err := os.ReadFile(path)
	end := len(entry) - len(source.Digest{})
	if err != nil || end < 0 || !bytes.Equal(entry[end:], computeChecksum(key, entry[:end])) {
		return nil, false
	}
	if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > time.Hour {
		_ = os.Chtimes(path, time.Time{}, time.Now()) // Trim evicts by modification time.
	}
	return entry[:end:end], true
}

// Put stores data under key, if it can.
func (s *Store) Put(key source.Digest, data []byte) {
	if s.create() != nil {
		return
	}
	s.written.Add(int64(len(data)))
	// Truncating a file makes some file systems flush it; a new one costs less.
	path := s.path(key)
	_ = os.Remove(path)
	_ = os.WriteFile(path, append(data[:len(data):len(data)], computeChecksum(key, data)...), 0o600)
}
