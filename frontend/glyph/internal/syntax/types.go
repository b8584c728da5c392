package syntax

import (
	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

// parseType parses a type expression.
func (p *parser) parseType() *ir.Node {
	if p.kind == str {
		return p.parseLiteralUnion()
	}
	n := p.parseSimpleType()
	if p.kind == pipe {
		return p.parseUnion(n)
	}
	return n
}

// parseTypeDefinition parses the right side of a type declaration, where a
// union may also start with `|` or with a variant that has a payload.
func (p *parser) parseTypeDefinition() *ir.Node {
	if p.kind == pipe {
		if p.peek().kind == str {
			p.next()
			return p.parseLiteralUnion()
		}
		return p.parseLeadingPipeUnion()
	}
	if p.kind == ident && p.text() != "extern_ts" && p.peek().kind == lparen {
		n := p.startNode(ir.TypeUnion)
		irbuild.Add(n, ir.Element, p.parseVariant())
		return p.parseRemainingVariants(n)
	}
	return p.parseType()
}

func (p *parser) parseLeadingPipeUnion() *ir.Node {
	n := p.startNode(ir.TypeUnion)
	for p.accept(pipe) {
		p.skipNewlines()
		irbuild.Add(n, ir.Element, p.parseVariant())
		p.skipNewlines()
	}
	return p.finishNode(n)
}

// parseUnion parses the rest of a tagged union, whose first variant was read as a type.
func (p *parser) parseUnion(first *ir.Node) *ir.Node {
	if p.parseNullUnion(first) {
		return first
	}
	if first.Kind != ir.TypeName || first.First != nil {
		p.reportAtToken(ir.UnexpectedToken, "part of this type: `|` joins only variant names or string literals")
		p.bailOut()
		return first
	}
	first.Kind = ir.VariantDecl
	return p.parseRemainingVariants(p.wrapNode(ir.TypeUnion, ir.Element, first))
}

func (p *parser) parseRemainingVariants(n *ir.Node) *ir.Node {
	for p.accept(pipe) {
		p.skipNewlines()
		irbuild.Add(n, ir.Element, p.parseVariant())
	}
	return p.finishNode(n)
}

func (p *parser) parseVariant() *ir.Node {
	n := p.startNode(ir.VariantDecl)
	if p.kind == str {
		p.failMissing("a variant's name, like the union's other members")
	}
	p.parseDeclaredName(n, "a variant's name")
	if n.Name == "" {
		n.Kind = ir.Bad
	}
	if p.kind == lparen {
		if p.peek().kind == rparen {
			p.next()
			p.failMissing("the payload's type")
		}
		p.parsePayloads(n, (*parser).parseType)
	}
	return p.finishNode(n)
}

// parsePayloads parses the parentheses after a variant's name, in a type or a pattern.
func (p *parser) parsePayloads(n *ir.Node, payload func(*parser) *ir.Node) {
	p.parseList(n, ir.Payload, lparen, payload)
	if first := n.Child(ir.Payload); first != nil && first.Next != nil {
		p.reportError(ir.SeveralPayloads, p.finishNode(n).Span, "").Node = n
		p.markError()
	}
}

func (p *parser) parseLiteralUnion() *ir.Node {
	n := p.startNode(ir.TypeLiterals)
	for more := true; more; more = p.acceptPipe() {
		if p.kind != str && p.kind != foreignStr {
			p.failMissing("a string literal, like the union's other members")
			break
		}
		irbuild.Add(n, ir.Element, p.parseUninterpolatedString())
	}
	return p.finishNode(n)
}

// acceptPipe consumes a `|` and the newlines around it.
func (p *parser) acceptPipe() bool {
	if p.kind == newline {
		after := p.peek()
		after.skipNewlines()
		if after.kind == pipe {
			p.skipNewlines()
		}
	}
	if !p.accept(pipe) {
		return false
	}
	p.skipNewlines()
	return true
}

// parseSimpleType parses any type but a union.
func (p *parser) parseSimpleType() *ir.Node {
	var n *ir.Node
	switch p.kind {
	case ident, kwVoid:
		n = p.parseNamedType()
	case lbrace:
		n = p.parseRecordType()
	case kwFn, kwAsync:
		n = p.startNode(ir.TypeFunc)
		p.enterNesting()
		p.parseFnKeyword(n)
		p.parseSignature(n, (*parser).parseFuncTypeParameter)
		p.leaveNesting()
		p.finishNode(n)
	default:
		n = p.parseForeignType()
	}
	if p.kind == lbracket || p.kind == question {
		return p.parseForeignTypeSuffix(n)
	}
	return n
}

func (p *parser) parseNamedType() *ir.Node {
	switch text := p.text(); {
	case text == "extern_ts" && p.peek().kind == lparen:
		return p.parseExtern(ir.TypeExtern)
	case text == "typeof" && p.peek().kind == ident:
		n := p.startNode(ir.TypeOf)
		p.next()
		irbuild.Add(n, ir.Operand, p.parseDottedName())
		return p.finishNode(n)
	}
	n := p.parseQualifiedName(ir.TypeName)
	if p.kind == less {
		p.parseAngleList(n, ir.TypeArgument, (*parser).parseType)
	}
	return p.finishNode(n)
}

// parseDottedName parses `a.b.c` as an Ident within Members.
func (p *parser) parseDottedName() *ir.Node {
	n := p.parseLeaf(ir.Ident)
	if p.kind == dot || p.kind == colonColon {
		outer := p.chainLength
		for p.chainLength = 0; p.kind == dot || p.kind == colonColon; p.extendChain() {
			n = p.parseMember(n)
		}
		p.chainLength = max(p.chainLength, outer)
	}
	return n
}

// parseQualifiedName parses a dotted name as a node named by its last part.
func (p *parser) parseQualifiedName(kind ir.Kind) *ir.Node {
	n := p.parseDottedName()
	n.Kind = kind
	if n.First != nil {
		n.First.Role = ir.Qualifier
	}
	return n
}

// parseExtern parses `extern_ts("...")`.
func (p *parser) parseExtern(kind ir.Kind) *ir.Node {
	n := p.startNode(kind)
	p.next()
	p.next()
	if p.kind == str {
		text := p.parseUninterpolatedString()
		n.Name, n.NameSpan = text.Name, text.Span
	} else {
		p.failMissing("a string of TypeScript")
	}
	p.expect(rparen)
	return p.finishNode(n)
}

func (p *parser) parseRecordType() *ir.Node {
	n := p.startNode(ir.TypeRecord)
	p.parseList(n, ir.Element, lbrace, (*parser).parseField)
	return p.finishNode(n)
}

func (p *parser) parseField() *ir.Node {
	n := p.startNode(ir.FieldDecl)
	p.parseMemberAnnotations(n)
	return p.parseFieldInto(n)
}

func (p *parser) parseFieldInto(n *ir.Node) *ir.Node {
	p.parseForeignFieldPrefix()
	p.parseWord(n, "a field's name")
	p.acceptFlag(question, n, ir.Optional)
	p.expect(colon)
	irbuild.Add(n, ir.Declared, p.parseType())
	p.finishNode(n)
	p.recoverSemicolonAsComma()
	return n
}

// parseFuncTypeParameter parses a parameter of a function type, whose name is optional.
func (p *parser) parseFuncTypeParameter() *ir.Node {
	if after := p.peek().kind; after == colon || p.mode == Library && (after == question || p.kind == ellipsis) {
		return p.parseParameter()
	}
	return p.finishNode(p.wrapNode(ir.Param, ir.Declared, p.parseType()))
}
