package js

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
)

// maxJSONDepth is the depth limit of Glyph's runtime validation.
const maxJSONDepth = 1000

// ParseJSON implements `JSON.parse(s)`, and reports whether s is valid JSON. It
// uses encoding/json only to validate, because that decoder replaces unpaired
// surrogates.
func (m *Machine) ParseJSON(s String) (Value, bool) {
	m.ChargeSteps(len(s.key))
	if json.Valid([]byte(s.key)) {
		return (&decoder{m, s.key}).decodeValue(0), true
	}
	// json.Valid also rejects valid JSON that is very deeply nested.
	if strings.Count(s.key, "[")+strings.Count(s.key, "{") > 10*maxJSONDepth {
		AbortUnsupported("deeply nested JSON")
	}
	return nil, false
}

// decoder reads text that is known to be valid.
type decoder struct {
	m    *Machine
	rest string
}

// peek skips to the next byte that is no space or separator.
func (d *decoder) peek() byte {
	d.rest = strings.TrimLeft(d.rest, " \t\r\n,:")
	return d.rest[0]
}

func (d *decoder) consume(n int) (taken string) {
	taken, d.rest = d.rest[:n], d.rest[n:]
	return taken
}

func (d *decoder) decodeValue(depth int) Value {
	if depth > maxJSONDepth {
		AbortUnsupported("deeply nested JSON")
	}
	switch d.peek() {
	case '"':
		return d.decodeString()
	case '[':
		a := d.m.NewArray(0)
		d.consume(1)
		for d.peek() != ']' {
			d.m.Append(a, d.decodeValue(depth+1))
		}
		d.consume(1)
		return a
	case '{':
		o := d.m.NewObject(0)
		d.consume(1)
		for d.peek() != '}' {
			key := d.decodeString()
			d.m.Set(o, key.key, d.decodeValue(depth+1))
		}
		d.consume(1)
		return o
	}
	switch word := d.consume(len(d.rest) - len(strings.TrimLeft(d.rest, "0123456789+-.Etruefalsn"))); word {
	case "null":
		return Null{}
	case "true", "false":
		return Bool(word == "true")
	default:
		return d.m.ToNumber(FromUTF8(word))
	}
}

const (
	jsonEscaped = "\"\\\b\f\n\r\t"
	jsonLetters = `"\bfnrt`
)

func (d *decoder) decodeString() String {
	b := d.m.Builder()
	d.consume(1)
	for {
		b.Write(d.consume(strings.IndexAny(d.rest, `"\`)))
		if d.consume(1) == `"` {
			return b.String()
		}
		switch letter := d.consume(1); letter {
		case "u":
			unit, _ := strconv.ParseUint(d.consume(4), 16, 16) // Valid JSON has four digits here.
			b.WriteCodePoint(rune(unit))
		case "/":
			b.Write(letter)
		default:
			b.WriteCodePoint(rune(jsonEscaped[strings.Index(jsonLetters, letter)]))
		}
	}
}

// Stringify is `JSON.stringify(v, null, indent)`.
func (m *Machine) Stringify(v Value, indent int) Value {
	if isOmittedFromJSON(v) {
		return nil
	}
	e := encoder{m.Builder(), strings.Repeat(" ", max(min(indent, 10), 0))}
	e.encodeValue(v, "\n")
	return e.String()
}

func isOmittedFromJSON(v Value) bool { return v == nil || isFunc(v) }

type encoder struct {
	Builder
	indent string
}

// encodeValue writes v. margin is the newline and indentation before its
// closing bracket.
func (e *encoder) encodeValue(v Value, margin string) {
	e.m.Enter()
	switch v := RequireKnown(v).(type) {
	case nil, Null, *Func:
		e.Write("null")
	case Bool:
		e.Write(e.m.ToString(v).key)
	case Number:
		if v.isFinite() {
			e.Write(e.m.ToString(v).key)
		} else {
			e.Write("null")
		}
	case String:
		e.encodeString(v)
	case BigInt:
		e.m.Throw("TypeError: a bigint cannot be written as JSON")
	case *Array:
		e.encodeList("[", "]", margin, len(v.Items), func(i int, margin string) { e.encodeValue(v.Items[i], margin) })
	case *Object:
		e.encodeObject(v, margin)
	default:
		AbortUnsupported("the JSON of that value")
	}
	e.m.Leave()
}

func (e *encoder) encodeObject(o *Object, margin string) {
	var fields []Field
	for _, field := range e.m.orderFields(o) {
		if field.Key == "toJSON" {
			AbortUnsupported("toJSON")
		}
		if !isOmittedFromJSON(field.Value) {
			e.m.ChargeAllocation(fieldSize)
			fields = append(fields, field)
		}
	}
	e.encodeList("{", "}", margin, len(fields), func(i int, margin string) {
		e.encodeString(String{key: fields[i].Key})
		e.Write(":")
		if e.indent != "" {
			e.Write(" ")
		}
		e.encodeValue(fields[i].Value, margin)
	})
}

func (e *encoder) encodeList(opening, closing, margin string, n int, item func(i int, margin string)) {
	if e.indent == "" || n == 0 {
		margin = ""
	}
	inner := margin + e.indent
	e.Write(opening)
	for i := range n {
		if i > 0 {
			e.Write(",")
		}
		e.Write(inner)
		item(i, inner)
	}
	e.Write(margin)
	e.Write(closing)
}

func (e *encoder) encodeString(s String) {
	e.Write(`"`)
	for point := range s.CodePoints() {
		if i := strings.IndexRune(jsonEscaped, point); i >= 0 {
			e.Write(`\` + jsonLetters[i:i+1])
		} else if point < ' ' || utf16.IsSurrogate(point) {
			e.m.ChargeSteps(4)
			e.Write(fmt.Sprintf(`\u%04x`, point))
		} else {
			e.WriteCodePoint(point)
		}
	}
	e.Write(`"`)
}
