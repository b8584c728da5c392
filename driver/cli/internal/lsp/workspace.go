package lsp

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/internal/workdir"
	"github.com/surelint/surelint/internal/source"
)

// workspace is an immutable snapshot of the editor's folders and buffers. Each
// change creates a new one, so a result is current if and only if its workspace
// is.
type workspace struct {
	// Both maps are keyed by path with symlinks resolved, and store the editor's
	// URI.
	folders map[string]uri.URI
	buffers map[string]buffer
}

type buffer struct {
	uri     uri.URI
	text    string
	version int32
}

func (w *workspace) changeFolders(added, removed []protocol.WorkspaceFolder) {
	for _, folder := range removed {
		maps.DeleteFunc(w.folders, func(_ string, folderURI uri.URI) bool { return folderURI == folder.URI })
	}
	for _, folder := range added {
		if path, err := filepath.EvalSymlinks(folder.URI.FsPath()); err == nil && folder.URI.IsFile() {
			w.folders[path] = folder.URI
		}
	}
}

func (w *workspace) listRoots() []string { return slices.Sorted(maps.Keys(w.folders)) }

// toURI returns the URI that the editor uses for path.
func (w *workspace) toURI(path string) uri.URI {
	if buffer, open := w.buffers[path]; open {
		return buffer.uri
	}
	for _, root := range w.listRoots() {
		if source.Within(root, path) {
			return uri.File(filepath.Join(w.folders[root].FsPath(), path[len(root):]))
		}
	}
	return uri.File(path)
}

// newRequest returns a request for paths with the open buffers as its overlay.
func (w *workspace) newRequest(paths ...string) driver.Request {
	overlay := make(map[string]string, len(w.buffers))
	for path, buffer := range w.buffers {
		overlay[path] = buffer.text
	}
	return driver.Request{Paths: paths, Overlay: overlay}
}

// listStandaloneFiles returns the open files that are outside every workspace
// folder.
func (w *workspace) listStandaloneFiles() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w.buffers)), func(path string) bool {
		return slices.ContainsFunc(w.listRoots(), func(folder string) bool { return source.Within(folder, path) })
	})
}

// toPath returns the resolved path of document, or "" if its URI scheme is not
// file.
func toPath(document uri.URI) string {
	if !document.IsFile() {
		return ""
	}
	return workdir.Dir("").Resolve(document.FsPath())
}

func (s *server) getWorkspace() *workspace {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.workspace
}

// update replaces the workspace with a modified copy and restarts the check.
func (s *server) update(change func(*workspace)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	next := &workspace{folders: map[string]uri.URI{}, buffers: map[string]buffer{}}
	maps.Copy(next.folders, s.workspace.folders)
	maps.Copy(next.buffers, s.workspace.buffers)
	change(next)
	s.workspace = next
	s.cancelCheck()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// invalidate schedules a check because files on disk may have changed.
func (s *server) invalidate() { s.update(func(*workspace) {}) }

func (s *server) setBuffer(document uri.URI, text string, version int32) {
	if path := toPath(document); source.DetectLanguage(path) != 0 {
		s.update(func(w *workspace) { w.buffers[path] = buffer{document, text, version} })
	}
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	s.setBuffer(params.TextDocument.URI, params.TextDocument.Text, params.TextDocument.Version)
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	edited := s.getWorkspace().buffers[toPath(params.TextDocument.URI)].text
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			edited = change.Text
		case *protocol.TextDocumentContentChangePartial:
			// The server requests full document sync, but ignoring an incremental
			// change would produce fixes for stale text.
			before := newText(edited)
			edited = edited[:before.toOffset(change.Range.Start)] + change.Text + edited[before.toOffset(change.Range.End):]
		}
	}
	s.setBuffer(params.TextDocument.URI, edited, params.TextDocument.Version)
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	s.update(func(w *workspace) { delete(w.buffers, toPath(params.TextDocument.URI)) })
	return nil
}

func (s *server) DidSave(context.Context, *protocol.DidSaveTextDocumentParams) error {
	s.invalidate()
	return nil
}

func (s *server) DidChangeWatchedFiles(context.Context, *protocol.DidChangeWatchedFilesParams) error {
	s.invalidate()
	return nil
}

func (s *server) DidChangeWorkspaceFolders(_ context.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	s.update(func(w *workspace) { w.changeFolders(params.Event.Added, params.Event.Removed) })
	return nil
}
