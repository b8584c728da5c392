package ir

// Project answers queries that need more than a unit and its imports' types.
// They are computed on demand and meant for code with errors, because a unit
// whose rules query the project is never served from the cache.
type Project interface {
	// Providers lists the modules that the unit could import to bind name, with
	// each of members available on it. Complete is false if others may exist.
	Providers(name string, members []string) (providers []Provider, complete bool)
	// MayExport reports whether the module of the Import node exports name, or
	// has exports that are not all known.
	MayExport(spec *Node, name string) bool
	// LinkedOnlyBy returns a package with initialization side effects that the
	// unit would no longer link without the Import node and its other unused
	// imports. It is empty if there is certainly none.
	LinkedOnlyBy(spec *Node) string
	// LeftOutMentions reports whether word occurs in a file that build
	// constraints exclude from this unit or from the module at path.
	LeftOutMentions(word, path string) bool
	// MayDeclareInOtherBuild reports whether a file that build constraints exclude
	// from this unit declares name at package level, or does not parse.
	MayDeclareInOtherBuild(name string) bool
}

// Provider is a module that can supply a name.
type Provider struct {
	Path string
	// Namespace is set when the name is the module's own, not one of its exports.
	Namespace bool
	// MayBeVariableName is set for an export whose name is also a plausible
	// variable name: a function, or a library's lower-case name.
	MayBeVariableName bool
	// Alias is set when the name is not the module's own, but one that the
	// project imports it under.
	Alias bool
	// NewerRelease is the release that added the module or one of the members,
	// such as "Go 1.27", if the project declares an earlier one.
	NewerRelease string
}

// Project returns the project that contains the unit.
func (u *Unit) Project() Project {
	u.usedProject.Store(true)
	return u.project
}

// Load returns the full IR of another Glyph module of the project, or nil. It
// is valid until the caller's pass ends, and the module's source becomes a
// cache dependency of u. Always call it on the unit being checked, also for the
// imports of a loaded module.
func (u *Unit) Load(path string) *Unit {
	if u.load == nil {
		return nil
	}
	u.loadMutex.Lock()
	defer u.loadMutex.Unlock()
	u.loaded = append(u.loaded, path)
	return u.load(path)
}

// DynamicDependencies reports whether rules queried the [Project], and which
// modules they loaded.
func (u *Unit) DynamicDependencies() (project bool, modules []string) {
	u.loadMutex.Lock()
	defer u.loadMutex.Unlock()
	return u.usedProject.Load(), u.loaded
}
