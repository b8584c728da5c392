package syntax

import (
	"slices"
	"strings"
	"testing"

	"github.com/surelint/surelint/frontend/glyph/grammar"
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
)

func wrapInFunction(body string) string { return "fn f() {\n  " + body + "\n}\n" }

func TestStatementTrees(t *testing.T) {
	for source, expected := range map[string]string{
		`a + b * c - d`:            `binary:-(binary:+(ident:a binary:*(ident:b ident:c)) ident:d)`,
		`a ?? b ?? c || d`:         `binary:??(ident:a binary:??(ident:b binary:||(ident:c ident:d)))`,
		`a & b == c >>> 1`:         `binary:&(ident:a binary:==(ident:b binary:>>>(ident:c number:1)))`,
		`-a.b!=!c`:                 `binary:!=(unary:-(member:b(ident:a)) unary:!(ident:c))`,
		`a - -1`:                   `binary:-(ident:a unary:-(number:1))`,
		`await f()?`:               `try(await(call(ident:f)))`,
		`e.type?.match`:            `member:match(member:type(ident:e))`,
		`f<Array<T>>(x)`:           `call(ident:f type-name:Array(type-name:T) ident:x)`,
		`a < b && c > (d)`:         `binary:&&(binary:<(ident:a ident:b) binary:>(ident:c paren(ident:d)))`,
		"f()\n    [0]":             `index(call(ident:f) number:0)`,
		`record.get(not, and)`:     `call(member:get(ident:record) ident:not ident:and)`,
		`new a.B(1n)`:              `new(member:B(ident:a) big-int:1n)`,
		`"a\u{e9}\${b}"`:           `string:aé${b}`,
		`"a${b}${c + 1}"`:          `template(string:a ident:b binary:+(ident:c number:1))`,
		`"""\n${f("}")}"""`:        `template(string:\n call(ident:f string:}))`,
		`{ "a b": 1, type: 2 }`:    `object(entry:a b(number:1) entry:type(number:2))`,
		`<p a-b="c">it's {x}</p>`:  `jsx-element:p(jsx-attribute:a-b(string:c) jsx-text:it's  ident:x)`,
		"<p>{\n  // note\n  }</p>": `jsx-element:p`,
		`<ui.box />`:               `jsx-element:ui.box(member:box(ident:ui))`,
		`match a { 1.0 => {}, -0 => { b: 1 }, m.V(is T) => break }`: `match(ident:a arm(constant-pattern:1(number:1.0) block) ` +
			`arm(constant-pattern:0(unary:-(number:0)) object(entry:b(number:1))) arm(variant-pattern:V(ident:m type-pattern(type-name:T)) block(break)))`,
	} {
		program := wrapInFunction(source)
		tree := checkInvariants(t, program)
		if got := formatTree(tree.Root.First.Last.First.First); got != expected || len(tree.Faults) > 0 {
			t.Errorf("%s\n got %s %s\nwant %s", source, got, formatFaults(program, tree), expected)
		}
	}
}

func TestLibrarySignatures(t *testing.T) {
	source := "@mutates\npub fn new<T>(a?: T, ...rest: T) -> T\npub type Handle<T>\npub const PI: number\n" +
		"interface I {\n  @since \"0.1.1\"\n  async fn map<U>(f: fn(x?: U)) -> U\n}\n"
	tree := Parse(source, Library, release.NewRange(""), new(Arena))
	expected := "root(func:new(annotation:mutates type-param:T param:a(type-name:T) param:rest(type-name:T) type-name:T) " +
		"type-decl:Handle(type-param:T) let(binding-pattern:PI type-name:number) type-decl:I(type-record(field-decl:map(" +
		"annotation:since(string:0.1.1) type-func(type-param:U param:f(type-func(param:x(type-name:U))) type-name:U)))))"
	if got := formatTree(tree.Root); got != expected || len(tree.Faults) > 0 {
		t.Errorf("got %s %s", got, formatFaults(source, tree))
	}
	if len(parse(source).Faults) == 0 {
		t.Error("library-only syntax was accepted in Full mode")
	}
}

func TestBodiesAreTheSameWhenSkipped(t *testing.T) {
	for _, source := range readSamples(t) {
		full, declarationsOnly := parse(source), Parse(source, Declarations, release.NewRange(""), new(Arena))
		var expected []ir.Span
		for decl := range full.Root.Children(ir.Decl) {
			if decl.Kind == ir.Func {
				expected = append(expected, decl.Child(ir.Body).Span)
			}
		}
		if !slices.Equal(full.Bodies, expected) || !slices.Equal(declarationsOnly.Bodies, expected) {
			t.Errorf("bodies are %v, and skipped %v; want %v", full.Bodies, declarationsOnly.Bodies, expected)
		}
	}
}

