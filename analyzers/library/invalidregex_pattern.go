package library

import (
	"errors"
	"fmt"
	"go/constant"
	"go/types"
	"strings"

	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// The placeholders for the parts of a pattern that are only known at run time.
// They are noncharacters, which real text does not contain.
const (
	escapedText      = "\uFDD0"
	patternParameter = "\uFDD1"
)

// maxPatternNodes limits the nodes of one pattern, whose constants may be circular or double at each level.
const maxPatternNodes = 1000

// patternBuilder evaluates a constant string expression.
type patternBuilder struct {
	unit      *ir.Unit
	text      strings.Builder
	nodeCount int
}

// append adds the value of n to the text, and reports whether it is constant.
func (b *patternBuilder) append(n *ir.Node) bool {
	b.nodeCount++
	switch {
	case n == nil || b.nodeCount > maxPatternNodes:
		return false
	case n.Kind == ir.String:
		b.text.WriteString(n.Name)
	case n.Kind == ir.Paren, n.Kind == ir.Template, n.Kind == ir.Binary && n.Name == "+":
		for part := n.First; part != nil; part = part.Next {
			if !b.append(part) {
				return false
			}
		}
	case n.Kind == ir.Call && irutil.IsLibrary(n.Symbol, "std/regex", "escape"):
		b.text.WriteString(escapedText)
	case n.Kind == ir.Ident && n.Symbol.Is(ir.ParamSymbol) && isPattern(n.Type):
		b.text.WriteString(patternParameter)
	case n.Symbol != nil && n.Symbol.Object != nil:
		declared, isConstant := n.Symbol.Object.(*types.Const)
		if !isConstant || declared.Val().Kind() != constant.String {
			return false
		}
		b.text.WriteString(constant.StringVal(declared.Val()))
	default:
		return !n.Symbol.Has(ir.Reassigned) && b.append(irutil.FindInitializer(b.unit, n))
	}
	return true
}

// validate checks the text with validateSyntax, for both empty and non-empty escaped text.
func (b *patternBuilder) validate(validateSyntax func(string) error) error {
	text := b.text.String()
	if text != patternParameter && strings.Count(text, patternParameter) != strings.Count(text, "(?:"+patternParameter+")") {
		return errors.New("a `Pattern` parameter may contain `|`, so it must be alone in `(?:...)` when joined with other text")
	}
	text = strings.ReplaceAll(text, patternParameter, "a")
	if err := validateSyntax(strings.ReplaceAll(text, escapedText, "a")); err != nil || !strings.Contains(text, escapedText) {
		return err
	}
	if err := validateSyntax(strings.ReplaceAll(text, escapedText, "")); err != nil {
		return fmt.Errorf("%w, if the escaped text is empty", err)
	}
	return nil
}
