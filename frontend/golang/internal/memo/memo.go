// Package memo caches results that are keyed by content, in memory and in a
// store.
package memo

import (
	"bytes"
	"encoding/gob"
	"sync"

	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// ComputeKey returns the digest of some strings.
func ComputeKey(parts ...string) source.Digest {
	var hasher source.Hasher
	hasher.Text(parts...)
	return hasher.Sum()
}

// Load decodes what [Save] stored, and reports whether there was any. store may be nil.
func Load[T any](store plan.Store, key source.Digest, value *T) bool {
	if store == nil {
		return false
	}
	data, ok := store.Get(key)
	return ok && gob.NewDecoder(bytes.NewReader(data)).Decode(value) == nil
}

// Save stores a value. store may be nil.
func Save[T any](store plan.Store, key source.Digest, value *T) {
	var data bytes.Buffer
	if store != nil && gob.NewEncoder(&data).Encode(value) == nil {
		store.Put(key, data.Bytes())
	}
}

// Table holds many small results as one store entry, since a file for each
// would cost more than computing them. It is safe for concurrent use.
type Table[V any] struct {
	mu     sync.Mutex
	store  plan.Store
	key    source.Digest
	values map[source.Digest]V
	used   map[source.Digest]bool
	dirty  bool
}

type entry[V any] struct {
	Key   string
	Value V
}

// Begin starts a plan, and reads the table at key unless it is already in
// memory.
func (t *Table[V]) Begin(store plan.Store, key source.Digest) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.trim()
	if t.values == nil || t.key != key {
		var entries []entry[V]
		Load(store, key, &entries)
		t.values = make(map[source.Digest]V, len(entries))
		for _, e := range entries {
			t.values[source.Digest([]byte(e.Key))] = e.Value
		}
	}
	t.store, t.key, t.used = store, key, make(map[source.Digest]bool, len(t.values))
}

// trim drops the entries that this plan did not use, once there are more than
// another branch or directory is likely to need.
func (t *Table[V]) trim() {
	const spare = 4096
	if len(t.values) <= 2*len(t.used)+spare {
		return
	}
	for key := range t.values {
		if !t.used[key] {
			delete(t.values, key)
		}
	}
}

// Get returns the value for key, and calls compute if there is none.
func (t *Table[V]) Get(key source.Digest, compute func() V) V {
	t.mu.Lock()
	value, known := t.values[key]
	t.used[key] = true
	t.mu.Unlock()
	if !known {
		value = compute()
		t.mu.Lock()
		t.values[key], t.dirty = value, true
		t.mu.Unlock()
	}
	return value
}

// Flush stores the table if it has grown.
func (t *Table[V]) Flush() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.dirty || t.store == nil {
		return
	}
	t.trim()
	entries := make([]entry[V], 0, len(t.values))
	for key, value := range t.values {
		entries = append(entries, entry[V]{string(key[:]), value})
	}
	Save(t.store, t.key, &entries)
	t.dirty = false
}
