package stdlib

import (
	"math"
	"strings"
	"unicode"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

func (c call) callStringMethod(s js.String) js.Value {
	length := s.Len()
	clamped := func(i, defaultValue int) int { return min(max(c.intArg(i, defaultValue), 0), length) }
	switch c.name {
	case "toString", "valueOf":
		return s
	case "slice":
		return c.Slice(s, c.relativeIndexArg(0, 0, length), c.relativeIndexArg(1, length, length))
	case "substring":
		start, end := clamped(0, 0), clamped(1, length)
		return c.Slice(s, min(start, end), max(start, end))
	case "substr":
		start := c.relativeIndexArg(0, 0, length)
		return c.Slice(s, start, min(start+clamped(1, length), length))
	case "at":
		if i, ok := c.resolveAtIndex(length); ok {
			return c.Slice(s, i, i+1)
		}
		return nil
	case "charAt":
		i := c.intArg(0, 0)
		return c.Slice(s, max(i, 0), min(i+1, length))
	case "charCodeAt":
		if i := c.intArg(0, 0); 0 <= i && i < length {
			return js.Number(c.CodeUnitAt(s, i))
		}
		return js.Number(math.NaN())
	case "codePointAt":
		if point, ok := c.codePointAt(s, js.Number(c.intArg(0, 0))); ok || point != 0 {
			return js.Number(point)
		}
		return nil
	case "includes":
		return js.Bool(c.findSubstring(s, c.stringArg(0), clamped(1, 0)) >= 0)
	case "indexOf":
		return js.Number(c.findSubstring(s, c.stringArg(0), clamped(1, 0)))
	case "lastIndexOf":
		if len(c.args) == 1 {
			c.chargeSearch(s, c.stringArg(0))
			if at := strings.LastIndex(s.Key(), c.stringArg(0).Key()); at >= 0 {
				return js.Number(js.FromUTF8(s.Key()[:at]).Len())
			}
			return js.Number(-1)
		}
	case "startsWith":
		c.ChargeScan(c.stringArg(0).Len())
		return js.Bool(strings.HasPrefix(s.Key()[c.Offset(s, clamped(1, 0)):], c.stringArg(0).Key()))
	case "endsWith":
		c.ChargeScan(c.stringArg(0).Len())
		return js.Bool(strings.HasSuffix(s.Key()[:c.Offset(s, clamped(1, length))], c.stringArg(0).Key()))
	case "trim":
		return c.NewString(strings.TrimFunc(c.chargeDecode(s), js.IsSpace))
	case "trimStart", "trimLeft":
		return c.NewString(strings.TrimLeftFunc(c.chargeDecode(s), js.IsSpace))
	case "trimEnd", "trimRight":
		return c.NewString(strings.TrimRightFunc(c.chargeDecode(s), js.IsSpace))
	case "toLowerCase":
		return c.convertCase(s, unicode.LowerCase)
	case "toUpperCase":
		return c.convertCase(s, unicode.UpperCase)
	case "repeat":
		return c.repeat(s, c.numberArg(0))
	case "padStart":
		return c.Concat(c.buildPadding(length), s)
	case "padEnd":
		return c.Concat(s, c.buildPadding(length))
	case "concat":
		for i := range c.args {
			s = c.Concat(s, c.stringArg(i))
		}
		return s
	case "split":
		if len(c.args) == 1 {
			return c.split(s, c.stringArg(0))
		}
	case "replace", "replaceAll":
		return c.replace(s)
	}
	return c.abortUnsupported()
}

// chargeDecode charges for decoding s and returns its stored form.
func (l *Library) chargeDecode(s js.String) string {
	l.ChargeSteps(len(s.Key()) / 4)
	return s.Key()
}

func (l *Library) chargeSearch(s, needle js.String) {
	l.ChargeSteps((len(s.Key()) + len(needle.Key())) / 4)
}

func (l *Library) findSubstring(s, needle js.String, from int) int {
	rest := s.Key()[l.Offset(s, from):]
	at := strings.Index(rest, needle.Key())
	if at < 0 {
		l.chargeSearch(s, needle)
		return -1
	}
	before := js.FromUTF8(rest[:at])
	l.chargeSearch(before, needle)
	return from + before.Len()
}

func (l *Library) repeat(s js.String, count js.Number) js.String {
	if count.Int() < 0 || math.IsInf(float64(count), 1) {
		l.Throw("RangeError: invalid count %v", count)
	}
	l.ChargeAllocation(int(min(float64(len(s.Key()))*float64(count.Int()), js.MaxBytes+1)))
	return js.FromUTF8(strings.Repeat(s.Key(), count.Int()))
}

func (c call) buildPadding(length int) js.String {
	missing, pad := c.numberArg(0).Int()-length, js.FromUTF8(" ")
	if c.arg(1) != nil {
		pad = c.stringArg(1)
	}
	if missing <= 0 || pad.Len() == 0 {
		return js.String{}
	}
	return c.Slice(c.repeat(pad, js.Number(missing/pad.Len()+1)), 0, missing)
}

func (l *Library) split(s, separator js.String) js.Value {
	parts := l.NewArray(0)
	if separator.Len() == 0 {
		for rest := s; rest.Len() > 0; {
			unit := l.Slice(rest, 0, 1)
			l.Append(parts, l.NewString(unit.Key()))
			rest = rest.TrimPrefix(unit)
		}
		return parts
	}
	l.chargeSearch(s, separator)
	for part := range strings.SplitSeq(s.Key(), separator.Key()) {
		l.Append(parts, l.NewString(part))
	}
	return parts
}

func (c call) replace(s js.String) js.Value {
	old, b, written := c.stringArg(0), c.Builder(), 0
	for at := c.findSubstring(s, old, 0); at >= 0; {
		start := c.Offset(s, at)
		match := []int{start, start + len(old.Key())}
		b.Write(s.Key()[written:start])
		c.expandReplacement(&b, c.stringArg(1), s.Key(), match)
		written = match[1]
		next := at + max(old.Len(), 1)
		if c.name == "replace" || next > s.Len() {
			break
		}
		at = c.findSubstring(s, old, next)
	}
	b.Write(s.Key()[written:])
	return b.String()
}

// expandReplacement writes a replacement with its `$` forms filled in. match has the
// offsets in subject of the whole match, and then those of each group.
func (l *Library) expandReplacement(b *js.Builder, replacement js.String, subject string, match []int) {
	rest, groups := l.chargeDecode(replacement), len(match)/2-1
	for {
		before, after, found := strings.Cut(rest, "$")
		b.Write(before)
		if !found {
			return
		}
		group, digits := parseGroupNumber(after, groups)
		rest = after[min(max(digits, 1), len(after)):]
		switch {
		case digits > 0:
			b.Write(getCapture(subject, match, group))
		case strings.HasPrefix(after, "$"):
			b.Write("$")
		case strings.HasPrefix(after, "&"):
			b.Write(getCapture(subject, match, 0))
		case strings.HasPrefix(after, "`"):
			b.Write(subject[:match[0]])
		case strings.HasPrefix(after, "'"):
			b.Write(subject[match[1]:])
		default:
			b.Write("$")
			rest = after
		}
	}
}

// parseGroupNumber reads two digits if they name a group, and otherwise one.
func parseGroupNumber(text string, groups int) (group, digits int) {
	number := 0
	for i := 0; i < min(len(text), 2) && '0' <= text[i] && text[i] <= '9'; i++ {
		number = 10*number + int(text[i]-'0')
		if 1 <= number && number <= groups {
			group, digits = number, i+1
		}
	}
	return group, digits
}

// getCapture returns the text of a capture group, which is empty if the group
// did not participate.
func getCapture(subject string, match []int, group int) string {
	return subject[max(match[2*group], 0):max(match[2*group+1], 0)]
}

// convertCase converts case one code point at a time, which equals JavaScript's
// full case mapping for nearly all of Latin, Greek and Cyrillic.
func (c call) convertCase(s js.String, to int) js.Value {
	b := c.Builder()
	for r := range s.CodePoints() {
		simple := r < 0x180 || 0x386 <= r && r <= 0x3CE || 0x400 <= r && r < 0x500
		cased := unicode.IsLower(r) || unicode.IsUpper(r) || unicode.IsTitle(r) || unicode.SimpleFold(r) != r
		special := to == unicode.LowerCase && (r == 'İ' || r == 'Σ') || to == unicode.UpperCase && strings.ContainsRune("ŉΐΰ", r)
		switch {
		case r == 'ß' && to == unicode.UpperCase:
			b.Write("SS")
		case special || cased && !simple:
			js.AbortUnsupported("case conversion of " + js.Format(js.FromCodePoint(r)))
		default:
			b.WriteCodePoint(unicode.To(to, r))
		}
	}
	return b.String()
}