func TestFaults(t *testing.T) {
	for source, expected := range map[string]string{
		wrapInFunction("let a = \"open\n  let b = \"shut\""):                          "2:bad token",
		wrapInFunction(`f("\q", 1__0, 1e, 1.5n)`):                                     "2:bad token, 2:bad token, 2:bad token, 2:bad token",
		wrapInFunction("let é = 1\n  f(é, é)"):                                        "2:bad token",
		wrapInFunction("let where = 1\n  f(where)"):                                   "2:keyword as name",
		wrapInFunction(`"${f("a")}"`):                                                 "2:bad interpolation",
		wrapInFunction(`"${f(\"a\")}"`):                                               "2:bad interpolation@0.1.169",
		wrapInFunction(`"${a /* b */}"`):                                              "2:bad token",
		wrapInFunction(`"${a +}"`):                                                    "2:missing token",
		wrapInFunction("let a = 1 let b = 2"):                                         "2:shared line@0.1.149",
		wrapInFunction("return A { b: 1 }"):                                           "2:shared line@0.1.146",
		wrapInFunction("return a > 0 ? 1 : 2"):                                        "2:shared line",
		wrapInFunction("<p>a &amp; b > c</p>"):                                        "2:bad JSX text@0.1.135, 2:bad JSX text@0.1.135",
		wrapInFunction("<p>http://a</p>"):                                             "2:bad JSX text",
		wrapInFunction("<p>{}</p>"):                                                   "2:unexpected token",
		wrapInFunction("return <a>\n    <b>\n  </a>"):                                 "4:missing token",
		wrapInFunction("if a {\n  } else if b {\n  } else {\n  }"):                    "2:conditional",
		wrapInFunction("if a:\n    b\n  elif c:\n    d\n  else:\n    e"):              "2:conditional",
		wrapInFunction("match a {\n    1..2 => b\n    > 3 => c,\n  }"):                "3:range pattern",
		wrapInFunction("for a in b {\n    f(a)\n  \n  g(,)"):                          "3:missing token, 5:unexpected token",
		wrapInFunction("for a in b\n    f(a)\n  }\n  g(,)"):                           "2:missing token, 5:unexpected token",
		wrapInFunction("f(a\n  g(b]\n  let = 1\n  a = 1\n  match a { A(b, c) => d }"): "2:missing token, 3:missing token, 4:missing token, 5:bare assignment, 6:several payloads",
		"fn f(a int) {\n  g(,)\n}\nfn g( {\n}\ntype T = { a }\n":                      "1:missing token, 2:unexpected token, 4:missing token, 6:missing token",
		"const a = 1 +\nconst b = 2\n":                                                "1:unexpected token",
		"import ../a\n":                                                               "1:relative import",
		"import a { b as c }\n":                                                       "1:missing token",
		"fn f() {\n}\n}\n":                                                            "3:trailing tokens",
		"@example f(1) ==\nfn f() {}\n":                                               "1:unparsable example",
		"@example f(1 == 2\nfn f() {}\n":                                              "1:unparsable example",
		"@doc \"\"\"\n```glyph @run\nlet = 1\n```\n\"\"\"\nfn f() {}\n":               "3:unparsable example",
		"@doc \"\"\"\n```glyph\nlet = ${\n```\n\"\"\"\nfn f() {}\n":                   "",
		"": "",
	} {
		if got := formatFaults(source, checkInvariants(t, source)); got != expected {
			t.Errorf("%s\n got %s\nwant %s", source, got, expected)
		}
	}
}

func TestNestingStopsAtTheLimit(t *testing.T) {
	for _, form := range []struct{ before, open, inner, close string }{
		{"const a = ", "[", "1", "]"},
		{"const a = ", "-(", "1", ")"},
		{"const a = ", "!", "1", ""},
		{"const a = ", "f(", "1", ")"},
		{"const a = ", "await ", "1", ""},
		{"const a = ", "<b>", "c", "</b>"},
		{"const a = ", "fn() { ", "1", " }"},
		{"type A = ", "Array<", "B", ">"},
		{"type A = ", "{ b: ", "B", "}"},
		{"fn f() ", "{ loop ", "{}", "}"},
	} {
		nest := func(depth int) string {
			if strings.HasPrefix(form.inner, "{") {
				depth--
			}
			return form.before + strings.Repeat(form.open, depth) + form.inner + strings.Repeat(form.close, depth)
		}
		for depth, expected := range map[int]string{grammar.MaxNesting: "", grammar.MaxNesting + 1: "1:too deep", 5000: "1:too deep"} {
			if source := nest(depth); formatFaults(source, parse(source)) != expected {
				t.Errorf("%q %d deep: %s", form.open, depth, formatFaults(source, parse(source)))
			}
		}
	}
}

func TestChainLengthLimit(t *testing.T) {
	for _, link := range []string{" + a", " ?? a", ".a", "()", "[0]", "?\n"} {
		if tree := parse(wrapInFunction("a" + strings.Repeat(link, maxChainLength))); tree.LimitError != nil || len(tree.Faults) > 0 {
			t.Errorf("%q: a chain at the limit is rejected", link)
		}
		if parse(wrapInFunction("a"+strings.Repeat(link, maxChainLength+1))).LimitError == nil {
			t.Errorf("%q: a chain past the limit is not rejected", link)
		}
	}
	half := strings.Repeat(" + a", maxChainLength/2+1)
	if parse(wrapInFunction("(a"+half+")"+half)).LimitError == nil {
		t.Error("a chain nested in another is not rejected")
	}
	if parse(wrapInFunction("["+strings.Repeat("a.b + c, ", 2*maxChainLength)+"]")).LimitError != nil {
		t.Error("short chains side by side are rejected")
	}
}

func TestValidCodeAllocationCount(t *testing.T) {
	source := wrapInFunction(strings.Repeat("let a = f(b.c, \"d ${e}\", [1, 2]) + match g { H(i) => i, else => 0 }\n  ", 1000))
	var arena Arena
	if allocations := testing.AllocsPerRun(3, func() { Parse(source, Full, release.NewRange(""), &arena); arena.Reset() }); allocations > 10 {
		t.Errorf("%v allocations", allocations)
	}
}
