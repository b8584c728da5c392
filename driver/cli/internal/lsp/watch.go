package lsp

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"go.lsp.dev/protocol"

	"github.com/surelint/surelint/driver/internal/baseline"
	"github.com/surelint/surelint/driver/internal/config"
	"github.com/surelint/surelint/internal/source"
)

const (
	watchedFiles = `{"watchers":[{"globPattern":"**/*.{go,glyph}"},{"globPattern":"**/{rules.toml,surelint-baseline.json,go.mod,go.work,package.json}"}]}`
	pollInterval = 500 * time.Millisecond
)

// watch registers for the client's file change notifications. It also polls
// rules.toml and baseline files, because many clients have no file watcher and none watches
// above its workspace folders.
func (s *server) watch(previous map[string]string) {
	if s.capabilities.watchesFiles {
		go s.registerWatchers()
	}
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-s.sessionCtx.Done():
			return
		case <-ticker.C:
		}
		if current := s.readConfigFiles(); !maps.Equal(current, previous) {
			previous = current
			s.invalidate()
		}
	}
}

func (s *server) registerWatchers() {
	err := s.client.RegisterCapability(s.sessionCtx, &protocol.RegistrationParams{Registrations: []protocol.Registration{{
		ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles, RegisterOptions: protocol.LSPAny(watchedFiles),
	}}})
	if err != nil {
		s.logWarning("changes on disk will be seen only at the next edit: " + err.Error())
	}
}

// readConfigFiles returns the text of each rules.toml at or above a workspace
// folder or an open buffer, and the size and modification time of each baseline.
func (s *server) readConfigFiles() map[string]string {
	current := s.getWorkspace()
	candidates := map[string]bool{s.engines.options.Config: true}
	for _, dir := range slices.AppendSeq(current.listRoots(), maps.Keys(current.buffers)) {
		for ; !candidates[filepath.Join(dir, config.FileName)]; dir = filepath.Dir(dir) {
			candidates[filepath.Join(dir, config.FileName)] = true
		}
	}
	settings, files := map[string]string{}, source.NewSnapshot(nil)
	for path := range candidates {
		// A baseline can be too large to read twice a second.
		baselinePath := filepath.Join(filepath.Dir(path), baseline.FileName)
		if info, err := os.Stat(baselinePath); err == nil {
			settings[baselinePath] = fmt.Sprint(info.Size(), info.ModTime())
		}
		if text, err := files.Read(path); err == nil {
			settings[path] = text
		}
	}
	return settings
}
