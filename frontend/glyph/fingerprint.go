package glyph

import (
	"encoding/binary"
	"strconv"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/surelint/surelint/frontend/glyph/internal/syntax"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// fileCache holds the results for one version of a file that are reused across
// plans.
type fileCache struct {
	digest source.Digest
	// version is the release of Glyph that the file is parsed as.
	version string
	exports *exports

	apiOnce sync.Once
	api     source.Digest
}

// Fingerprint implements [plan.Loader].
func (m *module) Fingerprint(depth plan.LoadMode) source.Digest {
	var hasher source.Hasher
	hasher.Text(strconv.FormatBool(depth == plan.LoadDeclarations), strconv.FormatBool(m.Imported()))
	hasher.Digest(m.cache.digest)
	m.hashEnvironment(&hasher)
	for _, ban := range m.Project.Bans(m.Path) {
		hasher.Text(ban.Path, ban.Use, ban.Reason)
	}
	if m.badManifest != nil {
		hasher.Text(m.badManifest.File, m.badManifest.Text)
	}
	for _, imported := range m.Imports {
		if imported.Missing {
			paths, _ := m.Project.Paths()
			hasher.Text(paths...)
			break
		}
	}
	for _, imported := range m.imports {
		hasher.Digest(imported.group.apiDigest())
	}
	return hasher.Sum()
}

// hashEnvironment hashes the inputs, other than source text, that the module's
// declarations depend on.
func (m *module) hashEnvironment(hasher *source.Hasher) {
	hasher.Text(m.Path, m.Version)
	for _, imported := range m.Imports {
		hasher.Text(imported.Path, strconv.FormatBool(imported.Missing), strconv.FormatBool(imported.Module != nil), imported.Detail)
	}
}

// apiDigest returns a hash of the module's declarations, without positions or
// bodies.
func (m *module) apiDigest() source.Digest {
	m.cache.apiOnce.Do(func() {
		p := m.parse(syntax.Declarations)
		defer p.release()
		m.cache.api = hashDeclarations(p)
	})
	return m.cache.api
}

// hashAPI computes the API digest from p, which the checker must not have
// annotated yet.
func (cache *fileCache) hashAPI(p *parsedModule) {
	cache.apiOnce.Do(func() { cache.api = hashDeclarations(p) })
}

func hashDeclarations(p *parsedModule) source.Digest {
	if p.tree.Root == nil {
		return source.Digest{}
	}
	p.scratch = appendDeclarations(p.scratch[:0], p.tree.Root)
	return xxh3.Hash128(p.scratch).Bytes()
}

func appendDeclarations(out []byte, n *ir.Node) []byte {
	flags := n.Flags
	if n.Kind == ir.Root || n.Role == ir.Decl && n.Kind == ir.Func {
		flags &^= ir.Broken // the error may be in a body
	}
	out = binary.LittleEndian.AppendUint32(append(out, byte(n.Kind), byte(n.Role)), uint32(flags))
	out = append(binary.AppendUvarint(out, uint64(len(n.Name))), n.Name...)
	for child := n.First; child != nil; child = child.Next {
		isBody := child.Role == ir.Body && n.Kind == ir.Func
		if !isBody && (child.Kind != ir.Annotation || child.Name != "example" && child.Name != "doc") {
			out = appendDeclarations(out, child)
		}
	}
	const end = 0xff
	return append(out, end)
}
