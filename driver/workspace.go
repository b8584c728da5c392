package driver

import (
	"context"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/unitcheck"
	"github.com/surelint/surelint/fixer"
	"github.com/surelint/surelint/internal/source"
)

// newWorkspace lets the fixer edit and recheck, in memory, the source that original checked.
func (e *Engine) newWorkspace(ctx context.Context, s *session, original *checkResult) *fixer.Workspace[*checkResult] {
	return &fixer.Workspace[*checkResult]{
		Read: func(file string) (string, error) { return s.snapshot.Read(e.dir.Absolute(file)) },
		Check: func(texts map[string]string) (*checkResult, error) {
			edited, err := e.checkSnapshot(ctx, s, s.snapshot.With(s.files.BuildOverlay(texts)))
			if err != nil {
				return nil, err
			}
			edited.addNewlyUnusedImports(original, texts)
			return edited, nil
		},
		Format: func(file, before, after string) string {
			return e.frontends[source.DetectLanguage(file)].Format(before, after)
		},
	}
}

// Findings implements [fixer.CheckResult].
func (r *checkResult) Findings() []fixer.Finding {
	if r.fixerFindings != nil {
		return r.fixerFindings
	}
	r.fixerFindings = make([]fixer.Finding, len(r.findings))
	for i, finding := range r.findings {
		d := &finding.Diagnostic
		site := fixer.Site{Unit: finding.Unit, File: d.File, Start: d.Start, End: d.End, Statement: finding.Statement}
		r.fixerFindings[i] = fixer.Finding{Site: site, Code: d.Code, ErrorClass: finding.ErrorClass}
		if fix := d.ExactFix(); fix != nil && !finding.IsSuppressed {
			r.fixerFindings[i].Edits = toFixerEdits(fix)
		}
	}
	return r.fixerFindings
}

// CompileErrors implements [fixer.CheckResult].
func (r *checkResult) CompileErrors() []fixer.CompileError { return r.compileErrors }

func toFixerEdits(fix *diagnostic.Fix) []fixer.Edit {
	edits := make([]fixer.Edit, len(fix.Edits))
	for i, edit := range fix.Edits {
		edits[i] = fixer.Edit{File: edit.File, Start: edit.Start, End: edit.End, Text: edit.Text}
	}
	return edits
}

// importKey identifies an unused import across edits, which move its position.
type importKey struct{ file, message string }

func newImportKey(unused *unitcheck.UnusedImport) importKey {
	return importKey{unused.Joint.Diagnostic.File, unused.Joint.Diagnostic.Message}
}

// addNewlyUnusedImports reports the imports of the edited files that were in use
// in original, so that the fixer removes them even though their rule is off.
func (r *checkResult) addNewlyUnusedImports(original *checkResult, editedTexts map[string]string) {
	wasUnused, hadUnusedImport := map[importKey]bool{}, map[string]bool{}
	for i := range original.unusedImports {
		key := newImportKey(&original.unusedImports[i])
		wasUnused[key], hadUnusedImport[key.file] = true, true
	}
	for i := range r.unusedImports {
		unused := &r.unusedImports[i]
		key, finding := newImportKey(unused), &unused.Joint
		if hadUnusedImport[key.file] {
			finding = &unused.Isolated
		}
		_, isEdited := editedTexts[key.file]
		if isEdited && !wasUnused[key] && finding.Diagnostic.ExactFix() != nil {
			r.findings = append(r.findings, finding)
		}
	}
}
