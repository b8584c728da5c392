package diagnostic

// Symbol describes a declaration. It holds no position, so it stays valid for
// as long as the declaring unit's API is unchanged.
type Symbol struct {
	Entity string `json:"entity"`
	Kind   string `json:"kind"`
	Pub    bool   `json:"pub"`
	Type   Text   `json:"type"`
	// ExhaustiveMatch says whether a match over the type must name every variant.
	ExhaustiveMatch bool      `json:"exhaustive_match"`
	Fields          []Field   `json:"fields"`
	Variants        []Variant `json:"variants"`
}

// Field is a field or method.
type Field struct {
	Name     string `json:"name"`
	Type     Text   `json:"type"`
	Optional bool   `json:"optional"`
}

// Variant is one case of a closed set, with the source text that constructs and matches it.
type Variant struct {
	Name      string `json:"name"`
	Payload   Text   `json:"payload"`
	Construct string `json:"construct"`
	Pattern   string `json:"pattern"`
}

// UnresolvedSymbol says why a name has no [Symbol].
type UnresolvedSymbol struct {
	Symbol string `json:"symbol"`
	Reason string `json:"reason"`
}
