package sets

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math/bits"
	"slices"
	"strconv"
)

// FormatValue returns the form in which members and cases are compared: a
// string's text, true or false, or a number in decimal.
func FormatValue(value constant.Value) string {
	if value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	if whole := constant.ToInt(value); whole.Kind() == constant.Int {
		return whole.ExactString()
	}
	if value.Kind() == constant.Float {
		number, _ := constant.Float64Val(value)
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return value.ExactString()
}

func (d *declarations) findEnumMembers(name *types.TypeName) []Member {
	constants := slices.DeleteFunc(slices.Clone(d.constants[name]), func(c *types.Const) bool {
		return !d.canBeMember(c, name) || c.Val().Kind() == constant.Unknown
	})
	if len(constants) < 2 {
		return nil
	}
	sortByDeclaration(d.fset, constants)
	if constants[0].Val().Kind() != constant.String {
		if d.isQuantity(constants) || extendsCharacters(name, constants) {
			return nil
		}
		// A mask or flag bit may be declared beside the values that it applies to.
		constants = slices.DeleteFunc(constants, func(c *types.Const) bool { return classifyValue(d.values[c.Name()], nil).usesShift })
		constants = removeSentinels(name.Name(), constants)
	}

	var members []Member
	byValue := map[string]int{}
	for _, c := range constants {
		value := FormatValue(c.Val())
		if i, seen := byValue[value]; seen {
			members[i].Aliases = append(members[i].Aliases, c.Name())
			continue
		}
		byValue[value] = len(members)
		members = append(members, Member{Name: c.Name(), Value: value})
	}
	if len(members) < 2 {
		return nil
	}
	return members
}

// extendsCharacters reports whether a type is a rune with extra, negative
// values, as a scanner's tokens often are.
func extendsCharacters(name *types.TypeName, constants []*types.Const) bool {
	return name.Type().Underlying().(*types.Basic).Name() == "rune" &&
		!slices.ContainsFunc(constants, func(c *types.Const) bool { return constant.Sign(c.Val()) >= 0 })
}

// isQuantity reports whether integer constants are bit flags or scaled units,
// which are combined into other values.
func (d *declarations) isQuantity(constants []*types.Const) bool {
	siblings := make(map[string]bool, len(constants))
	for _, c := range constants {
		siblings[c.Name()] = true
	}
	var counted, shifted, derived int
	var values []uint64
	for _, c := range constants {
		switch form := classifyValue(d.values[c.Name()], siblings); {
		case form.usesShift:
			shifted++
		case form.combinesSiblings:
			derived++
		case form.usesIota:
			counted++
		}
		if value, exact := constant.Uint64Val(c.Val()); exact && value > 0 {
			values = append(values, value)
		}
	}
	if counted > shifted+derived {
		return false
	}
	slices.Sort(values)
	values = slices.Compact(values)
	return shifted > 1 || 2*shifted >= len(constants) || derived > 0 || areFlags(values) || areUnits(values)
}

// valueForm is how a constant's value is written.
type valueForm struct {
	usesIota         bool // with iota
	usesShift        bool // with <<
	combinesSiblings bool // as a product or union of its siblings
}

func classifyValue(value ast.Expr, siblings map[string]bool) valueForm {
	var f valueForm
	if value == nil {
		return f
	}
	var operates, refers bool
	for n := range ast.Preorder(value) {
		switch n := n.(type) {
		case *ast.Ident:
			f.usesIota = f.usesIota || n.Name == "iota"
			refers = refers || siblings[n.Name]
		case *ast.BinaryExpr:
			f.usesShift = f.usesShift || n.Op == token.SHL
			operates = operates || n.Op == token.MUL || n.Op == token.QUO || n.Op == token.OR
		}
	}
	f.combinesSiblings = operates && refers
	return f
}

// areFlags reports whether sorted values are single bits, except for a few
// masks of them.
func areFlags(values []uint64) bool {
	var single int
	var union, all uint64
	for _, value := range values {
		all |= value
		if bits.OnesCount64(value) == 1 {
			single++
			union |= value
		}
	}
	consecutive := len(values) > 0 && values[len(values)-1] == uint64(len(values))
	return (single >= 3 && all == union || single >= 6) && !consecutive && 2*(len(values)-single) < single
}

// areUnits reports whether sorted values start at one and grow by large whole
// factors, as seconds, minutes and hours do. A limit may follow.
func areUnits(values []uint64) bool {
	// Ranks such as 1, 10 and 100 take only small steps.
	const smallestFactor, largeFactor = 10, 24
	steps, large := 0, false
	for steps+1 < len(values) && values[steps+1]%values[steps] == 0 && values[steps+1]/values[steps] >= smallestFactor {
		large = large || values[steps+1]/values[steps] >= largeFactor
		steps++
	}
	return steps >= 2 && large && values[0] == 1 && steps+2 >= len(values)
}
