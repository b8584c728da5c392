package match_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// shape is a type small enough to list every value of, or enough of them.
type shape struct {
	text string
	// cases are a union's variants, with nil for no payload. A bool and a
	// literal union are unions too.
	names    []string
	payloads []*shape
	// element is set for an array.
	element *shape
}

// term is a value, or a pattern if it has `_` or a rest in it.
type term struct {
	head  string
	parts []term
	rest  bool
}

const (
	arrayHead        = "[]"
	maxPatternLength = 2
)

func randomShape(r *rand.Rand, depth int, inArray bool) *shape {
	switch choice := r.IntN(3 + 4*min(depth, 1)); {
	case choice == 0:
		return &shape{text: "bool", names: []string{"true", "false"}, payloads: make([]*shape, 2)}
	case choice == 1:
		return &shape{text: "Light", names: []string{"Red", "Amber", "Green"}, payloads: make([]*shape, 3)}
	case choice == 2:
		return &shape{text: "Size", names: []string{`"s"`, `"m"`}, payloads: make([]*shape, 2)}
	case choice == 3:
		a, b := randomShape(r, depth-1, inArray), randomShape(r, depth-1, inArray)
		return &shape{text: "Result<" + a.text + ", " + b.text + ">", names: []string{"Ok", "Err"}, payloads: []*shape{a, b}}
	case choice == 4 || inArray:
		a := randomShape(r, depth-1, inArray)
		return &shape{text: "Option<" + a.text + ">", names: []string{"Some", "None"}, payloads: []*shape{a, nil}}
	}
	element := randomShape(r, min(depth-1, 1), true)
	return &shape{text: "Array<" + element.text + ">", element: element}
}

func (s *shape) values() []term {
	var values []term
	if s.element != nil {
		values = []term{{head: arrayHead}}
		for i := 0; len(values[i].parts) <= maxPatternLength; i++ {
			for _, element := range s.element.values() {
				values = append(values, term{head: arrayHead, parts: append(slices.Clip(values[i].parts), element)})
			}
		}
	}
	for i, name := range s.names {
		if s.payloads[i] == nil {
			values = append(values, term{head: name})
			continue
		}
		for _, payload := range s.payloads[i].values() {
			values = append(values, term{head: name, parts: []term{payload}})
		}
	}
	return values
}

// generatePattern returns a pattern that matches value and, at random, other values.
func generatePattern(r *rand.Rand, value term, top bool) term {
	if !top && r.IntN(3) == 0 {
		return term{head: "_"}
	}
	p, parts := term{head: value.head}, value.parts
	if value.head == arrayHead && len(parts) > 0 && (len(parts) > maxPatternLength || r.IntN(2) == 0) {
		p.rest, parts = true, parts[:1+r.IntN(min(len(parts), maxPatternLength))]
	}
	for _, part := range parts {
		p.parts = append(p.parts, generatePattern(r, part, false))
	}
	return p
}

func (p term) matches(value term) bool {
	if p.head == "_" {
		return true
	}
	if p.head != value.head || len(value.parts) < len(p.parts) || !p.rest && len(value.parts) > len(p.parts) {
		return false
	}
	return slices.EqualFunc(p.parts, value.parts[:len(p.parts)], term.matches)
}

func (p term) String() string {
	var parts []string
	for _, part := range p.parts {
		parts = append(parts, part.String())
	}
	if p.rest {
		parts = append(parts, "..._")
	}
	if p.head == arrayHead {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	if len(parts) > 0 {
		return p.head + "(" + parts[0] + ")"
	}
	return p.head
}

// A gap is reported exactly when some value reaches no arm, and an arm is only
// called dead if no value reaches it.
func TestCoverageAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 7))
	lines := []string{"module main", "type Light = Red | Amber | Green", `type Size = "s" | "m"`}
	hasGap, reached := map[int]bool{}, map[int]bool{}
	for i := range 2000 {
		s := randomShape(r, 3, false)
		lines = append(lines, fmt.Sprintf("pub fn f%d(x: %s) -> number {", i, s.text), "  return match x {")
		line, all := len(lines), s.values()
		left := slices.Clone(all)
		for first := true; len(left) > 0 && (first || r.IntN(12) > 0); first = false {
			from := left
			if r.IntN(5) == 0 {
				from = all
			}
			p, before := generatePattern(r, from[r.IntN(len(from))], true), len(left)
			lines, left = append(lines, "    "+p.String()+" => 0,"), slices.DeleteFunc(left, p.matches)
			reached[len(lines)] = len(left) < before
		}
		lines, hasGap[line] = append(lines, "  }", "}"), len(left) > 0
	}

	reported, dead := map[int]bool{}, 0
	for _, d := range check(t, map[string]string{"main.glyph": strings.Join(lines, "\n")}, "E0200", "E0208", "E0209", "E0216", "E0220", "E0305") {
		if _, isMatch := hasGap[d.Line]; isMatch {
			reported[d.Line] = true
			continue
		}
		dead++
		if reached[d.Line] || d.Code != "E0216" && d.Code != "E0305" {
			t.Errorf("%s: %s %s", lines[d.Line-1], d.Code, d.Message)
		}
	}
	for line, gap := range hasGap {
		if reported[line] != gap {
			t.Errorf("reported is %v for\n%s", reported[line], strings.Join(lines[line-2:line+slices.Index(lines[line:], "}")], "\n"))
		}
	}
	if len(reported) < 300 || len(reported) > 1700 || dead < 100 {
		t.Errorf("the sample is unbalanced: %d matches with gaps and %d dead arms", len(reported), dead)
	}
}
