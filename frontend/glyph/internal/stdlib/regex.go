package stdlib

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

// pattern is a JavaScript regular expression that has the same meaning in Go.
type pattern struct {
	*regexp.Regexp
	// programSize is the maximum cost of matching one input character.
	programSize int
	// matchesEmpty is set if a match can be empty. The two engines resume differently after one.
	matchesEmpty bool
	// hasRepeatedCapture is set if a capture group is inside a repetition.
	// JavaScript resets the capture on each iteration, and Go does not.
	hasRepeatedCapture bool
}

func (c call) callRegex() js.Value {
	switch {
	case c.name == "escape":
		return c.escapePattern(c.stringArg(0))
	case c.name == "from_trusted":
		// A pattern that cannot be translated, as an invalid one cannot, aborts the run.
		source := js.As[js.String](c.Payload(c.arg(0)))
		c.compilePattern(source)
		return c.Ok(c.newHostObject("Regex", func(call) js.Value { return source }))
	case strings.HasSuffix(c.name, "_with") && c.objectArg(0).Methods != nil:
		args := append([]js.Value{c.objectArg(0).Methods("source", nil)}, c.argsFrom(1)...)
		return c.redirect(strings.TrimSuffix(c.name, "_with"), args...).callRegex()
	}
	p, subject := c.compilePattern(c.stringArg(0)), c.stringArg(1).Key()
	if !utf8.ValidString(subject) {
		js.AbortUnsupported("a regular expression over surrogate pairs")
	}
	c.ChargeSteps(int(min(float64(p.programSize)*float64(len(subject)+1)*2, 1<<30)))
	switch c.name {
	case "matches":
		return js.Bool(p.MatchString(subject))
	case "find_first":
		return c.NewString(p.FindString(subject))
	}
	if p.hasRepeatedCapture && c.name != "find_all" || p.matchesEmpty && c.name != "captures" {
		js.AbortUnsupported(c.qualifiedName() + " with that pattern")
	}
	if c.name == "captures" {
		return c.newStringArray(listCaptures(subject, p.FindStringSubmatchIndex(subject)))
	}
	// Each match may read the rest of the input.
	c.ChargeSteps(int(min(float64(p.programSize)*float64(len(subject))*float64(len(subject))/32, 1<<30)))
	return c.processMatches(subject, p.FindAllStringSubmatchIndex(subject, -1))
}

func (c call) processMatches(subject string, matches [][]int) js.Value {
	out, b, end := c.NewArray(len(matches)), c.Builder(), 0
	for _, match := range matches {
		switch c.name {
		case "find_all":
			c.Append(out, c.NewString(getCapture(subject, match, 0)))
		case "captures_all":
			c.Append(out, c.newStringArray(listCaptures(subject, match)))
		case "replace_all", "replace_all_template":
			b.Write(subject[end:match[0]])
			if replacement := c.stringArg(2); c.name == "replace_all" && (!strings.Contains(replacement.Key(), "$") || c.HasChange("0.1.300")) {
				b.Write(replacement.Key())
			} else {
				c.expandReplacement(&b, replacement, subject, match)
			}
		case "split":
			if slices.Contains(match, -1) {
				js.AbortUnsupported("regex.split with a group that does not participate in the match")
			}
			c.Append(out, c.NewString(subject[end:match[0]]))
			c.Append(out, c.newStringArray(listCaptures(subject, match)).Items...)
		}
		end = match[1]
	}
	switch c.name {
	case "find_all", "captures_all":
		return out
	case "replace_all", "replace_all_template":
		b.Write(subject[end:])
		return b.String()
	case "split":
		c.Append(out, c.NewString(subject[end:]))
		return out
	}
	return c.abortUnsupported()
}

// escapePattern returns a pattern that matches exactly text.
func (l *Library) escapePattern(text js.String) js.String {
	l.ChargeAllocation(2 * len(text.Key()))
	var escaped []byte
	for _, b := range []byte(text.Key()) {
		if strings.IndexByte(`$()*+-./?[\]^{|}`, b) >= 0 {
			escaped = append(escaped, '\\')
		}
		escaped = append(escaped, b)
	}
	return l.NewString(string(escaped))
}

func listCaptures(subject string, match []int) (texts []string) {
	for group := 1; group < len(match)/2; group++ {
		texts = append(texts, getCapture(subject, match, group))
	}
	return texts
}

