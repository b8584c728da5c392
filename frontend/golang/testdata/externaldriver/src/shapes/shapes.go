package shapes

//sumtype:decl
type Shape interface{ Area() int }

type Square int

func (Square) Area() int { return 0 }

//surelint:open
type Colour int

const (
	Red Colour = iota
	Blue
)
