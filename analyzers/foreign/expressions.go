package foreign

import (
	"strconv"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// Predicates and rewrites for expressions.

func comparesPrimitive(s *site) bool { return isPrimitive(s.Node.First) || isPrimitive(s.Node.Last) }

func hasBoolOperands(s *site) bool {
	return s.Node.First.TypeKind() == ir.BoolType && s.Node.Last.TypeKind() == ir.BoolType
}

func hasStringOnRight(s *site) bool { return s.Node.Last.TypeKind() == stringKind }

func hasMapOnRight(s *site) bool { return s.Node.Last.TypeKind() == mapKind }

func isPureSubstringTest(s *site) bool {
	part := s.Node.First
	return hasStringOnRight(s) && part.TypeKind() == stringKind && (part.Kind == ir.String || isPurePath(part) && isPurePath(s.Node.Last))
}

const chainDiffers = "Python reads `a in s == b` as `a in s and s == b`"

// isChainedSubstringTest matches a substring test that is an operand of another
// comparison.
func isChainedSubstringTest(s *site) bool {
	parent := s.Node.Parent
	return hasStringOnRight(s) && parent.Is(ir.Binary) && parent.Name != "&&" && parent.Name != "||"
}

// exceedsSafeInteger matches an integer literal that a float64 may not
// represent.
func exceedsSafeInteger(s *site) bool {
	value, err := strconv.ParseUint(s.Node.Name, 10, 64)
	return err == nil && value > 1<<53
}

// rewriteAsNodeName writes the node's name, which the parser has set to the
// Glyph form.
func rewriteAsNodeName(s *site) []ir.Edit { return s.expandTemplate(s.Node.Name) }

func rewriteAsNegation(s *site) []ir.Edit {
	s.span = s.Node.Span
	return s.expandTemplate("!"+parenthesize(s.Node.First, "$0"), s.Node.First)
}

// parenthesize wraps text, the template for n, in parentheses if n binds less
// tightly than an operator.
func parenthesize(n *ir.Node, text string) string {
	if n.Kind == ir.Binary || n.Kind == ir.Await || n.Kind == ir.Try && n.First.Is(ir.Await) {
		return "(" + text + ")"
	}
	return text
}

func rewriteBinaryAs(template string) func(*site) []ir.Edit {
	return func(s *site) []ir.Edit {
		s.span = s.Node.Span
		if s.Node.Last.Is(ir.Bad) {
			return nil
		}
		return s.expandTemplate(template, s.Node.First, s.Node.Last)
	}
}

// unquote returns the text between the site's quotes.
func (s *site) unquote() string { return s.Name[1 : len(s.Name)-1] }

func isInterpolated(s *site) bool { return s.Node.Enclosing(ir.Template) != nil }

// isOrdinaryString rejects a literal that may be a character code, or has an
// escape that Glyph lacks.
func isOrdinaryString(s *site) bool {
	if len([]rune(s.Node.Name)) == 1 && mayBeUsedAsNumber(s.Node) {
		return false
	}
	return !strings.Contains(strings.NewReplacer(`\\`, "", `\n`, "", `\t`, "", `\r`, "", `\'`, "", `\"`, "").Replace(s.unquote()), `\`)
}

// mayBeUsedAsNumber reports whether n, or the variable that it initializes, is
// an operand of a non-string operation.
func mayBeUsedAsNumber(n *ir.Node) bool {
	inArithmetic := func(n *ir.Node) bool {
		parent := n.Parent
		return parent.Is(ir.Binary) && (parent.First.TypeKind() != stringKind || parent.Last.TypeKind() != stringKind || parent.Name == "-")
	}
	if let := n.Parent; let.Is(ir.Let) && let.Child(ir.Target) != nil {
		variable := let.Child(ir.Target).Symbol
		return mayContain(let.Parent, func(use *ir.Node) bool { return use.Kind == ir.Ident && use.Symbol == variable && inArithmetic(use) })
	}
	return inArithmetic(n)
}

func isTripleQuoted(s *site) bool { return strings.HasPrefix(s.Name, "'''") }

func rewriteAsDoubleQuoted(s *site) []ir.Edit {
	escaped := strings.NewReplacer(`\\`, `\\`, `\'`, `'`, `\"`, `\"`, `"`, `\"`, `${`, `\${`).Replace(s.unquote())
	return []ir.Edit{rule.Replace(s.span, `"`+escaped+`"`)}
}

// isOrdinaryTemplate matches a backtick string whose text has the same value
// between double quotes.
func isOrdinaryTemplate(s *site) bool {
	return !strings.ContainsAny(s.unquote(), `\"`) && !isInterpolated(s)
}

func isMultilineTemplate(s *site) bool {
	return isOrdinaryTemplate(s) && strings.Contains(s.unquote(), "\n")
}

func replaceQuotes(quote string) func(*site) []ir.Edit {
	return func(s *site) []ir.Edit {
		return []ir.Edit{
			rule.Replace(ir.Span{Start: s.span.Start, End: s.span.Start + 1}, quote),
			rule.Replace(ir.Span{Start: s.span.End - 1, End: s.span.End}, quote),
		}
	}
}

func rewriteAsTemplate(s *site) []ir.Edit {
	inner := strings.NewReplacer("{{", "{", "}}", "}", "{", "${").Replace(strings.Trim(s.Name[1:], s.Name[1:2]))
	return []ir.Edit{rule.Replace(s.span, `"`+inner+`"`)}
}

func expandShorthand(s *site) []ir.Edit { return ir.Insertion(s.span.End, ": "+s.Name) }

func rewriteAsPayload(s *site) []ir.Edit {
	if s.Node == nil {
		s.inexactReason = "the pattern does not parse"
		return nil
	}
	s.span.Start = s.Node.NameSpan.End
	return s.expandTemplate("($0)", s.Node.Child(ir.Payload))
}

func isAtLineEnd(s *site) bool {
	return s.file.EndsLine(s.span.End) && (!strings.Contains(s.Name, "\n") || s.file.StartsLine(s.span.Start))
}

func rewriteAsLineComments(s *site) []ir.Edit {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(strings.Trim(s.Name[2:len(s.Name)-2], "*"))) {
		line = strings.TrimSpace(line)
		if line == "*" || strings.HasPrefix(line, "* ") {
			line = strings.TrimSpace(line[1:])
		}
		lines = append(lines, strings.TrimSpace("// "+line))
	}
	if lines == nil {
		lines = []string{"//"}
	}
	return []ir.Edit{rule.Replace(s.span, strings.Join(lines, s.file.Newline()+s.file.Indent(s.span.Start)))}
}

func isTextComment(s *site) bool { return s.Name == "#" || strings.ContainsAny(s.Name[1:2], " \t#") }

func rewriteAsSlashComment(s *site) []ir.Edit {
	return []ir.Edit{rule.Replace(ir.Span{Start: s.span.Start, End: s.span.Start + 1}, "//")}
}