func (l *Library) compilePattern(source js.String) *pattern {
	if p := l.patterns[l.chargeDecode(source)]; p != nil {
		return p
	}
	l.ChargeAllocation(512 * (source.Len() + 8))
	translated, ok := translatePattern(source.Key())
	tree, err := syntax.Parse(translated, syntax.Perl)
	if !ok || err != nil {
		js.AbortUnsupported("the regular expression " + js.Format(source))
	}
	p := &pattern{}
	p.programSize, p.matchesEmpty = p.analyze(tree)
	l.ChargeAllocation(256 * p.programSize)
	p.Regexp = regexp.MustCompile(translated)
	if l.patterns == nil {
		l.patterns = map[string]*pattern{}
	}
	l.patterns[source.Key()] = p
	return p
}

// analyze returns the program size of tree, and whether it can match the empty
// string.
func (p *pattern) analyze(tree *syntax.Regexp) (size int, empty bool) {
	size, empty = 1+len(tree.Rune)/2, tree.Op != syntax.OpAlternate
	for _, sub := range tree.Sub {
		subSize, subEmpty := p.analyze(sub)
		size += subSize
		if tree.Op == syntax.OpAlternate {
			empty = empty || subEmpty
		} else {
			empty = empty && subEmpty
		}
	}
	switch tree.Op {
	case syntax.OpLiteral, syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return size, false
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		if empty {
			js.AbortUnsupported("a regular expression that repeats an empty match")
		}
		body := tree.Sub[0]
		if body.Op == syntax.OpCapture {
			body = body.Sub[0]
		}
		p.hasRepeatedCapture = p.hasRepeatedCapture || tree.Op != syntax.OpQuest && body.MaxCap() > 0
		return size * max(tree.Min+1, tree.Max), tree.Op != syntax.OpPlus && tree.Min == 0
	default:
		return size, empty
	}
}

// spaces is `\s` and notSpaces is `\S`, as the inside of a class.
const (
	spaces    = `\t-\r \x{a0}\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}`
	notSpaces = `\x00-\x08\x0e-\x1f!-\x{9f}\x{a1}-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}\x{202a}-\x{202e}` +
		`\x{2030}-\x{205e}\x{2060}-\x{2fff}\x{3001}-\x{fefe}\x{ff00}-\x{ffff}`
)

// translatePattern converts a JavaScript pattern to Go syntax. It returns false
// for syntax that may differ in meaning: lookaround, named groups,
// backreferences and most letter escapes.
func translatePattern(source string) (string, bool) {
	var b strings.Builder
	inClass := false
	for i := 0; i < len(source); i++ {
		rest, text := source[i:], source[i:i+1]
		switch {
		case text == `\`:
			var size int
			text, size = translateEscape(rest, inClass, i > 0 && source[i-1] == '-')
			if size == 0 {
				return "", false
			}
			i += size - 1
		case inClass:
			inClass = text != "]"
			if text == "[" {
				text = `\[`
			}
		case strings.HasPrefix(rest, "[]"), strings.HasPrefix(rest, "[^]"),
			strings.HasPrefix(rest, "(?") && !strings.HasPrefix(rest, "(?:"),
			strings.HasPrefix(rest, "{0") && len(rest) > 2 && isAllDigits(rest[2:3]),
			strings.HasPrefix(rest, ",0") && len(rest) > 2 && isAllDigits(rest[2:3]):
			return "", false
		case text == "[":
			inClass = true
		case text == ".":
			text = `[^\n\r\x{2028}\x{2029}]`
		}
		b.WriteString(text)
	}
	return b.String(), true
}

// translateEscape returns the escape at the start of source and its size, or 0.
func translateEscape(source string, inClass, afterDash bool) (text string, size int) {
	if len(source) < 2 {
		return "", 0
	}
	switch letter := source[1]; {
	case letter == 's' || letter == 'S':
		class := spaces
		if letter == 'S' {
			class = notSpaces
		}
		if !inClass {
			return "[" + class + "]", 2
		}
		// Next to a dash, the first or last character of the expanded class could
		// form a range.
		if afterDash || strings.HasPrefix(source[2:], "-") && !strings.HasPrefix(source[2:], "-]") {
			return "", 0
		}
		return class, 2
	case letter == 'u' || letter == 'x':
		size = 4
		if letter == 'u' {
			size = 6
		}
		if len(source) >= size {
			if unit, err := strconv.ParseUint(source[2:size], 16, 16); err == nil && utf8.ValidRune(rune(unit)) {
				return `\x{` + source[2:size] + `}`, size
			}
		}
	case strings.IndexByte("dDwW", letter) >= 0:
		if !inClass || !strings.HasPrefix(source[2:], "-") || strings.HasPrefix(source[2:], "-]") {
			return source[:2], 2
		}
	case strings.IndexByte(`bBfnrtv!"#$%&'()*+,-./:;<=>?@[\]^_{|}~ `, letter) >= 0:
		return source[:2], 2
	}
	return "", 0
}
