package plan

import "github.com/surelint/surelint/internal/source"

// PortableLoader is a [Loader] whose results on one platform can be reused on another.
// Nearly every package imports one that differs by platform, but few use the parts that differ.
type PortableLoader interface {
	// LocalFingerprint is [Loader.Fingerprint] without the API of the imports.
	LocalFingerprint(mode LoadMode) source.Digest
	// HashUses hashes all that an importer can observe of the imported
	// declarations in uses. It fails if an import did not load completely.
	HashUses(uses []ImportUse) (digest source.Digest, ok bool)
}

// ImportUse is a package-level name of a direct import.
type ImportUse struct{ Path, Name string }
