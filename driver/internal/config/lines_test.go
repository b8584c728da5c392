package config

import (
	"strings"
	"testing"
)

const varietyOfSyntax = "\uFEFF# [[override]] = \"\r\n" + `text = """
[[override]] \""" # ""quoted"""""
literal = 'c:\'
date = 1979-05-27 07:32:00.5
[[override]]
paths = [ # ]
  "a]", { "b.c" = [1.5,
  2] },
]
[[ override ]]
[override.rules.'x']
fix = false
`

func TestIndexLines(t *testing.T) {
	index, err := indexLines(varietyOfSyntax)
	if err != nil {
		t.Fatal(err)
	}
	first, second := root.key("override").index(0), root.key("override").index(1)
	for path, expected := range map[keyPath]int{
		root.key("literal"): 4, root.key("date"): 5, first: 6, first.key("paths").index(0): 8,
		first.key("paths").index(1).key("b.c").index(1): 9,
		second: 11, second.key("rules").key("x").key("fix"): 13,
	} {
		if index[path] != expected {
			t.Errorf("%q is at line %d, expected %d", string(path), index[path], expected)
		}
	}
}

func TestLimits(t *testing.T) {
	for name, text := range map[string]string{
		"dotted keys":   "rules" + strings.Repeat(".a", 10_000) + " = 1",
		"header":        "[rules" + strings.Repeat(".a", 10_000) + "]",
		"inline tables": "rules = " + strings.Repeat("{a=", 10_000),
		"arrays":        "select = " + strings.Repeat("[", 10_000),
		"long key":      "[" + strings.Repeat("a", 10_000) + "]",
		"file size":     strings.Repeat("\n", maxFileSize+1),
	} {
		if _, err := indexLines(text); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%s: got %v, expected a limit error", name, err)
		}
	}
}

func FuzzIndexLines(f *testing.F) {
	f.Add(varietyOfSyntax)
	f.Fuzz(func(t *testing.T, text string) {
		index, _ := indexLines(text)
		for path, line := range index {
			if line < 1 || line > 1+strings.Count(text, "\n") {
				t.Errorf("%q is at line %d, outside the text", string(path), line)
			}
		}
	})
}
