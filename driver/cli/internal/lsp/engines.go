package lsp

import (
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/internal/source"
)

// enginePool has one engine for each workspace folder, so that a folder that is
// deleted or misconfigured does not affect the others.
type enginePool struct {
	options driver.Options

	mu    sync.Mutex
	byDir map[string]*driver.Engine
}

func (p *enginePool) get(dir string) (*driver.Engine, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if engine := p.byDir[dir]; engine != nil {
		return engine, nil
	}
	options := p.options
	options.Dir = dir
	engine, err := driver.New(options)
	if err != nil {
		return nil, err
	}
	if p.byDir == nil {
		p.byDir = map[string]*driver.Engine{}
	}
	p.byDir[dir] = engine
	return engine, nil
}

// releaseUnused drops the engines of closed folders and files, with all that they cache.
func (p *enginePool) releaseUnused(w *workspace) {
	isUsed := map[string]bool{}
	for _, path := range slices.Concat(w.listRoots(), w.listStandaloneFiles()) {
		isUsed[w.findEngineDir(path)] = true
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.byDir, func(dir string, _ *driver.Engine) bool { return !isUsed[dir] })
}

// findEngineDir returns the innermost workspace folder that contains path. For
// a standalone file it returns the nearest directory that exists.
func (w *workspace) findEngineDir(path string) string {
	for _, root := range slices.Backward(w.listRoots()) {
		if source.Within(root, path) {
			return root
		}
	}
	dir := filepath.Dir(path)
	for !source.Exists(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	return dir
}
