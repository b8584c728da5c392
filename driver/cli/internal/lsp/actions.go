package lsp

import (
	"context"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/internal/source"
)

const fixAllKind = protocol.CodeActionKindSourceFixAll + ".surelint"

// CodeAction returns exact fixes first, then guesses. It includes fixes for Go
// compile errors even when their diagnostics are left to gopls.
func (s *server) CodeAction(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	request := s.beginAsyncRequest(ctx)
	defer request.finish()
	actions, err := s.listCodeActions(request, params)
	if err := request.toResponseError(err); err != nil {
		return nil, err
	}
	response := []protocol.CommandOrCodeAction{}
	for _, action := range actions {
		if s.capabilities.codeActionLiterals {
			response = append(response, action)
		} else if s.capabilities.applyEdit {
			edit, err := protocol.Marshal(action.Edit)
			if err != nil {
				return nil, err
			}
			response = append(response, &protocol.Command{Title: action.Title, Command: applyEditCommand, Arguments: []protocol.LSPAny{edit}})
		}
	}
	return response, nil
}

// applyEditCommand carries a fix to a client that supports commands but no code action literals.
const applyEditCommand = "surelint.applyEdit"

// ExecuteCommand asks the client to apply the edit that is the command's argument.
func (s *server) ExecuteCommand(ctx context.Context, params *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	var edit protocol.WorkspaceEdit
	if params.Command != applyEditCommand || len(params.Arguments) != 1 || protocol.Unmarshal(params.Arguments[0], &edit) != nil {
		return nil, jsonrpc2.ErrInvalidParams
	}
	request := s.beginAsyncRequest(ctx)
	defer request.finish()
	_, err := s.client.ApplyEdit(request.ctx, &protocol.ApplyWorkspaceEditParams{Edit: edit})
	return nil, request.toResponseError(err)
}

func (s *server) listCodeActions(request asyncRequest, params *protocol.CodeActionParams) (actions []*protocol.CodeAction, err error) {
	path := toPath(params.TextDocument.URI)
	if source.DetectLanguage(path) == 0 {
		return nil, nil
	}
	file := s.checkForFixes(request, path)
	if len(file.diagnostics) > 0 && isKindRequested(params.Context.Only, protocol.CodeActionKindQuickFix) {
		actions = s.listQuickFixes(request.workspace, file, params.Range)
	}
	hasExactFix := func(d diagnostic.Diagnostic) bool { return d.ExactFix() != nil }
	if isKindRequested(params.Context.Only, fixAllKind) && slices.ContainsFunc(file.diagnostics, hasExactFix) {
		action, err := s.newFixAllAction(request, path)
		if action == nil {
			return actions, err
		}
		actions = append(actions, action)
	}
	return actions, nil
}

// checkForFixes re-checks path before fixes are returned, because a change on
// disk that the client did not report could invalidate them. Editors send a
// request on every cursor move, so a file known to have no fix is not
// re-checked.
func (s *server) checkForFixes(request asyncRequest, path string) fileResult {
	w := request.workspace
	s.mu.Lock()
	latest := s.latest
	s.mu.Unlock()
	hasFix := func(d diagnostic.Diagnostic) bool { return len(d.Fixes) > 0 }
	if latest != nil && latest.workspace == w && !slices.ContainsFunc(latest.files[path].diagnostics, hasFix) {
		return fileResult{}
	}
	checkedPath := path
	if root := w.findEngineDir(path); w.folders[root] != "" {
		checkedPath = root
	}
	return s.check(request.ctx, w, checkedPath).files[path]
}

func isKindRequested(only []protocol.CodeActionKind, kind protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(requested protocol.CodeActionKind) bool {
		return strings.HasPrefix(string(kind)+".", string(requested)+".")
	})
}

