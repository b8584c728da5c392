package js

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// maxFormattedLength bounds the text of a value, which may be huge or cyclic.
const maxFormattedLength = 1000

// Format returns v in Glyph syntax, truncated with an ellipsis if it is long.
func Format(v Value) string {
	var p printer
	p.printValue(v)
	if p.isFull() {
		return strings.ToValidUTF8(p.String()[:maxFormattedLength], "") + "…"
	}
	return p.String()
}

type printer struct{ strings.Builder }

func (p *printer) isFull() bool { return p.Len() > maxFormattedLength }

func (p *printer) printValue(v Value) {
	switch v := v.(type) {
	case nil:
		p.WriteString("void")
	case Null:
		p.WriteString("null")
	case Bool, Number:
		fmt.Fprint(p, v)
	case BigInt:
		p.WriteString(v.String() + "n")
	case Bytes:
		fmt.Fprintf(p, "<bytes %.*x>", maxFormattedLength, string(v))
	case String:
		p.printString(v)
	case *Array:
		p.WriteString("[")
		p.printList(len(v.Items), func(i int) { p.printValue(v.Items[i]) })
		p.WriteString("]")
	case *Object:
		p.printObject(v.fields)
	case *Func:
		p.WriteString("<function>")
	case *Promise:
		p.WriteString("<promise>")
	default:
		p.WriteString("<unknown>")
	}
}

func (p *printer) printList(n int, item func(i int)) {
	for i := 0; i < n && !p.isFull(); i++ {
		if i > 0 {
			p.WriteString(", ")
		}
		item(i)
	}
}

func (p *printer) printObject(fields []Field) {
	tagIndex := slices.IndexFunc(fields, func(f Field) bool {
		tag, ok := f.Value.(String)
		return f.Key == "tag" && ok && isIdentifier(tag.key) && unicode.IsUpper(rune(tag.key[0]))
	})
	if tagIndex < 0 {
		p.printRecord(fields)
		return
	}
	p.WriteString(As[String](fields[tagIndex].Value).key)
	if len(fields) == 1 || p.isFull() {
		return
	}
	p.WriteString("(")
	// A record payload is stored before its tag, and any other after it.
	if tagIndex == 0 && len(fields) == 2 && fields[1].Key == "value" {
		p.printValue(fields[1].Value)
	} else {
		p.printRecord(slices.Concat(fields[:tagIndex], fields[tagIndex+1:]))
	}
	p.WriteString(")")
}

func (p *printer) printRecord(fields []Field) {
	if len(fields) == 0 {
		p.WriteString("{}")
		return
	}
	p.WriteString("{ ")
	p.printList(len(fields), func(i int) {
		p.WriteString(formatKey(fields[i].Key) + ": ")
		p.printValue(fields[i].Value)
	})
	p.WriteString(" }")
}

func formatKey(key string) string {
	if isIdentifier(key) {
		return key
	}
	return Format(String{key: key})
}

func isIdentifier(key string) bool {
	return key != "" && len(key) < maxFormattedLength && !unicode.IsDigit(rune(key[0])) && !strings.ContainsFunc(key, func(r rune) bool {
		return r > unicode.MaxASCII || r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

func (p *printer) printString(s String) {
	var b strings.Builder
	for point := range s.CodePoints() {
		if i := strings.IndexRune("\"\\\n\r\t", point); i >= 0 {
			b.WriteString(`\` + `"\nrt`[i:i+1])
		} else if unicode.IsPrint(point) {
			b.WriteRune(point)
		} else {
			fmt.Fprintf(&b, `\u{%x}`, point)
		}
		if b.Len() > maxFormattedLength {
			break
		}
	}
	p.WriteString(`"` + strings.ReplaceAll(b.String(), "${", `\${`) + `"`)
}
