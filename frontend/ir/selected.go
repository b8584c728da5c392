package ir

// Selected is the name that follows n and a dot, or is empty if none does.
func (n *Node) Selected() string {
	if n != nil && (n.Role == Qualifier || n.Role == Operand && n.Parent.Is(Member)) {
		return n.Parent.Name
	}
	return ""
}

// DeclarationOf is the symbol that names t, or the type that t points to. t may be nil.
func DeclarationOf(t Type) *Symbol {
	if KindOf(t) == PointerType && t.Symbol() == nil {
		t = t.Args()[0]
	}
	if t == nil {
		return nil
	}
	return t.Symbol()
}
