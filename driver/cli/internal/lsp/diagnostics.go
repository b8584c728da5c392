package lsp

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/workdir"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/source"
)

// workspaceResult is the result of checking one workspace snapshot.
type workspaceResult struct {
	workspace *workspace
	// files are keyed by absolute path. Every buffer has an entry.
	files map[string]fileResult
	// failure describes what could not be checked.
	failure error
}

type fileResult struct {
	diagnostics []diagnostic.Diagnostic
	report      *driver.Report
	// dir is the directory that the file names in report are relative to.
	dir workdir.Dir
}

// check checks each of the paths, which are workspace folders or standalone
// files, on its own, so that one failure does not hide the other results.
func (s *server) check(ctx context.Context, w *workspace, paths ...string) *workspaceResult {
	result := &workspaceResult{workspace: w, files: map[string]fileResult{}}
	for path := range w.buffers {
		result.files[path] = fileResult{}
	}
	for _, path := range paths {
		if err := s.checkPath(ctx, path, result); !errors.Is(err, driver.ErrNoSource) {
			result.failure = errors.Join(result.failure, err)
		}
	}
	return result
}

func (s *server) checkPath(ctx context.Context, path string, result *workspaceResult) error {
	engine, err := s.engines.get(result.workspace.findEngineDir(path))
	if err != nil {
		return err
	}
	checked, err := engine.Check(ctx, result.workspace.newRequest(path))
	if err != nil {
		return err
	}
	dir := workdir.Dir(engine.Dir())
	for rest := checked.Diagnostics; len(rest) > 0; {
		file, count := rest[0].File, 1
		for count < len(rest) && rest[count].File == file {
			count++
		}
		// A run that only imports a file reports just its compile errors, which
		// must not replace a full result.
		_, isRequested := slices.BinarySearch(checked.Files, file)
		if isRequested || result.files[dir.Absolute(file)].report == nil {
			result.files[dir.Absolute(file)] = fileResult{rest[:count], checked, dir}
		}
		rest = rest[count:]
	}
	return report.JoinFailures(checked)
}

// getCheckedText returns the text of file that was checked, or an empty text if
// it was unreadable.
func (r fileResult) getCheckedText(w *workspace, file string) *text {
	if buffer, open := w.buffers[r.dir.Absolute(file)]; open {
		return newText(buffer.text)
	}
	saved, err := r.report.Source(file)
	if err != nil {
		return newText("")
	}
	return newSavedText(saved)
}

// checkCurrentWorkspace returns early, with a stale result, if the workspace changes.
func (s *server) checkCurrentWorkspace() *workspaceResult {
	ctx, cancel := context.WithCancel(s.sessionCtx)
	defer cancel()
	s.mu.Lock()
	w := s.workspace
	s.cancelCheck = cancel
	s.mu.Unlock()
	s.engines.releaseUnused(w)
	return s.check(ctx, w, slices.Concat(w.listStandaloneFiles(), w.listRoots())...)
}

// publishChanges is the worker goroutine. It publishes only the diagnostics
// that changed since the previous check.
func (s *server) publishChanges() {
	published := map[string]*protocol.PublishDiagnosticsParams{}
	lastFailure := ""
	for {
		select {
		case <-s.sessionCtx.Done():
			return
		case <-s.wake:
		}
		result := s.checkCurrentWorkspace()
		if s.sessionCtx.Err() != nil || !s.storeIfCurrent(result) {
			continue
		}

		failure := ""
		if result.failure != nil {
			failure = result.failure.Error()
		}
		if failure != "" && failure != lastFailure {
			s.exitOnError(s.client.ShowMessage(s.sessionCtx, &protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: "surelint: " + failure}))
		}
		lastFailure = failure

		for path, last := range published {
			if _, exists := result.files[path]; !exists {
				delete(published, path)
				s.exitOnError(s.client.PublishDiagnostics(s.sessionCtx, &protocol.PublishDiagnosticsParams{URI: last.URI, Diagnostics: []protocol.Diagnostic{}}))
			}
		}
		for _, path := range slices.Sorted(maps.Keys(result.files)) {
			if params := s.newPublishParams(result, path); !reflect.DeepEqual(params, published[path]) {
				published[path] = params
				s.exitOnError(s.client.PublishDiagnostics(s.sessionCtx, params))
			}
		}
	}
}

// storeIfCurrent stores result as the latest and returns true, unless the
// workspace changed during the check.
func (s *server) storeIfCurrent(result *workspaceResult) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if result.workspace != s.workspace {
		return false
	}
	s.latest = result
	return true
}

func (s *server) newPublishParams(result *workspaceResult, path string) *protocol.PublishDiagnosticsParams {
	params := &protocol.PublishDiagnosticsParams{URI: result.workspace.toURI(path), Diagnostics: []protocol.Diagnostic{}}
	if buffer, open := result.workspace.buffers[path]; open {
		params.Version.Set(buffer.version)
	}
	file := result.files[path]
	var checked *text
	for i := range file.diagnostics {
		d := &file.diagnostics[i]
		if s.isReportedByGopls(d) {
			continue
		}
		if checked == nil {
			checked = file.getCheckedText(result.workspace, d.File)
		}
		params.Diagnostics = append(params.Diagnostics, file.toProtocolDiagnostic(result.workspace, d, checked))
	}
	return params
}

func (s *server) isReportedByGopls(d *diagnostic.Diagnostic) bool {
	return d.IsCompileError && source.DetectLanguage(d.File) == ir.Go && !s.settings.GoCompileErrors
}

// toProtocolDiagnostic converts d, and puts its complete JSON form in the data
// field.
func (r fileResult) toProtocolDiagnostic(w *workspace, d *diagnostic.Diagnostic, checked *text) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Range:           checked.toRange(d.Start, d.End),
		Severity:        protocol.DiagnosticSeverityWarning,
		Code:            protocol.String(d.Code),
		CodeDescription: protocol.CodeDescription{Href: uri.URI(cmp.Or(d.URL, d.Explain.Docs))},
		Source:          protocol.NewOptional("surelint"),
		Message:         protocol.String(report.FormatMessage(d)),
	}
	if d.End == 0 { // A load error has a line but no span.
		converted.Range.Start.Line, converted.Range.End.Line = uint32(d.Line-1), uint32(d.Line-1)
	}
	if d.Severity == diagnostic.Error {
		converted.Severity = protocol.DiagnosticSeverityError
	}
	for _, related := range d.RelatedLocations {
		location := protocol.Location{URI: w.toURI(r.dir.Absolute(related.File))}
		switch {
		case related.End == 0:
			start := protocol.Position{Line: uint32(related.Line - 1), Character: uint32(related.Col - 1)}
			location.Range = protocol.Range{Start: start, End: start}
		case related.File == d.File:
			location.Range = checked.toRange(related.Start, related.End)
		default:
			location.Range = r.getCheckedText(w, related.File).toRange(related.Start, related.End)
		}
		converted.RelatedInformation = append(converted.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: location, Message: related.Message})
	}
	if data, err := report.Compact(d); err == nil {
		converted.Data = protocol.LSPAny(data)
	}
	return converted
}

func (s *server) logWarning(message string) {
	s.exitOnError(s.client.LogMessage(s.sessionCtx, &protocol.LogMessageParams{Type: protocol.MessageTypeWarning, Message: message}))
}

// exitOnError ends the session if err, the result of sending a notification, is
// not nil.
func (s *server) exitOnError(err error) {
	if err != nil {
		s.endSession(err)
	}
}
