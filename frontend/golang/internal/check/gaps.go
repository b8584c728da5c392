package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/surelint/surelint/frontend/golang/internal/graph"
	"github.com/surelint/surelint/frontend/ir"
)

// loadGaps records the source that could not be read or parsed, in a package or
// in the APIs that it imports.
type loadGaps struct {
	unparsed          []*ir.IdentifierSet
	hasUnreadableFile bool
	// incompletePaths are the import paths of the packages with such source.
	incompletePaths []string
	err             error
}

func (d *loadGaps) addUnparsed(from *Package, text string) {
	if text != "" {
		d.unparsed = append(d.unparsed, new(ir.NewIdentifierSet(slices.Values([]string{text}))))
		d.addIncomplete(from.Path)
	}
}

func (d *loadGaps) addIncomplete(path string) {
	d.incompletePaths = union(d.incompletePaths, []string{path})
}

func (d *loadGaps) merge(from *loadGaps) {
	d.hasUnreadableFile, d.err = d.hasUnreadableFile || from.hasUnreadableFile, cmp.Or(d.err, from.err)
	d.unparsed, d.incompletePaths = union(d.unparsed, from.unparsed), union(d.incompletePaths, from.incompletePaths)
}

func union[T comparable](items, more []T) []T {
	for _, item := range more {
		if !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items
}

// reportsErrorsIn reports whether the driver reports the compile errors of the
// package with the import path at their own lines.
func (b *build) reportsErrorsIn(path string) bool {
	return slices.ContainsFunc(b.graph.Requested, func(pkg *graph.Package) bool { return pkg.Path == path }) ||
		b.isExcluded != nil && slices.ContainsFunc(b.graph.Packages, func(pkg *graph.Package) bool {
			return pkg.Path == path && pkg.InProject && !slices.ContainsFunc(pkg.Files, b.isExcluded)
		})
}

// reportImportErrors adds an error to unit for each import that depends on an
// unparsable package whose errors this run does not report, because type errors
// in unit may have been dropped as cascading errors.
func (im *importer) reportImportErrors(unit *ir.Unit) {
	requested := im.from.graph.Requested
	for importIndex, api := range im.apis {
		if api == nil || len(api.incompletePaths) == 0 {
			continue
		}
		unit.Project() // The outcome depends on what else is requested, so it must not be cached.
		path := im.paths[importIndex]
		unreported := slices.IndexFunc(api.incompletePaths, func(unreported string) bool {
			return !im.from.reportsErrorsIn(unreported)
		})
		firstImporter := slices.IndexFunc(requested, func(pkg *graph.Package) bool { return pkg.Import(path) != nil })
		spec := slices.IndexFunc(unit.Nodes(ir.Import), func(n *ir.Node) bool { return n.Name == path })
		if unreported >= 0 && firstImporter >= 0 && requested[firstImporter] == im.from.Package && spec >= 0 {
			node := unit.Nodes(ir.Import)[spec]
			detail := fmt.Sprintf("some declarations of %s cannot be read or parsed, so their uses are not checked; check that package to see why", api.incompletePaths[unreported])
			unit.Faults = append(unit.Faults, ir.Fault{Kind: ir.Unloadable, Span: node.Span, Node: node, Name: path, Detail: detail})
		}
	}
}
