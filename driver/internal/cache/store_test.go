package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/surelint/surelint/internal/source"
)

func openTempStore(t *testing.T) *Store {
	t.Setenv("SURELINT_CACHE", t.TempDir())
	return Open()
}

func TestCorruptEntriesReadAsAbsent(t *testing.T) {
	store, key, other := openTempStore(t), source.Sum("key"), source.Sum("other")
	store.Put(key, []byte("some data"))
	store.Put(other, []byte("other data"))
	if data, ok := store.Get(key); !ok || string(data) != "some data" {
		t.Fatalf("got %q, %v", data, ok)
	}
	whole, _ := os.ReadFile(store.path(key))
	misplaced, _ := os.ReadFile(store.path(other))
	for name, corrupt := range map[string][]byte{
		"empty": nil, "truncated": whole[:len(whole)-1], "flipped": bytes.Replace(whole, []byte("s"), []byte("S"), 1), "misplaced": misplaced,
	} {
		if err := os.WriteFile(store.path(key), corrupt, 0o600); err != nil {
			t.Fatal(err)
		}
		if data, ok := store.Get(key); ok {
			t.Errorf("a %s entry reads as %q", name, data)
		}
	}
}

func TestAnotherBinarySeesNothing(t *testing.T) {
	store, key := openTempStore(t), source.Sum("key")
	store.Put(key, []byte("data"))
	store.binary[0]++
	if _, ok := store.Get(key); ok {
		t.Error("the entry is shared")
	}
}

func TestUnusableDirectoryOnlyMisses(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SURELINT_CACHE", file)
	store, key := Open(), source.Sum("key")
	store.Put(key, []byte("data"))
	store.Trim()
	if _, ok := store.Get(key); ok {
		t.Error("the entry was stored")
	}
}

func TestTrimKeepsTheLastUsed(t *testing.T) {
	store := openTempStore(t)
	key := func(i int) source.Digest { return source.Sum(strconv.Itoa(i)) }
	for i := range 5 {
		store.Put(key(i), []byte("data"))
		if err := os.Chtimes(store.path(key(i)), time.Time{}, time.Now().Add(time.Duration(i-10)*time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	store.Get(key(0))
	store.trimTo(2 * 4096)
	for i, expected := range []bool{true, false, false, false, true} {
		if _, ok := store.Get(key(i)); ok != expected {
			t.Errorf("entry %d kept: %v", i, ok)
		}
	}
}
