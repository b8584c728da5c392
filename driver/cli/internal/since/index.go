package since

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/surelint/surelint/analyzers/regression"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver/internal/baseline"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// revisionIndex lists a revision's declarations and its [regression.Site]s. It
// covers only the code that the change can affect.
type revisionIndex struct {
	isDeclared map[baseline.Declaration]bool
	// isGenerated is keyed by file name.
	isGenerated map[string]bool
	// sites are sorted by file.
	sites []indexedSite
	// isClosedSet and openTypes are keyed by qualified name. An open type has `//surelint:open`.
	isClosedSet map[string]bool
	openTypes   map[string]lineStart
	// loadError is one of the revision's load errors, if it has any.
	loadError string
}

// lineStart is the start of a line. file is relative as in a diagnostic.
type lineStart struct {
	file         string
	line, offset int
}

// indexedSite is what remains of a site after its unit is released.
type indexedSite struct {
	baseline.Fingerprint
	id     regression.SiteID
	status regression.Status
}

func buildIndex(ctx context.Context, r *revision, changed *changes) (*revisionIndex, error) {
	index := &revisionIndex{
		isDeclared: map[baseline.Declaration]bool{}, isGenerated: map[string]bool{},
		isClosedSet: map[string]bool{}, openTypes: map[string]lineStart{},
	}
	var mu sync.Mutex
	sitesByFile := map[string][]indexedSite{}
	indexer := rule.NewShared("revisionindex", rule.Needs{}, func(pass *rule.Pass) bool {
		unitSites := indexSites(r, pass)
		mu.Lock()
		defer mu.Unlock()
		// A Go file is analyzed again in its package's test variant.
		maps.Copy(sitesByFile, unitSites)
		index.addDeclarations(r, pass.Unit)
		for fault := range pass.FaultsOf(ir.Unloadable) {
			index.addLoadError(fault.Detail)
		}
		return true
	})
	request := changed.newInspectRequest(r, indexer.Analyzer)
	request.OnLoadError = func(loadError plan.LoadError) { index.addLoadError(loadError.Message) }
	err := r.Inspect(ctx, request)
	for _, file := range slices.Sorted(maps.Keys(sitesByFile)) {
		index.sites = append(index.sites, sitesByFile[file]...)
	}
	return index, err
}

// indexSites returns a unit's sites by file path.
func indexSites(r *revision, pass *rule.Pass) map[string][]indexedSite {
	sitesByFile := map[string][]indexedSite{}
	for _, site := range regression.ListSites(pass) {
		span := site.Node.Span
		file := pass.FileAt(span.Start)
		fingerprint := baseline.NewFingerprint(r.toName(file.Path), pass.Entity(span).Address(), file.Source, int(span.Start-file.Base), int(span.End-file.Base))
		fingerprint.Kind, fingerprint.Subject, fingerprint.Tiebreaker = string(site.Kind), site.Subject, uint8(site.Status)
		sitesByFile[file.Path] = append(sitesByFile[file.Path], indexedSite{fingerprint, site.ID, site.Status})
	}
	return sitesByFile
}

// addLoadError keeps the smallest message, so that the result does not depend on scheduling.
func (x *revisionIndex) addLoadError(message string) {
	if x.loadError == "" || message < x.loadError {
		x.loadError = strings.Clone(message)
	}
}

func (x *revisionIndex) addDeclarations(r *revision, unit *ir.Unit) {
	for _, file := range unit.Files {
		name := r.toName(file.Path)
		x.isDeclared[baseline.Declaration{File: name}], x.isGenerated[name] = true, file.Generated
	}
	for n := range baseline.ListDeclarations(unit) {
		file := unit.FileAt(n.Span.Start)
		x.isDeclared[baseline.Declaration{File: r.toName(file.Path), Name: strings.Clone(n.Symbol.Path())}] = true
		if n.Kind != ir.TypeDecl || n.Symbol.Type == nil {
			continue
		}
		if n.Symbol.Type.Set() != nil {
			x.isClosedSet[n.Symbol.Address()] = true
		} else if strings.Contains(file.Source, "//surelint:open") {
			offset := int(file.Lines(n.NameSpan).Start - file.Base)
			x.openTypes[n.Symbol.Address()] = lineStart{r.Relative(file.Path), 1 + strings.Count(file.Source[:offset], "\n"), offset}
		}
	}
}

// textKey identifies source text within a declaration.
type textKey struct {
	baseline.Declaration
	text baseline.TextHash
}

func newTextKey(f *baseline.Fingerprint) textKey { return textKey{f.Declaration, f.Text} }

func (x *revisionIndex) collectCheckedTexts() map[textKey]bool {
	isChecked := map[textKey]bool{}
	for _, site := range x.sites {
		if site.status == regression.Checked {
			isChecked[newTextKey(&site.Fingerprint)] = true
		}
	}
	return isChecked
}

func (x *revisionIndex) listFingerprints() []baseline.Fingerprint {
	fingerprints := make([]baseline.Fingerprint, len(x.sites))
	for i := range x.sites {
		fingerprints[i] = x.sites[i].Fingerprint
	}
	return fingerprints
}

// findBaseStatuses matches the sites of both revisions. It omits those whose status is unchanged.
func (c *comparison) findBaseStatuses() regression.BaseStatuses {
	head, base := c.head.index, c.base.index
	statuses := regression.BaseStatuses{}
	matcher := baseline.Matcher{IsRemoved: c.isRemoved}
	for i, k := range matcher.Match(head.listFingerprints(), base.listFingerprints()) {
		if k != baseline.Unmatched && head.sites[i].status != base.sites[k].status {
			statuses[head.sites[i].id] = base.sites[k].status
		}
	}
	return statuses
}

// isRemoved reports whether a declaration of the base is no longer in its file.
func (c *comparison) isRemoved(declaration baseline.Declaration) bool {
	if !c.head.index.isDeclared[baseline.Declaration{File: declaration.File}] {
		return !source.Exists(c.head.toPath(declaration.File))
	}
	return !c.head.index.isDeclared[declaration]
}
