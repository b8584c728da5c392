package js

import (
	"iter"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// String is a sequence of UTF-16 code units, each encoded separately as UTF-8
// (like CESU-8). Byte order and byte search therefore agree with those of code
// units, unpaired surrogates are representable, and nearly all source text
// needs no conversion.
type String struct {
	key   string
	units int
}

// FromUTF8 converts text without charging for it. Use it for source text and
// for results that have been charged already.
func FromUTF8(text string) String {
	units := 0
	for i := range len(text) {
		if text[i] >= 0xF0 {
			return encodeSurrogatePairs(text)
		}
		if utf8.RuneStart(text[i]) {
			units++
		}
	}
	return String{text, units}
}

func encodeSurrogatePairs(text string) String {
	var b []byte
	units := utf16.Encode([]rune(text))
	for _, unit := range units {
		b = appendUnit(b, rune(unit))
	}
	return String{string(b), len(units)}
}

func appendUnit(b []byte, unit rune) []byte {
	if utf16.IsSurrogate(unit) {
		return append(b, 0xE0|byte(unit>>12), 0x80|byte(unit>>6)&0x3F, 0x80|byte(unit)&0x3F)
	}
	return utf8.AppendRune(b, unit)
}

func decodeFirstUnit(key string) (unit rune, size int) {
	if len(key) >= 3 && key[0] == 0xED {
		return 0xD000 | rune(key[1]&0x3F)<<6 | rune(key[2]&0x3F), 3
	}
	return utf8.DecodeRuneInString(key)
}

// NewString charges for and converts UTF-8, or a substring of a [String.Key].
func (m *Machine) NewString(key string) String {
	m.ChargeAllocation(len(key) + 2*wordSize)
	return FromUTF8(key)
}

// Key is the stored form. It is UTF-8 unless s has surrogates.
func (s String) Key() string { return s.key }

// Len is the number of code units.
func (s String) Len() int { return s.units }

// CodePoints yields the code points, and each unpaired surrogate as itself.
func (s String) CodePoints() iter.Seq[rune] {
	return func(yield func(rune) bool) {
		for rest := s.key; rest != ""; {
			point, size := decodeFirstUnit(rest)
			rest = rest[size:]
			if utf16.IsSurrogate(point) {
				low, size := decodeFirstUnit(rest)
				if pair := utf16.DecodeRune(point, low); pair != utf8.RuneError {
					point, rest = pair, rest[size:]
				}
			}
			if !yield(point) {
				return
			}
		}
	}
}

// FromCodePoint is the string of one code point or surrogate.
func FromCodePoint(point rune) String { return FromUTF8(string(appendUnit(nil, point))) }

// UTF8 encodes s as Node does, with U+FFFD for an unpaired surrogate.
func (m *Machine) UTF8(s String) string {
	m.ChargeScan(len(s.key))
	if utf8.ValidString(s.key) {
		return s.key
	}
	m.ChargeAllocation(4 * len(s.key))
	var b strings.Builder
	for point := range s.CodePoints() {
		b.WriteRune(point)
	}
	return b.String()
}

// Offset is where the unit at index starts in the key.
func (m *Machine) Offset(s String, index int) int {
	if s.units == len(s.key) {
		return index
	}
	m.ChargeSteps(index / 4)
	for offset := range len(s.key) {
		if utf8.RuneStart(s.key[offset]) {
			index--
			if index < 0 {
				return offset
			}
		}
	}
	return len(s.key)
}

// Slice is the units from start up to end, which are in range.
func (m *Machine) Slice(s String, start, end int) String {
	if start >= end {
		return String{}
	}
	return String{s.key[m.Offset(s, start):m.Offset(s, end)], end - start}
}

// CodeUnitAt is the code unit at an index in range.
func (m *Machine) CodeUnitAt(s String, index int) rune {
	unit, _ := decodeFirstUnit(s.key[m.Offset(s, index):])
	return unit
}

// Concat joins two strings.
func (m *Machine) Concat(a, b String) String {
	m.ChargeAllocation(len(a.key) + len(b.key) + 2*wordSize)
	return String{a.key + b.key, a.units + b.units}
}

// Builder makes a string from parts.
type Builder struct {
	m    *Machine
	text []byte
}

// Builder returns an empty builder.
func (m *Machine) Builder() Builder { return Builder{m: m} }

// Write appends UTF-8 or a [String.Key].
func (b *Builder) Write(key string) {
	b.m.ChargeAllocation(2 * len(key))
	b.text = append(b.text, key...)
}

// WriteCodePoint appends a code point or a surrogate.
func (b *Builder) WriteCodePoint(point rune) {
	b.m.ChargeAllocation(4)
	if high, low := utf16.EncodeRune(point); high != utf8.RuneError {
		b.text, point = appendUnit(b.text, high), low
	}
	b.text = appendUnit(b.text, point)
}

// String returns what was written.
func (b *Builder) String() String { return b.m.NewString(string(b.text)) }

// IsSpace reports whether JavaScript trims the character.
func IsSpace(r rune) bool {
	switch r {
	case '\t', '\n', '\v', '\f', '\r', ' ', 0xA0, 0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000, 0xFEFF:
		return true
	}
	return 0x2000 <= r && r <= 0x200A
}

// ToString is `String(v)`.
func (m *Machine) ToString(v Value) String {
	switch v := RequireKnown(v).(type) {
	case String:
		return v
	case Number:
		m.ChargeSteps(4)
		return m.NewString(v.String())
	case BigInt:
		m.ChargeBigInt(v.BitLen())
		return m.NewString(v.String())
	case Bool:
		if v {
			return FromUTF8("true")
		}
		return FromUTF8("false")
	case nil:
		return FromUTF8("undefined")
	case Null:
		return FromUTF8("null")
	case *Array:
		return m.Join(v, FromUTF8(","))
	case *Object:
		if _, own := m.Lookup(v, "toString"); !own {
			return FromUTF8("[object Object]")
		}
	default:
	}
	return AbortUnsupported("the text of that value").(String)
}

// Join is `a.join(separator)`.
func (m *Machine) Join(a *Array, separator String) String {
	m.Enter()
	b := m.Builder()
	for i, item := range a.Items {
		m.ChargeSteps(1)
		if i > 0 {
			b.Write(separator.key)
		}
		if !IsNullish(item) {
			b.Write(m.ToString(item).key)
		}
	}
	m.Leave()
	return b.String()
}

// TrimPrefix returns s without prefix, which s must start with.
func (s String) TrimPrefix(prefix String) String {
	return String{s.key[len(prefix.key):], s.units - prefix.units}
}
