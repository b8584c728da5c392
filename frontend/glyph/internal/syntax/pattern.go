package syntax

import (
	"strconv"
	"strings"

	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

// parseArmPattern parses the pattern of an arm or a <case>.
func (p *parser) parseArmPattern() *ir.Node {
	if n := p.parseForeignPattern(); n != nil {
		return n
	}
	if p.kind != kwElse {
		return p.parsePattern()
	}
	n := p.parseLeaf(ir.WildcardPattern)
	n.Flags |= ir.CatchAll
	return n
}

func (p *parser) parsePattern() *ir.Node {
	n := p.parseSimplePattern()
	if p.kind == dotDot || p.kind == ellipsis && n.Kind == ir.ConstantPattern {
		return p.parseRangePattern(n.Span.Start)
	}
	return n
}

func (p *parser) parseSimplePattern() *ir.Node {
	switch p.kind {
	case ident:
		return p.parseNamedPattern()
	case number, str, foreignStr, kwTrue, kwFalse, kwVoid, minus:
		return p.parseConstantPattern()
	case kwIs:
		n := p.startNode(ir.TypePattern)
		p.next()
		irbuild.Add(n, ir.Declared, p.parseType())
		return p.finishNode(n)
	case lbrace:
		n := p.startNode(ir.RecordPattern)
		p.parseList(n, ir.Element, lbrace, (*parser).parseFieldPattern)
		return p.finishNode(n)
	case lbracket:
		return p.parseArrayPattern()
	case less, greater, lessEqual, greaterEqual, dotDot:
		if p.peek().kind == number {
			return p.parseRangePattern(ir.Pos(p.start))
		}
	default:
	}
	return p.failUnexpected("a pattern")
}

// parseRangePattern parses and reports the operator and upper bound of a range
// or comparison pattern.
func (p *parser) parseRangePattern(start ir.Pos) *ir.Node {
	n := p.startNodeAt(ir.Bad, start)
	p.next()
	p.accept(assign)
	p.accept(minus)
	if p.kind == number || p.kind == str || p.kind == foreignStr || p.kind == ident {
		p.next()
	}
	p.markError()
	p.reportError(ir.RangePattern, p.finishNode(n).Span, "").Node = n
	return n
}

func (p *parser) parseNamedPattern() *ir.Node {
	n := p.parseQualifiedName(ir.VariantPattern)
	if p.kind == lparen {
		p.parsePayloads(n, (*parser).parsePattern)
	} else if p.kind == lbrace && isCapitalized(n.Name) && p.arrowFollowsBraces() {
		p.parseBracedPayload(n)
	} else if n.First == nil && !isCapitalized(n.Name) {
		n.Kind = classifyBinding(n.Name)
	}
	return p.finishNode(n)
}

func isCapitalized(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

func classifyBinding(name string) ir.Kind {
	switch name {
	case "":
		return ir.Bad
	case "_":
		return ir.WildcardPattern
	}
	return ir.BindingPattern
}

// parseBindingName parses a name that declares a variable even if it is
// capitalized.
func (p *parser) parseBindingName(expected string) *ir.Node {
	n := p.startNode(ir.Bad)
	p.parseDeclaredName(n, expected)
	n.Kind = classifyBinding(n.Name)
	return p.finishNode(n)
}

func (p *parser) parseConstantPattern() *ir.Node {
	n := p.startNode(ir.ConstantPattern)
	var value *ir.Node
	switch p.kind {
	case str, foreignStr:
		value = p.parseUninterpolatedString()
		n.Name = value.Name
	case number:
		value = p.parseNumber()
		n.Name = normalizeNumber(value.Name)
	case minus:
		if p.peek().kind != number {
			return p.failUnexpected("a pattern")
		}
		value = p.parseLeaf(ir.Unary)
		irbuild.Add(value, ir.Operand, p.parseNumber())
		n.Name = normalizeNumber(p.finishNode(value).First.Name)
		if n.Name != "0" && n.Name != "0n" {
			n.Name = "-" + n.Name
		}
	default:
		value = p.parsePrimary()
		n.Name = value.Name
	}
	n.NameSpan = value.Span
	irbuild.Add(n, ir.Value, value)
	return p.finishNode(n)
}

// normalizeNumber returns the same text for equal number literals. A bigint
// keeps its `n` suffix.
func normalizeNumber(text string) string {
	text = strings.ReplaceAll(text, "_", "")
	const exactDigits = 15
	if len(text) <= exactDigits && text[0] != '0' && !strings.ContainsAny(text, ".eE") {
		return text
	}
	if value, err := strconv.ParseFloat(text, 64); err == nil {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return text
}

func (p *parser) parseFieldPattern() *ir.Node {
	n := p.startNode(ir.FieldPattern)
	p.parseWord(n, "a field's name")
	switch {
	case !p.accept(colon):
		n.Flags |= ir.Shorthand
		binding := p.startNodeAt(classifyBinding(n.Name), n.Span.Start)
		binding.Name, binding.NameSpan = n.Name, n.NameSpan
		irbuild.Add(n, ir.Pattern, p.finishNode(binding))
	case p.kind.isKeyword() && p.kind.isValueName():
		irbuild.Add(n, ir.Pattern, p.parseLeaf(ir.BindingPattern))
	default:
		irbuild.Add(n, ir.Pattern, p.parsePattern())
	}
	return p.finishNode(n)
}

func (p *parser) parseArrayPattern() *ir.Node {
	n := p.startNode(ir.ArrayPattern)
	p.parseList(n, ir.Element, lbracket, (*parser).parseElementPattern)
	return p.finishNode(n)
}

func (p *parser) parseElementPattern() *ir.Node {
	if p.kind != ellipsis {
		return p.parsePattern()
	}
	n := p.startNode(ir.RestPattern)
	p.next()
	if p.kind == comma || p.kind == rbracket {
		irbuild.Add(n, ir.Pattern, p.finishNode(p.startNodeAt(ir.WildcardPattern, n.Span.Start)))
	} else {
		irbuild.Add(n, ir.Pattern, p.parsePattern())
	}
	if p.kind == comma && p.peek().kind != rbracket {
		p.failMissing("`]`, since the rest comes last")
	}
	return p.finishNode(n)
}