func (s *server) listQuickFixes(w *workspace, file fileResult, selection protocol.Range) []*protocol.CodeAction {
	name := file.diagnostics[0].File
	texts := map[string]*text{name: file.getCheckedText(w, name)}
	start, end := texts[name].toOffset(selection.Start), texts[name].toOffset(selection.End)

	var exact, guesses []*protocol.CodeAction
	for i := range file.diagnostics {
		d := &file.diagnostics[i]
		if d.End < start || end < d.Start {
			continue
		}
		for _, fix := range d.Fixes {
			if len(fix.Edits) == 0 {
				continue
			}
			edits := map[string][]protocol.TextEdit{}
			for _, edit := range fix.Edits {
				if texts[edit.File] == nil {
					texts[edit.File] = file.getCheckedText(w, edit.File)
				}
				path := file.dir.Absolute(edit.File)
				edits[path] = append(edits[path], protocol.TextEdit{Range: texts[edit.File].toRange(edit.Start, edit.End), NewText: edit.Text})
			}
			action := &protocol.CodeAction{Title: fix.Message, Kind: new(protocol.CodeActionKindQuickFix), Edit: s.newWorkspaceEdit(w, edits)}
			if !s.isReportedByGopls(d) {
				action.Diagnostics = []protocol.Diagnostic{file.toProtocolDiagnostic(w, d, texts[name])}
			}
			if fix.Applicability == diagnostic.Exact {
				action.IsPreferred = new(true)
				exact = append(exact, action)
			} else {
				action.Title += " (guess)"
				guesses = append(guesses, action)
			}
		}
	}
	return append(exact, guesses...)
}

// newFixAllAction returns the edits that `surelint fix` would make to path, or
// nil if there are none.
func (s *server) newFixAllAction(request asyncRequest, path string) (*protocol.CodeAction, error) {
	w := request.workspace
	engine, err := s.engines.get(w.findEngineDir(path))
	if err != nil {
		return nil, err
	}
	result, err := engine.Fix(request.ctx, driver.FixRequest{Request: w.newRequest(path)})
	if err != nil || len(result.Changes) == 0 || len(result.After.Failures) > 0 {
		return nil, err
	}
	edits := map[string][]protocol.TextEdit{}
	for _, change := range result.Changes {
		before := newSavedText(change.Before)
		if _, open := w.buffers[change.Path]; open {
			before = newText(change.Before)
		}
		edits[change.Path] = []protocol.TextEdit{diffLines(before, change.After)}
	}
	return &protocol.CodeAction{Title: "Apply all exact fixes", Kind: new(fixAllKind), Edit: s.newWorkspaceEdit(w, edits)}, nil
}

// diffLines returns one edit that replaces the lines from the first changed
// line to the last.
func diffLines(before *text, after string) protocol.TextEdit {
	old := before.source
	head := 0
	for head < min(len(old), len(after)) && old[head] == after[head] {
		head++
	}
	head = max(strings.LastIndexByte(old[:head], '\n')+1, min(before.lineStarts[0], head))
	tail := 0
	for tail < min(len(old), len(after))-head && old[len(old)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	_, wholeLines, _ := strings.Cut(old[len(old)-tail:], "\n")
	tail = len(wholeLines)
	return protocol.TextEdit{Range: before.toRange(head, len(old)-tail), NewText: after[head : len(after)-tail]}
}

// newWorkspaceEdit includes each buffer's version if the client supports it, so
// that the client rejects the edit after the buffer has changed.
func (s *server) newWorkspaceEdit(w *workspace, edits map[string][]protocol.TextEdit) *protocol.WorkspaceEdit {
	if !s.capabilities.versionedEdits {
		changes := map[uri.URI][]protocol.TextEdit{}
		for path, list := range edits {
			changes[w.toURI(path)] = list
		}
		return &protocol.WorkspaceEdit{Changes: changes}
	}
	var changes []protocol.DocumentChange
	for _, path := range slices.Sorted(maps.Keys(edits)) {
		change := &protocol.TextDocumentEdit{}
		change.TextDocument.URI = w.toURI(path)
		if buffer, open := w.buffers[path]; open {
			change.TextDocument.Version = &buffer.version
		}
		for _, edit := range edits[path] {
			change.Edits = append(change.Edits, &edit)
		}
		changes = append(changes, change)
	}
	return &protocol.WorkspaceEdit{DocumentChanges: changes}
}
