package driver_test

import (
	"fmt"
	"go/format"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// generator writes small correct projects and then mutates them.
type generator struct{ *rand.Rand }

func newGenerator(seed int) generator { return generator{rand.New(rand.NewPCG(uint64(seed), 0))} }

func pick[T any](g generator, items ...T) T { return items[g.IntN(len(items))] }

// pickWords includes pairs one edit apart, which must not be rewritten into each other.
func (g generator) pickWords(n int) []string {
	words := strings.Fields("weight height label labels total title pending sending paid shipped skipped " +
		"encode decode addr1 addr2 cat bat cancelled volume column retries")
	g.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	return words[:n]
}

func capitalize(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// generateProgram returns a project of three units, each importing the one before.
func (g generator) generateProgram(language string) map[string]string {
	fields, variants := g.pickWords(2+g.IntN(4)), g.pickWords(2+g.IntN(4))
	if language == "go" {
		return g.generateGoProgram(fields, variants)
	}
	return g.generateGlyphProgram(fields, variants)
}

func (g generator) generateGlyphProgram(fields, variants []string) map[string]string {
	var declared, literal, union, arms, names string
	qualifier := pick(g, "", "model.")
	for i, field := range fields {
		declared += fmt.Sprintf("  %s: %s,\n", field, []string{"number", "string"}[i%2])
		literal += fmt.Sprintf("%s: %s, ", field, []string{"1", `"é"`}[i%2])
	}
	for i, variant := range variants {
		payload, pattern, body := "", "", fmt.Sprint(i)
		if g.IntN(2) == 0 {
			payload, pattern, body = "(Item)", "(held)", "held."+fields[0]
		}
		union, names = union+"  | "+capitalize(variant)+payload+"\n", names+", "+capitalize(variant)
		arms += fmt.Sprintf("    %s%s%s => %s,\n", qualifier, capitalize(variant), pattern, body)
	}
	imported := "import model"
	if qualifier == "" {
		imported += " { Item, State" + names + " }"
	}
	return map[string]string{
		"model.glyph": fmt.Sprintf("module model\n\n// An item, größe and all.\npub type Item = {\n%s}\n\npub type State =\n%s", declared, union),
		"logic.glyph": fmt.Sprintf(`module logic

import std/array // for map
%s

pub fn make() -> %[2]sItem {
  return { %[3]s}
}

pub fn rank(s: %[2]sState) -> number {
  return match s {
%[4]s  }
}

pub fn sizes(items: Array<%[2]sItem>) -> Array<number> {
  return array.map(items, fn(item) { return item.%[5]s + 1 })
}
`, imported, qualifier, literal, arms, fields[0]),
		"main.glyph": fmt.Sprintf(`module main

import logic

@example twice() == 2
fn twice() -> number {
  return logic.make().%s * 2
}

fn main() -> number {
  let item = logic.make()
  print("📦 ${item.%s}")
  return twice()
}
`, fields[0], fields[1]),
	}
}

func (g generator) generateGoProgram(fields, variants []string) map[string]string {
	var declared, literal, constants, cases string
	for i, field := range fields {
		declared += fmt.Sprintf("%s %s // field\n", capitalize(field), []string{"int", "string"}[i%2])
		literal += fmt.Sprintf("%s: %s,\n", capitalize(field), []string{"1", `"é"`}[i%2])
	}
	for i, variant := range variants {
		constants += fmt.Sprintf("%s State = %d\n", capitalize(variant), 3*i+1)
		cases += fmt.Sprintf("case model.%s:\nreturn %d\n", capitalize(variant), i)
	}
	files := map[string]string{
		"model/model.go": fmt.Sprintf("package model\n\n// Item is an item, größe and all.\ntype Item struct {\n%sState State\n}\n\ntype State int\n\nconst (\n%s)\n\n"+
			"func (i Item) Save() error {\nreturn nil\n}\n", declared, constants),
		"logic/logic.go": fmt.Sprintf("package logic\n\nimport (\n\"unicode/utf8\" // for counting\n\n\"example.com/m/model\"\n)\n\n"+
			"func Make() model.Item {\nreturn model.Item{\n%s}\n}\n\nfunc Rank(item model.Item) int {\nswitch item.State {\n%s}\nreturn utf8.RuneCountInString(item.%s)\n}\n",
			literal, cases, capitalize(fields[1])),
		"logic/logic_test.go": fmt.Sprintf("package logic\n\nvar sample = Make().%s + 1\n", capitalize(fields[0])),
		"main.go": fmt.Sprintf("package main\n\nimport \"example.com/m/logic\"\n\nfunc main() {\nitem := logic.Make()\n"+
			"if err := item.Save(); err != nil {\nprintln(\"📦\", item.%s)\n}\n}\n", capitalize(fields[1])),
	}
	for name, text := range files {
		formatted, err := format.Source([]byte(text))
		if err != nil {
			panic(err)
		}
		files[name] = string(formatted)
	}
	return files
}

var (
	anyToken   = regexp.MustCompile(`[\pL_][\pL\d_]*|\d+|[^\s]`)
	usedMember = regexp.MustCompile(`\.([A-Za-z]\w{2,})|(?m)^    ([A-Z]\w+)`)
)

// mutate introduces one error in one file.
func (g generator) mutate(files map[string]string) {
	name := pick(g, slices.Sorted(maps.Keys(files))...)
	text, isGo := files[name], strings.HasSuffix(name, ".go")
	lines := strings.SplitAfter(text, "\n")
	line := g.IntN(len(lines))
	token := pick(g, append(anyToken.FindAllStringIndex(text, -1), []int{0, 0})...)
	switch kind := g.IntN(12); {
	case kind < 5:
		if uses := usedMember.FindAllStringSubmatchIndex(text, -1); uses != nil {
			use := pick(g, uses...)
			token = []int{max(use[2], use[4]), use[1]}
		}
		fallthrough
	case kind == 5:
		text = text[:token[0]] + g.addTypo(text[token[0]:token[1]]) + text[token[1]:]
	case kind == 6:
		text = text[:token[0]] + text[token[1]:]
	case kind == 7:
		text = strings.Join(slices.Delete(lines, line, line+1), "")
	case kind == 8:
		text = strings.Join(slices.Insert(lines, line, lines[line]), "")
	case kind == 9 && isGo:
		text = strings.Replace(text, "\t\"unicode/utf8\" // for counting\n", "", 1)
	case kind == 9:
		swap := pick(g, [2]string{"pub fn", "export function"}, [2]string{" * 2", " * 2;"}, [2]string{"import std/array", ""}, [2]string{"let ", "const "})
		text = strings.Replace(text, swap[0], swap[1], 1)
	case isGo:
		text = strings.Replace(text, "\n\n", "\n\nimport \""+pick(g, "cmp", "unicode", "math/bits")+"\"\n\n", 1)
	default:
		text = strings.Replace(text, "\n\n", "\n\nimport "+pick(g, "std/io", "std/math as m", "std/option { Some, None }")+"\n", 1)
	}
	files[name] = text
}

func (g generator) addTypo(word string) string {
	letters := []rune(word)
	if len(letters) < 2 {
		return word
	}
	at, letter := 1+g.IntN(len(letters)-1), rune('a'+g.IntN(26))
	switch g.IntN(4) {
	case 0:
		letters = slices.Insert(letters, at, letter)
	case 1:
		letters = slices.Delete(letters, at, at+1)
	case 2:
		letters[at] = letter
	default:
		letters[at-1], letters[at] = letters[at], letters[at-1]
	}
	return string(letters)
}

// encodingVariants are the line-ending and BOM variants of a file, each with its inverse.
var encodingVariants = []struct {
	name           string
	encode, decode func(string) string
}{
	{"plain", strings.Clone, strings.Clone},
	{"CRLF", strings.NewReplacer("\n", "\r\n").Replace, strings.NewReplacer("\r\n", "\n", "\n", "<bare LF>").Replace},
	{"BOM", func(s string) string { return "\uFEFF" + s }, func(s string) string { return s[min(len(s), len("\uFEFF")):] }},
	{"no final newline", func(s string) string { return strings.TrimSuffix(s, "\n") }, func(s string) string { return s + "\n" }},
}
