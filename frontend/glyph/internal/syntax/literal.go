package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/internal/irbuild"
	"github.com/surelint/surelint/frontend/ir"
)

func (p *parser) parseNumber() *ir.Node {
	needsSlowPath := p.needsSlowPath
	n := p.parseLeaf(ir.Number)
	if !needsSlowPath {
		return n
	}
	digits, big := strings.CutSuffix(n.Name, "n")
	if big {
		n.Kind = ir.BigInt
	}
	if value, err := strconv.ParseUint(digits, 0, 64); err == nil && strings.ContainsAny(digits[:min(2, len(digits))], "xXoObB") {
		p.reportForeign(grammar.ForeignRadix, n.Span, n)
		n.Name = strconv.FormatUint(value, 10) + n.Name[len(digits):]
	} else if !isDecimal(digits, big) {
		p.reportError(ir.BadToken, n.Span, "invalid number: expected digits, with `_` only between two digits, and an optional fraction and exponent")
		p.markError()
		n.Kind = ir.Bad
	}
	return p.finishNode(n)
}

// isDecimal reports whether text, which starts with a digit, is a valid decimal literal.
func isDecimal(text string, integerOnly bool) bool {
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		exponent := strings.TrimLeft(text[at+1:], "+-")
		if integerOnly || exponent == "" || strings.Trim(exponent, "0123456789") != "" {
			return false
		}
		text = text[:at]
	}
	for part := range strings.SplitSeq(strings.ReplaceAll(text, ".", "_"), "_") {
		if part == "" || strings.Trim(part, "0123456789") != "" {
			return false
		}
	}
	return !integerOnly || !strings.Contains(text, ".")
}

