package stdlib

import (
	"strings"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
	"github.com/surelint/surelint/frontend/glyph/release"
)

// MaxValidationDepth is the deepest nesting of objects and arrays that a runtime
// check accepts, from Glyph 0.1.150 on.
const MaxValidationDepth = 1000

// Library runs library functions on a machine.
type Library struct {
	*js.Machine
	releases release.Range
	patterns map[string]*pattern
}

// New returns the library of releases, with a new [js.Machine].
func New(releases release.Range) *Library {
	return &Library{Machine: &js.Machine{}, releases: releases}
}

// HasChange reports whether the project's release has the change in behavior
// that the release since made. It aborts the run if that is not known, so call
// it only where the change affects the result.
func (l *Library) HasChange(since string) bool {
	if l.releases.AllHave(since) != l.releases.AnyHas(since) {
		js.Abort("its result changed in Glyph %s, and the project has no version", since)
	}
	return l.releases.AllHave(since)
}

// LookupExport returns what the module exports under name. The prelude's module is empty.
func (l *Library) LookupExport(module, name string) js.Value {
	module = strings.TrimPrefix(module, "std/")
	switch {
	case module == "math" && (name == "PI" || name == "E"):
		return mathConstant(name)
	case module == "decimal" && name == "zero":
		return l.parseDecimal("0")
	case module == "bytes" && name == "empty":
		return js.Bytes("")
	case module == "schema" && name == "MAX_DEPTH":
		return js.Number(MaxValidationDepth)
	}
	f := l.NewFunc(func(args []js.Value) js.Value { return call{l, module, name, args}.dispatch() })
	f.BorrowsArgs = module == "array" || module == "math" || module == "option" || module == "record" || module == "string"
	return f
}

// call is one call of a library function or method.
type call struct {
	*Library
	namespace, name string
	args            []js.Value
}

func (c call) dispatch() js.Value {
	switch c.namespace {
	case "":
		return c.callPrelude()
	case "result":
		return c.callResult()
	case "array":
		return c.callArray()
	case "bigint":
		return c.callBigInt()
	case "bytes":
		return c.callBytes()
	case "collections":
		return c.callCollections()
	case "set":
		return c.callSet()
	case "store":
		return c.callStore()
	case "crypto":
		return c.callCrypto()
	case "decimal":
		return c.callDecimal()
	case "encoding":
		return c.callEncoding()
	case "html":
		return c.callHTML()
	case "option":
		return c.callOption()
	case "json":
		return c.callJSON()
	case "math":
		return c.callMath()
	case "nullable":
		return c.callNullable()
	case "path":
		return c.callPath()
	case "random":
		return c.callRandom()
	case "stream":
		return c.callStream()
	case "test":
		return c.callTest()
	case "record":
		return c.callRecord()
	case "regex":
		return c.callRegex()
	case "string":
		return c.callString()
	case "taint":
		return c.callTaint()
	case "task":
		return c.callTask()
	case "time", "Duration":
		return c.callTime()
	case "url":
		return c.callURL()
	case "console", "dns", "dom", "fetch", "fs", "http", "io", "log", "net", "process", "sqlite", "storage", "timers", "tls", "websocket":
		return c.abortSideEffect()
	}
	return c.abortUnsupported()
}

// CallMethod calls a built-in member of receiver.
func (l *Library) CallMethod(receiver js.Value, name string, args []js.Value) js.Value {
	switch receiver := receiver.(type) {
	case js.String:
		return call{l, "String", name, args}.callStringMethod(receiver)
	case *js.Array:
		return call{l, "Array", name, args}.callArrayMethod(receiver)
	case js.Number:
		return call{l, "Number", name, args}.callNumberMethod(receiver)
	case js.BigInt, js.Bool:
		if name == "toString" && len(args) == 0 {
			return l.ToString(receiver)
		}
	default:
		js.RequireKnown(receiver)
	}
	return js.AbortUnsupported("the method " + name)
}

// newHostObject returns an object with the given data fields, whose methods are
// dispatched by methods.
func (l *Library) newHostObject(kind string, methods func(call) js.Value, data ...js.Field) *js.Object {
	l.ChargeAllocation(64)
	o := l.NewObjectWith(data...)
	o.Methods = func(name string, args []js.Value) js.Value { return methods(call{l, kind, name, args}) }
	return o
}

func (c call) qualifiedName() string { return strings.TrimPrefix(c.namespace+"."+c.name, ".") }

func (c call) abortUnsupported() js.Value { return js.AbortUnsupported(c.qualifiedName()) }

func (c call) abortSideEffect() js.Value {
	js.Abort("it calls %s, which has a side effect", c.qualifiedName())
	return nil
}

// redirect returns a call of name, in the same namespace, with args.
func (c call) redirect(name string, args ...js.Value) call {
	return call{c.Library, c.namespace, name, args}
}

// argsFrom returns the arguments from index i on.
func (c call) argsFrom(i int) []js.Value { return c.args[min(i, len(c.args)):] }

func (c call) arg(i int) js.Value {
	if i < len(c.args) {
		return c.args[i]
	}
	return nil
}

func (c call) stringArg(i int) js.String  { return js.As[js.String](c.arg(i)) }
func (c call) numberArg(i int) js.Number  { return js.As[js.Number](c.arg(i)) }
func (c call) arrayArg(i int) *js.Array   { return js.As[*js.Array](c.arg(i)) }
func (c call) objectArg(i int) *js.Object { return js.As[*js.Object](c.arg(i)) }
func (c call) funcArg(i int) *js.Func     { return js.As[*js.Func](c.arg(i)) }

// utf8Arg returns string argument i, encoded as Node encodes it.
func (c call) utf8Arg(i int) string { return c.UTF8(c.stringArg(i)) }

// intArg returns argument i truncated to an int, or defaultValue if it is
// omitted.
func (c call) intArg(i, defaultValue int) int {
	if c.arg(i) == nil {
		return defaultValue
	}
	return c.numberArg(i).Int()
}

// relativeIndexArg returns the optional index argument i, clamped to [0,
// length]. A negative index counts from the end.
func (c call) relativeIndexArg(i, defaultValue, length int) int {
	at := c.intArg(i, defaultValue)
	if at < 0 {
		return max(at+length, 0)
	}
	return min(at, length)
}

// callPredicate calls a predicate.
func (l *Library) callPredicate(predicate *js.Func, args ...js.Value) bool {
	return bool(js.As[js.Bool](l.Call(predicate, args...)))
}

// newStringArray returns an array of UTF-8 strings or keys.
func (l *Library) newStringArray(parts []string) *js.Array {
	a := l.NewArray(len(parts))
	for _, part := range parts {
		a.Items = append(a.Items, l.NewString(part))
	}
	return a
}
