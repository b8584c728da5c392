package ir

// Builder owns a [Unit] on behalf of its frontend. Rules receive only the unit,
// so they cannot call these methods.
type Builder struct{ Unit }

// Index lists every node under its kind. A frontend calls it once the trees are
// final. It reuses the storage of an earlier call.
func (b *Builder) Index() {
	for kind := range b.byKind {
		b.byKind[kind] = b.byKind[kind][:0]
	}
	b.lazy = lazyIndexes{}
	for _, file := range b.Files {
		file.Root.Walk(func(n *Node) bool {
			b.byKind[n.Kind] = append(b.byKind[n.Kind], n)
			return true
		})
	}
}

// SetProject supplies [Unit.Project] and [Unit.Load]. load may be nil.
func (b *Builder) SetProject(project Project, load func(path string) *Unit) {
	b.project, b.load = project, load
}

// Reset empties the unit for reuse, keeping only the index's storage.
func (b *Builder) Reset() { b.Unit = Unit{byKind: b.byKind} }