// getStringContents returns the offsets of the text between the string token's
// quotes, and the quote.
func (s *scanner) getStringContents() (from, to int, quote string) {
	text := s.text()
	quote = text[:1]
	switch {
	case strings.HasPrefix(text, rawQuote):
		quote = rawQuote
	case quote == `\`:
		quote = nestedQuote
	}
	return s.start + len(quote), s.end - len(quote), quote
}

// parseUninterpolatedString parses a string in which `${` is only text, as in a pattern or a type.
func (p *parser) parseUninterpolatedString() *ir.Node {
	n := p.startNode(ir.String)
	from, to, quote := p.getStringContents()
	n.Name, n.NameSpan = p.src[from:to], p.span()
	if p.needsSlowPath {
		n.Name = p.decodeString(from, to, quote)
	}
	p.finishString(n)
	return p.finishNode(n)
}

func (p *parser) finishString(n *ir.Node) {
	switch p.src[p.start] {
	case '\'':
		p.consumeForeignToken(grammar.ForeignSingleQuotes, n)
	case '`':
		p.consumeForeignToken(grammar.ForeignBackticks, n)
	default:
		p.next()
	}
}

// parseString parses a String or a Template.
func (p *parser) parseString() *ir.Node {
	if !p.needsSlowPath || p.src[p.start] == '\'' {
		return p.parseUninterpolatedString()
	}
	from, to, quote := p.getStringContents()
	open := p.findInterpolation(from, to, quote)
	if open == to {
		return p.parseUninterpolatedString()
	}
	n := p.startNode(ir.Template)
	p.enterNesting()
	for ; from < to && !p.failed; open = p.findInterpolation(from, to, quote) {
		if from < open {
			text := p.startNodeAt(ir.String, 0)
			text.Name, text.Span, text.NameSpan = p.decodeString(from, open, quote), span(from, open), span(from, open)
			irbuild.Add(n, ir.Element, text)
		}
		from = open
		if open < to {
			from = p.parseInterpolation(n, open, to, quote)
		}
	}
	p.leaveNesting()
	if p.failed {
		n.Kind, n.First, n.Last = ir.Bad, nil, nil
	} else {
		p.finishString(n)
	}
	return p.finishNode(n)
}

// findInterpolation finds the next `${` before to, or returns to.
func (p *parser) findInterpolation(from, to int, quote string) int {
	for i := from; i+1 < to; i++ {
		if c := p.src[i]; c == '\\' && quote != rawQuote {
			i++
		} else if c == '$' && p.src[i+1] == '{' {
			return i
		}
	}
	return to
}

// parseInterpolation parses the `${...}` at open into n and returns its end.
func (p *parser) parseInterpolation(n *ir.Node, open, to int, quote string) int {
	depth, inString, backslash := 0, false, -1
	for i := open + 1; i < to; i++ {
		switch c := p.src[i]; {
		case c == '\\' && quote == `"`:
			if backslash < 0 {
				backslash = i
			}
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '{':
			depth++
		case c == '}':
			depth--
			if depth > 0 {
				continue
			}
			faultCount := len(p.tree.Faults)
			if !p.parseEmbedded(n, ir.Element, open+2, i, (*parser).parseExpression) {
				p.reclassifyInterpolationFaults(faultCount)
			} else if backslash >= 0 {
				p.reportError(ir.BadInterpolation, span(backslash, backslash+2), "a backslash is not allowed inside the `${}` of a \"...\" string").Since = "0.1.169"
			}
			return i + 1
		}
	}
	p.reportError(ir.BadInterpolation, span(open, open+2), "this `${` is not closed before the string ends, and it cannot contain another \"...\" string")
	p.bailOut()
	return to
}

// reclassifyInterpolationFaults turns the unexpected-token faults from index
// from on into missing-token faults, which is how Glyph reports them inside
// `${}`.
func (p *parser) reclassifyInterpolationFaults(from int) {
	for i := range p.tree.Faults[from:] {
		if fault := &p.tree.Faults[from+i]; fault.Kind == ir.UnexpectedToken {
			fault.Kind = ir.MissingToken
		}
	}
}

// decodeString returns the value of part of a string.
func (p *parser) decodeString(from, to int, quote string) string {
	text := p.src[from:to]
	if quote == rawQuote || !strings.Contains(text, `\`) {
		return normalizeNewlines(text)
	}
	value, invalidOffset := unescape(text)
	if quote == nestedQuote {
		value, _ = unescape(value)
	}
	if invalidOffset >= 0 && quote == `"` {
		_, size := utf8.DecodeRuneInString(text[invalidOffset+1:])
		p.reportError(ir.BadToken, span(from+invalidOffset, from+invalidOffset+1+size), `invalid escape sequence: expected one of \n \t \r \" \\ \$ \u{HEX}`)
	}
	return value
}

// normalizeNewlines replaces CRLF with LF, so that a string's value does not
// depend on the file's line endings.
func normalizeNewlines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// unescape decodes escapes. It also returns the offset of the first that is invalid, or -1.
func unescape(text string) (string, int) {
	const escapes, decoded = `ntr"\$`, "\n\t\r\"\\$"
	var value strings.Builder
	value.Grow(len(text))
	invalidOffset := -1
	for rest := text; ; {
		before, after, found := strings.Cut(rest, `\`)
		value.WriteString(normalizeNewlines(before))
		if !found || after == "" {
			return value.String(), invalidOffset
		}
		rest = after
		if i := strings.IndexByte(escapes, rest[0]); i >= 0 {
			value.WriteByte(decoded[i])
			rest = rest[1:]
		} else if r, size := decodeUnicodeEscape(rest); size > 0 {
			value.WriteRune(r)
			rest = rest[size:]
		} else if invalidOffset < 0 {
			invalidOffset = len(text) - len(rest) - 1
		}
	}
}

// decodeUnicodeEscape decodes `u{HEX}` at the start of text. size is 0 if there
// is no valid escape.
func decodeUnicodeEscape(text string) (r rune, size int) {
	digits, ok := strings.CutPrefix(text, "u{")
	rest := strings.TrimLeft(digits, "0123456789abcdefABCDEF")
	code, err := strconv.ParseInt(digits[:len(digits)-len(rest)], 16, 32)
	if !ok || err != nil || !strings.HasPrefix(rest, "}") || !utf8.ValidRune(rune(code)) {
		return 0, 0
	}
	return rune(code), len(text) - len(rest) + 1
}
