package suppress

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/surelint/surelint/frontend/ir"
)

func TestCoveringAgreesWithALinearScan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var index Index
		for i := range random.IntN(12) {
			start := ir.Pos(random.IntN(30))
			index.Directives = append(index.Directives, &Directive{
				Comment: ir.Span{Start: ir.Pos(i)}, Covered: ir.Span{Start: start, End: start + ir.Pos(random.IntN(15))},
			})
		}
		index.linkDirectives()
		for pos := range ir.Pos(46) {
			expected := slices.DeleteFunc(slices.Clone(index.Directives), func(d *Directive) bool { return pos < d.Covered.Start || d.Covered.End <= pos })
			slices.Reverse(expected)
			if actual := slices.Collect(index.Covering(pos)); !slices.Equal(actual, expected) {
				t.Fatalf("Covering(%d) yields %d directives, expected %d", pos, len(actual), len(expected))
			}
		}
	}
}

func TestPeerNames(t *testing.T) {
	for _, test := range []struct {
		listed, code string
		expected     bool
	}{
		{"staticcheck", "QF1003", true},
		{"StyleCheck", "ST1005", true},
		{"gosimple", "S1002", true},
		{"gosimple", "S0400", false},
		{"S*", "S0401", false},
		{"SA4*", "E0216", true},
		{"govet", "nilness", true},
		{"bodyclose", "E0206", true},
		{"nilerr", "S0402", false},
		{"[", "SA4000", false},
		{"", "SA4000", false},
	} {
		if actual := (Rule{Code: test.code, Names: []string{""}}).matchesPeerName(test.listed); actual != test.expected {
			t.Errorf("%q matches %s: %v, expected %v", test.listed, test.code, actual, test.expected)
		}
	}
}
