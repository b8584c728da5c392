package config

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"

	"github.com/surelint/surelint/driver/internal/ruleset"
	"github.com/surelint/surelint/internal/source"
)

// Cache caches parsed files and their profiles across runs. It is
// safe for concurrent use.
type Cache struct {
	// Explicit is the absolute path of a file that applies to every directory, if set.
	Explicit string
	Flags    Flags
	Rules    *ruleset.Set
	// Display formats a path for an error message.
	Display func(path string) string

	mu       sync.Mutex
	defaults *File
	files    map[string]parsedFile
	profiles map[profileKey]*Profile
}

type parsedFile struct {
	text string
	file *File
}

type profileKey struct {
	file     *File
	matching string
}

// Finder finds the configuration in one snapshot.
type Finder struct {
	library  *Cache
	snapshot *source.Snapshot
	byDir    map[string]*File
}

// Finder returns a Finder for one run on snapshot.
func (l *Cache) Finder(snapshot *source.Snapshot) *Finder {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.defaults == nil {
		l.defaults, l.files, l.profiles = &File{Rules: l.Rules}, map[string]parsedFile{}, map[profileKey]*Profile{}
	}
	return &Finder{library: l, snapshot: snapshot, byDir: map[string]*File{}}
}

// FindNearest returns the nearest file at or above dir, up to the repository's root.
func (f *Finder) FindNearest(dir string) (*File, error) {
	f.library.mu.Lock()
	defer f.library.mu.Unlock()
	return f.findNearest(dir)
}

// Profile returns the rule settings for the file at path.
func (f *Finder) Profile(path string) (*Profile, error) {
	l := f.library
	l.mu.Lock()
	defer l.mu.Unlock()
	file, err := f.findNearest(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	matching := file.matchOverrides(path)
	key := profileKey{file: file}
	if len(matching) > 0 {
		key.matching = fmt.Sprint(matching)
	}
	if l.profiles[key] == nil {
		l.profiles[key] = file.buildProfile(matching, l.Flags)
	}
	return l.profiles[key], nil
}

func (f *Finder) findNearest(dir string) (file *File, err error) {
	if f.library.Explicit != "" {
		return f.read(f.library.Explicit)
	}
	if file := f.byDir[dir]; file != nil {
		return file, nil
	}
	file, err = f.read(filepath.Join(dir, FileName))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) && !source.Exists(filepath.Join(dir, FileName)) {
		if parent := filepath.Dir(dir); parent == dir || source.IsRepository(dir) {
			file, err = f.library.defaults, nil
		} else {
			file, err = f.findNearest(parent)
		}
	}
	f.byDir[dir] = file
	return file, err
}

func (f *Finder) read(path string) (*File, error) {
	l := f.library
	text, err := f.snapshot.Read(path)
	if errors.Is(err, fs.ErrNotExist) && l.Explicit == "" {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", l.Display(path), err)
	}
	if cached, ok := l.files[path]; ok && cached.text == text {
		return cached.file, nil
	}
	file, err := parse(path, text, l.Rules, l.Explicit != "")
	if err != nil {
		return nil, fmt.Errorf("%s:%w", l.Display(path), err)
	}
	// The path is relative, so that checkouts share cached results.
	file.digest = source.Sum(l.Display(path) + "\x00" + text)
	l.files[path] = parsedFile{text, file}
	return file, nil
}
