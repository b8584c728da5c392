package grammar

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// ValidateRegex returns the first syntax error of a JavaScript regular
// expression without the `u` flag. It follows Annex B of ECMA-262 as of Node.js
// 22, which has neither modifier groups nor duplicate group names.
func ValidateRegex(pattern string) error {
	p := regexParser{text: utf16.Encode([]rune(pattern)), groupNames: map[string]bool{}}
	// groups are the open groups, innermost last.
	var groups []regexGroup
	isRepeatable := false
	for p.offset < len(p.text) && p.err == nil {
		start := p.offset
		if p.parseQuantifier() {
			if !isRepeatable {
				p.fail(start, "nothing to repeat")
			}
			isRepeatable = false
			continue
		}
		isRepeatable = true
		switch p.next() {
		case '|', '^', '$':
			isRepeatable = false
		case '(':
			groups, isRepeatable = append(groups, p.parseGroupStart(start)), false
		case ')':
			if len(groups) == 0 {
				p.fail(start, "unmatched `)`")
				break
			}
			groups, isRepeatable = groups[:len(groups)-1], !groups[len(groups)-1].isLookbehind
		case '[':
			p.parseClass(start)
		case '\\':
			isRepeatable = p.peek() != 'b' && p.peek() != 'B'
			p.parseEscape(false)
		}
	}
	if len(groups) > 0 {
		p.fail(groups[len(groups)-1].start, "unterminated group")
	}
	p.checkReferences()
	return p.err
}

type regexGroup struct {
	start        int
	isLookbehind bool
}

// regexParser reads UTF-16 code units, as JavaScript does.
type regexParser struct {
	text       []uint16
	offset     int
	err        error
	groupNames map[string]bool
	references []regexReference
}

// regexReference is a `\k`, which is a backreference only if the pattern has a named group.
type regexReference struct {
	start   int
	inClass bool
}

// endOfPattern is what peek returns after the last code unit.
const endOfPattern = -1

func (p *regexParser) fail(offset int, problem string) {
	if p.err == nil {
		p.err = fmt.Errorf("%s at position %d", problem, offset)
	}
}

func (p *regexParser) peek() rune {
	if p.offset >= len(p.text) {
		return endOfPattern
	}
	return rune(p.text[p.offset])
}

func (p *regexParser) next() rune {
	unit := p.peek()
	p.offset++
	return unit
}

// accept consumes the next code unit if it is one of the ASCII characters in set.
func (p *regexParser) accept(set string) bool {
	if p.peek() == endOfPattern || !strings.ContainsRune(set, p.peek()) {
		return false
	}
	p.offset++
	return true
}

// parseDigits consumes up to maxCount digits in base. Its value saturates.
func (p *regexParser) parseDigits(base, maxCount int) (value, count int) {
	for ; count < maxCount; count++ {
		digit, err := strconv.ParseUint(string(p.peek()), base, 8)
		if err != nil {
			break
		}
		value = int(min(int64(value)*int64(base)+int64(digit), math.MaxInt32))
		p.offset++
	}
	return value, count
}

// parseQuantifier consumes a quantifier, if there is one. Any other `{` is a literal.
func (p *regexParser) parseQuantifier() bool {
	start := p.offset
	if !p.accept("*+?") {
		if !p.accept("{") {
			return false
		}
		minimum, minimumDigits := p.parseDigits(10, len(p.text))
		maximum, maximumDigits := 0, 0
		if p.accept(",") {
			maximum, maximumDigits = p.parseDigits(10, len(p.text))
		}
		if minimumDigits == 0 || !p.accept("}") {
			p.offset = start
			return false
		}
		if maximumDigits > 0 && maximum < minimum {
			p.fail(start, "repetition counts out of order")
		}
	}
	p.accept("?")
	return true
}

func (p *regexParser) parseGroupStart(start int) regexGroup {
	switch {
	case !p.accept("?"), p.accept(":=!"):
	case !p.accept("<"):
		p.fail(start, "invalid group")
	case p.accept("=!"):
		return regexGroup{start: start, isLookbehind: true}
	default:
		name := p.parseGroupName()
		if name == "" {
			p.fail(start, "invalid group name")
		} else if p.groupNames[name] {
			p.fail(start, "duplicate group name")
		}
		p.groupNames[name] = true
	}
	return regexGroup{start: start}
}

// parseGroupName consumes a name and its `>`. It returns "" if they are invalid.
func (p *regexParser) parseGroupName() string {
	start := p.offset
	for !p.accept(">") {
		// Escapes and characters outside ASCII are assumed to be valid.
		unit := p.next()
		isDigit := '0' <= unit && unit <= '9' && p.offset > start+1
		isEscape := unit == '\\' && p.peek() == 'u' || (unit == '{' || unit == '}') && slices.Contains(p.text[start:p.offset], '\\')
		if !isDigit && !isEscape && unit != '$' && unit != '_' && !unicode.IsLetter(unit) && unit <= unicode.MaxASCII {
			return ""
		}
	}
	return string(utf16.Decode(p.text[start : p.offset-1]))
}

func (p *regexParser) parseClass(start int) {
	p.accept("^")
	for !p.accept("]") {
		if p.peek() == endOfPattern {
			p.fail(start, "unterminated character class")
			return
		}
		rangeStart := p.offset
		low := p.parseClassAtom()
		if !p.accept("-") || p.peek() == ']' || p.peek() == endOfPattern {
			continue
		}
		if high := p.parseClassAtom(); high != classEscape && high < low {
			p.fail(rangeStart, "character range out of order")
		}
	}
}

// classEscape is the value of an escape such as `\d`, next to which `-` is a literal.
const classEscape = -2

func (p *regexParser) parseClassAtom() rune {
	if p.accept(`\`) {
		return p.parseEscape(true)
	}
	return p.next()
}

// parseEscape consumes what follows a backslash, and returns the code unit that it denotes in a class.
func (p *regexParser) parseEscape(inClass bool) rune {
	start := p.offset - 1
	unit := p.next()
	switch unit {
	case endOfPattern:
		p.fail(start, "`\\` ends the pattern")
	case 'd', 'D', 's', 'S', 'w', 'W':
		return classEscape
	case 'b', 't', 'n', 'v', 'f', 'r':
		return '\b' + rune(strings.IndexRune("btnvfr", unit))
	case 'k':
		p.references = append(p.references, regexReference{start, inClass})
	case 'c':
		letter := p.peek()
		if 'a' <= letter|0x20 && letter|0x20 <= 'z' || inClass && ('0' <= letter && letter <= '9' || letter == '_') {
			return p.next() % 32
		}
		p.offset--
		return '\\'
	case 'x', 'u':
		digitCount := 2
		if unit == 'u' {
			digitCount = 4
		}
		if value, count := p.parseDigits(16, digitCount); count == digitCount {
			return rune(value)
		}
		p.offset = start + 2
	case '0', '1', '2', '3', '4', '5', '6', '7':
		// An octal escape is at most 0377.
		p.offset--
		value, _ := p.parseDigits(8, 3-int(unit-'0')/4)
		return rune(value)
	}
	return unit
}

func (p *regexParser) checkReferences() {
	if len(p.groupNames) == 0 {
		return
	}
	for _, reference := range p.references {
		p.offset = reference.start + len(`\k`)
		if reference.inClass || !p.accept("<") || !p.groupNames[p.parseGroupName()] {
			p.fail(reference.start, "`\\k` names no group")
		}
	}
}
