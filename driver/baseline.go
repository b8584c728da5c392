package driver

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/baseline"
	"github.com/surelint/surelint/driver/internal/unitcheck"
	"github.com/surelint/surelint/fixer"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// baselineComparison is one baseline file, compared with the findings that it applies to.
type baselineComparison struct {
	*baseline.Comparison
	// findingIndexes[i] is the index of Current[i] in the check result.
	findingIndexes []int
}

// applyBaselines hides the findings that a baseline file records.
func (e *Engine) applyBaselines(ctx context.Context, s *session, result *checkResult) error {
	if e.options.NoBaseline {
		return nil
	}
	comparisons, err := e.compareBaselines(ctx, s, result, e.newBaselineFinder(s))
	result.baselineFiles = slices.Sorted(maps.Keys(comparisons))
	for _, comparison := range comparisons {
		for i, index := range comparison.findingIndexes {
			if comparison.IsRecorded(i) {
				result.hideFinding(index, hiddenByBaseline)
			}
		}
	}
	return err
}

// compareBaselines returns, by path, each baseline that applies to a requested file.
func (e *Engine) compareBaselines(ctx context.Context, s *session, result *checkResult, finder *baselineFinder) (map[string]baselineComparison, error) {
	indexesByPath := map[string][]int{}
	for _, files := range s.files.ByLanguage {
		for _, file := range files {
			indexesByPath[finder.find(filepath.Dir(file))] = nil
		}
	}
	for _, dir := range finder.rootDirs {
		indexesByPath[finder.find(dir)] = nil
	}
	for i, finding := range result.findings {
		path := finder.find(filepath.Dir(e.dir.Absolute(finding.Diagnostic.File)))
		if path != "" && !finding.IsSuppressed && !e.failsCompilation(finding) {
			indexesByPath[path] = append(indexesByPath[path], i)
		}
	}
	delete(indexesByPath, "")

	comparisons := map[string]baselineComparison{}
	for _, path := range slices.Sorted(maps.Keys(indexesByPath)) {
		recorded, err := e.readBaseline(result.snapshot, path)
		if err != nil {
			return nil, fmt.Errorf("cannot read the baseline %s: %w", e.dir.Relative(path), err)
		}
		indexes, root := indexesByPath[path], filepath.Dir(path)
		diagnostics := make([]diagnostic.Diagnostic, len(indexes))
		for i, index := range indexes {
			diagnostics[i] = result.findings[index].Diagnostic
		}
		comparison := baseline.Compare(e.newTree(root, result.snapshot).NewEntries(diagnostics), recorded, func(declarations []baseline.Declaration) map[baseline.Declaration]bool {
			return e.findRemovedDeclarations(ctx, result.snapshot, root, declarations)
		})
		comparisons[path] = baselineComparison{comparison, indexes}
	}
	return comparisons, ctx.Err()
}

func (e *Engine) newTree(root string, snapshot *source.Snapshot) baseline.Tree {
	read := func(file string) (string, error) { return snapshot.Read(e.dir.Absolute(file)) }
	return baseline.Tree{Root: root, Dir: string(e.dir), Read: read}
}

// failsCompilation reports whether the finding is a compile error, which no baseline hides.
func (e *Engine) failsCompilation(finding *unitcheck.Finding) bool {
	if frontend := e.frontends[source.DetectLanguage(finding.Diagnostic.File)]; frontend != nil && finding.ErrorClass == fixer.Unused {
		return frontend.Traits().RejectsUnused
	}
	return finding.Diagnostic.IsCompileError
}

// parsedBaseline caches a baseline file between calls.
type parsedBaseline struct {
	digest  source.Digest
	entries []baseline.Entry
}

// readBaseline returns no entries for a file that does not exist.
func (e *Engine) readBaseline(snapshot *source.Snapshot, path string) ([]baseline.Entry, error) {
	digest := snapshot.Digest(path)
	if cached, ok := e.baselines[path]; ok && cached.digest == digest {
		return cached.entries, nil
	}
	text, err := snapshot.Read(path)
	if errors.Is(err, fs.ErrNotExist) && !source.Exists(path) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	entries, err := baseline.Parse(text)
	if err == nil {
		e.baselines[path] = parsedBaseline{digest, entries}
	}
	return entries, err
}

// findRemovedDeclarations reports which declarations are no longer in their files,
// which are relative to root. One in a file that cannot be loaded is assumed to
// exist, so that equal code elsewhere is reported.
func (e *Engine) findRemovedDeclarations(ctx context.Context, snapshot *source.Snapshot, root string, declarations []baseline.Declaration) map[baseline.Declaration]bool {
	isRemoved, needsLoading := map[baseline.Declaration]bool{}, map[string]bool{}
	for _, declaration := range declarations {
		path := filepath.Join(root, declaration.File)
		if errors.Is(snapshot.Unreadable(path), fs.ErrNotExist) {
			isRemoved[declaration] = true
		} else if declaration.Name != "" && source.DetectLanguage(path) != 0 {
			needsLoading[path] = true
		}
	}
	namesByPath := e.loadDeclaredNames(ctx, Request{Paths: slices.Collect(maps.Keys(needsLoading)), Overlay: snapshot.Overlay()})
	for _, declaration := range declarations {
		if names, isLoaded := namesByPath[filepath.Join(root, declaration.File)]; isLoaded && declaration.Name != "" {
			isRemoved[declaration] = !names[declaration.Name]
		}
	}
	return isRemoved
}

// loadDeclaredNames returns the top-level names of each requested file that loads.
func (e *Engine) loadDeclaredNames(ctx context.Context, request Request) map[string]map[string]bool {
	if len(request.Paths) == 0 {
		return nil
	}
	s, err := e.discover(ctx, request)
	if err != nil {
		return nil
	}
	collector, namesByPath := baseline.NewNameCollector()
	// After an error the files that were not loaded are absent from the result.
	_, _ = e.inspectSession(ctx, s, InspectRequest{Analyzer: collector, OnLoadError: func(plan.LoadError) {}}, false)
	return namesByPath
}
