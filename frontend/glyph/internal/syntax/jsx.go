package syntax

import (
	"strings"

	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

// parseJSX parses an element in an expression.
func (p *parser) parseJSX() *ir.Node {
	level := p.depth
	// Newlines are insignificant inside an element, even at the top level.
	p.depth++
	n := p.parseJSXElement(nil, p.indent)
	if p.failed {
		p.bailoutState.depth--
	} else {
		p.depth = level
		p.next()
	}
	return n
}

// parseJSXElement parses from `<` and stops on the last `>`, since text may
// follow it. indent is the indentation of the line on which the outermost
// element starts.
func (p *parser) parseJSXElement(parent *ir.Node, indent int) *ir.Node {
	n := p.startNode(ir.JSXElement)
	p.enterNesting()
	p.next()
	tag := p.parseJSXTag(n)
	children := n
	switch {
	case tag == "match":
		n.Kind, n.Name = ir.Match, ""
	case tag == "for":
		n.Kind, n.Name = ir.For, ""
		irbuild.Add(n, ir.Target, p.parseBindingName("the loop's binding"))
	case tag == "case" && parent.Is(ir.Match):
		n.Kind, n.Name = ir.Arm, ""
		irbuild.Add(n, ir.Pattern, p.parseCasePattern())
	}
	if n.Kind != ir.JSXElement {
		n.Flags |= ir.JSX
		if n.Kind != ir.Match {
			children = p.startNode(ir.JSXElement)
		}
	}
	p.parseJSXAttributes(n, children)
	isSelfClosing := p.accept(slash)
	p.expectTagEnd()
	if !isSelfClosing && !p.failed {
		p.parseJSXChildren(children, indent)
		p.parseClosingTag(tag)
	}
	p.leaveNesting()
	if children != n {
		irbuild.Add(n, ir.Body, p.finishTag(children))
		if n.Kind == ir.Arm {
			children.Span.Start = max(children.Span.Start, n.First.Span.End)
		}
	}
	return p.finishTag(n)
}

// finishTag ends n after the `>` that is the current token.
func (p *parser) finishTag(n *ir.Node) *ir.Node {
	p.finishNode(n)
	if !p.failed {
		n.Span.End = ir.Pos(p.end)
	}
	return n
}

func (p *parser) expectTagEnd() {
	p.splitGreater()
	if p.kind != greater {
		p.failMissingToken(greater)
	}
}

// parseJSXTag parses the tag name of n, which is empty in a fragment.
func (p *parser) parseJSXTag(n *ir.Node) string {
	p.splitGreater()
	if p.kind == greater {
		return ""
	}
	start := p.start
	if p.kind.isWord() && (p.byteAt(p.end) == '.' || isCapitalized(p.text()) && p.byteAt(p.end) != '-') {
		irbuild.Add(n, ir.Callee, p.parseDottedName())
	} else {
		p.parseHyphenatedName("a tag's name")
	}
	p.setNameFrom(n, start)
	return n.Name
}

func (p *parser) parseClosingTag(tag string) {
	start := p.start
	p.next()
	p.expect(slash)
	var closing ir.Node
	if found := p.parseJSXTag(&closing); found != tag && !p.failed {
		p.accept(greater)
		p.reportError(ir.MissingToken, span(start, p.prevEnd), "`</"+tag+">`")
		p.bailOut()
	}
	p.expectTagEnd()
}

func (p *parser) parseCasePattern() *ir.Node {
	if p.kind == greater {
		p.failMissing("a pattern")
	}
	return p.parseArmPattern()
}

// parseJSXAttributes parses the attributes of n. The defining attribute of
// <match>, <for> or <case> becomes its subject or pattern, and any other is
// added to body.
func (p *parser) parseJSXAttributes(n, body *ir.Node) {
	for p.kind.isWord() || p.kind == lbrace {
		attribute := p.parseJSXAttribute()
		value := attribute.First
		switch {
		case value != nil && (n.Kind == ir.Match && attribute.Name == "value" || n.Kind == ir.For && attribute.Name == "in"):
			irbuild.Add(n, ir.Subject, value)
			if n != body && body.First == nil {
				body.Span.Start = ir.Pos(p.start)
			}
		case n.Kind == ir.Arm && attribute.Name == "bind":
			p.lowerCaseBind(n, attribute)
		default:
			irbuild.Add(body, ir.Argument, attribute)
		}
	}
	p.splitGreater()
	if p.kind != greater && p.kind != slash || n.Child(ir.Subject) != nil {
		return
	}
	if n.Kind == ir.Match {
		p.failMissing("the attribute `value={...}`")
	} else if n.Kind == ir.For {
		p.failMissing("the attribute `in={...}`")
	}
}

// lowerCaseBind rewrites `<case Loaded bind={users}>` as `<case Loaded({ users
// })>`. It keeps the attribute, without its value, so that a rule can report it
// for the releases that reject it.
func (p *parser) lowerCaseBind(arm, attribute *ir.Node) {
	irbuild.Add(arm, ir.Argument, attribute)
	name, variant := attribute.First, arm.First
	if !name.Is(ir.Ident) || variant.Kind != ir.VariantPattern || variant.Child(ir.Payload) != nil {
		return
	}
	attribute.First, attribute.Last, name.Kind = nil, nil, ir.BindingPattern
	field := p.wrapNode(ir.FieldPattern, ir.Pattern, name)
	field.Name, field.Span, field.NameSpan, field.Flags = name.Name, name.Span, name.Span, ir.Shorthand
	record := p.wrapNode(ir.RecordPattern, ir.Element, field)
	record.Span = attribute.Span
	irbuild.Add(variant, ir.Payload, record)
	variant.Span.End = attribute.Span.End
}

func (p *parser) parseJSXAttribute() *ir.Node {
	n := p.startNode(ir.JSXAttribute)
	if p.accept(lbrace) {
		n.Kind = ir.Spread
		p.expect(ellipsis)
		irbuild.Add(n, ir.Operand, p.parseExpression())
		p.expect(rbrace)
		return p.finishNode(n)
	}
	p.parseHyphenatedName("an attribute's name")
	p.setNameFrom(n, int(n.Span.Start))
	switch {
	case !p.accept(assign):
	case p.kind == str || p.kind == foreignStr:
		irbuild.Add(n, ir.Value, p.parseUninterpolatedString())
	case p.accept(lbrace):
		irbuild.Add(n, ir.Value, p.parseExpression())
		p.expect(rbrace)
	default:
		p.failMissing("a string or `{...}`")
	}
	return p.finishNode(n)
}

// parseJSXChildren parses from the `>` of an opening tag to the `<` of a closing one.
func (p *parser) parseJSXChildren(n *ir.Node, indent int) {
	for !p.failed {
		p.addChild(n, p.parseJSXText(indent))
		switch {
		case p.kind == less && p.peek().kind == slash:
			return
		case p.kind == less:
			p.addChild(n, p.parseJSXElement(n, indent))
		case p.kind == lbrace:
			p.addChild(n, p.parseJSXExpression())
		default:
			p.failMissing("a closing tag")
		}
	}
}

func (p *parser) addChild(n, child *ir.Node) {
	switch {
	case child == nil:
	case child.Kind == ir.Arm:
		irbuild.Add(n, ir.Case, child)
	default:
		irbuild.Add(n, ir.Element, child)
	}
}

// parseJSXExpression parses `{expression}` and stops on the `}`. It returns nil
// if the braces contain only a comment.
func (p *parser) parseJSXExpression() *ir.Node {
	p.next()
	if p.kind == rbrace && strings.TrimSpace(p.src[p.prevEnd:p.start]) != "" {
		return nil
	}
	n := p.parseExpression()
	if p.kind != rbrace {
		p.failMissingToken(rbrace)
	}
	return n
}
