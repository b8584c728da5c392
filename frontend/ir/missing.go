package ir

// MissingMethods says why a Go type does not implement an interface.
type MissingMethods struct {
	// Type is the named type that must declare the methods.
	Type *Symbol
	// Methods are the interface's methods that Type lacks, or has with another signature.
	Methods []MissingMethod
}

// MissingMethod is one method of an interface.
type MissingMethod struct {
	Symbol *Symbol
	// Declaration is its name and signature, with each type qualified by its package's name.
	Declaration string
}

// IsUnresolvedImport reports whether n is an Import whose module was not found or did not load.
func (n *Node) IsUnresolvedImport() bool {
	return n.Is(Import) && (n.Symbol.Has(NotLoaded) || n.First != nil && n.First.Symbol.Has(NotLoaded))
}
