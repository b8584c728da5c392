package stdlib

import (
	"cmp"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

func (c call) callURL() js.Value {
	switch c.name {
	case "parse":
		if parsed, ok := c.resolveURL(c.chargeDecode(c.stringArg(0)), ""); ok {
			return c.Ok(parsed)
		}
		return c.Err(c.Concat(js.FromUTF8("not a URL: "), c.jsonQuotedArg(0)))
	case "join":
		if joined, ok := c.resolveURL(c.chargeDecode(c.stringArg(0)), c.chargeDecode(c.stringArg(1))); ok {
			return c.Ok(joined)
		}
		return c.Err(c.Join(c.NewArrayWith(js.FromUTF8("cannot resolve"), c.jsonQuotedArg(1), js.FromUTF8("against"), c.jsonQuotedArg(0)), js.FromUTF8(" ")))
	case "format":
		return c.formatURL(c.objectArg(0))
	case "encode_component":
		return c.encodeComponent(c.stringArg(0))
	case "decode_component":
		if text, ok := c.decodeComponent(c.stringArg(0).Key()); ok {
			return c.Ok(text)
		}
		return c.Err(c.Concat(js.FromUTF8("malformed percent-encoding in "), c.jsonQuotedArg(0)))
	case "to_query":
		return c.Join(c.mapElements(c.arrayArg(0), func(param js.Value, _ int) js.Value {
			encodeField := func(name string) js.Value {
				return c.encodeComponent(js.As[js.String](c.Get(js.As[*js.Object](param), name)))
			}
			return c.Join(c.NewArrayWith(encodeField("key"), encodeField("value")), js.FromUTF8("="))
		}), js.FromUTF8("&"))
	case "query_params", "query_param":
		return c.parseQuery()
	}
	return c.abortUnsupported()
}

func (c call) parseQuery() js.Value {
	params := c.NewArray(0)
	for pair := range strings.FieldsFuncSeq(c.chargeDecode(c.stringArg(0)), func(r rune) bool { return r == '&' }) {
		key, value, _ := strings.Cut(pair, "=")
		if c.name == "query_param" && c.decodeForm(key) == c.stringArg(1) {
			return c.newOption(c.decodeForm(value), true)
		}
		c.Append(params, c.NewObjectWith(js.Field{Key: "key", Value: c.decodeForm(key)}, js.Field{Key: "value", Value: c.decodeForm(value)}))
	}
	if c.name == "query_param" {
		return c.newOption(nil, false)
	}
	return params
}

func (l *Library) decodeForm(key string) js.String {
	if text, ok := l.decodeComponent(strings.ReplaceAll(key, "+", " ")); ok {
		return text
	}
	return l.NewString(key)
}

func (l *Library) decodeComponent(key string) (js.String, bool) {
	text, err := url.PathUnescape(l.requireWellFormed(l.NewString(key)))
	return l.NewString(text), err == nil && utf8.ValidString(text)
}

func (l *Library) encodeComponent(s js.String) js.Value {
	l.ChargeSteps(100 + s.Len())
	unescaper := strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*")
	return l.NewString(unescaper.Replace(url.QueryEscape(l.requireWellFormed(s))))
}

// requireWellFormed returns s as UTF-8, or aborts if s has an unpaired
// surrogate.
func (l *Library) requireWellFormed(s js.String) string {
	text := l.UTF8(s)
	if js.FromUTF8(text) != s {
		js.AbortUnsupported("the encoding of an unpaired surrogate")
	}
	return text
}

// Glyph parses URLs by the WHATWG standard, and Go by RFC 3986. These patterns
// accept only URLs on which the two agree: http or https, a lowercase ASCII
// host, no character that needs escaping, and no empty path segment.
const (
	plainOrigin = `//(?:[a-z0-9]+(?:-[a-z0-9]+)*\.)*[a-z][a-z0-9]*(?:-[a-z0-9]+)*(?::[1-9][0-9]{0,3})?`
	plainPath   = `(?:/[\w.~:-]+)*/?`
	plainRest   = `(?:\?[\w.~=&/+-]+)?(?:#[\w.~/-]+)?$`
)

var (
	plainBase = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^https?:` + plainOrigin + plainPath + plainRest)
	})
	plainReference = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:(?:https?:)?` + plainOrigin + `|[\w.~-]*|:[\w.~:-]*)` + plainPath + plainRest)
	})
)

// resolveURL resolves a reference against a base, or with none parses the base.
func (c call) resolveURL(base, reference string) (js.Value, bool) {
	c.ChargeSteps(200)
	if !strings.Contains(base, ":") {
		return nil, false
	}
	if strings.HasPrefix(reference, ":") && plainReference().MatchString(reference) {
		reference = "./" + reference // Go would look for a scheme before the colon
	}
	from, baseErr := url.Parse(base)
	to, referenceErr := url.Parse(reference)
	if baseErr != nil || referenceErr != nil || !plainBase().MatchString(base) || !plainReference().MatchString(reference) ||
		c.name == "join" && reference == "" {
		js.AbortUnsupported(c.qualifiedName() + " beyond plain http and https addresses")
	}
	// The dot segments of the base are removed first.
	u := from.ResolveReference(&url.URL{}).ResolveReference(to)
	port, err := strconv.Atoi(u.Port())
	isDefaultPort := u.Scheme == "http" && port == 80 || u.Scheme == "https" && port == 443
	return c.NewObjectWith(
		js.Field{Key: "scheme", Value: c.NewString(u.Scheme)},
		js.Field{Key: "host", Value: c.NewString(u.Hostname())},
		js.Field{Key: "port", Value: c.newOption(js.Number(port), err == nil && !isDefaultPort)},
		js.Field{Key: "path", Value: c.NewString(cmp.Or(u.Path, "/"))},
		js.Field{Key: "query", Value: c.NewString(u.RawQuery)},
		js.Field{Key: "fragment", Value: c.newOption(c.NewString(u.Fragment), u.Fragment != "")},
	), true
}

func (c call) formatURL(u *js.Object) js.Value {
	text := func(field string) js.String { return js.As[js.String](c.Get(u, field)) }
	optional := func(prefix, field string) js.Value {
		if value := c.Get(js.As[*js.Object](c.Get(u, field)), "value"); value != nil {
			return c.Concat(js.FromUTF8(prefix), c.ToString(value))
		}
		return js.String{}
	}
	query := text("query")
	if query.Len() > 0 {
		query = c.Concat(js.FromUTF8("?"), query)
	}
	parts := c.NewArrayWith(text("scheme"), js.FromUTF8("://"), text("host"), optional(":", "port"), text("path"), query, optional("#", "fragment"))
	return c.Join(parts, js.String{})
}
