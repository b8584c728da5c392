// Package modules checks a Glyph module's imports and top-level declarations.
package modules

import "golang.org/x/tools/go/analysis"

// Rules are the family's analyzers.
var Rules = []*analysis.Analyzer{
	DuplicateName, RelativeImport, Barrel, UnknownModule, ReservedWord, ShadowedPrelude, PrimitiveUnion,
	Orphan, ReservedModule, CircularBound, BannedImport, Manifest, UnknownAnnotation, DuplicateEntry,
}
