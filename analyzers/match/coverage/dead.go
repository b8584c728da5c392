package coverage

import (
	"cmp"

	"github.com/surelint/surelint/frontend/ir"
)

// Dead is a pattern that is unreachable because an earlier pattern matches all
// its values.
type Dead struct {
	Pattern, Earlier *ir.Node
	Reason           Reason
}

// Reason says how an earlier pattern makes a later one dead.
type Reason uint8

const (
	// AfterCatchAll means that the earlier pattern matches every value.
	AfterCatchAll Reason = iota
	// Repeated means that the two match the same values.
	Repeated
	// Shadowed means that the earlier pattern matches these values and more.
	Shadowed
)

// maxUnindexedPatterns is the number of patterns up to which comparing all pairs beats building an index.
const maxUnindexedPatterns = 12

// appendDead appends the dead patterns of a match.
func (a *analysis) appendDead(dead []Dead, match *ir.Node, patterns []*ir.Node) []Dead {
	var live *patternIndex
	if len(patterns) > maxUnindexedPatterns {
		live = &patternIndex{byTest: map[string][]*ir.Node{}}
	}
	// A case with side effects may change the variables that earlier cases read.
	effect := match.Span.Start
	for i, head := range patterns {
		if isCatchAll(head) {
			if match.Has(ir.FallsOut) {
				continue // Go's default is tried last, wherever it is written.
			}
			for _, later := range patterns[i+1:] {
				if later.Kind != ir.Bad {
					dead = append(dead, Dead{later, head, AfterCatchAll})
				}
			}
			break
		}
		if head.Kind == ir.ValuePattern && !head.Has(ir.Pure) {
			effect = head.Span.End
			continue
		}
		candidates := [][]*ir.Node{patterns[:i]}
		var tests []string
		if live != nil {
			tests = a.listTests(head)
			candidates = live.lookup(tests)
		}
		if found, ok := a.findCoveringPattern(head, candidates, effect); ok {
			dead = append(dead, found)
		} else if live != nil {
			live.add(head, tests)
		}
	}
	return dead
}

// findCoveringPattern looks for a pattern that makes head dead, preferring one that it repeats.
func (a *analysis) findCoveringPattern(head *ir.Node, candidates [][]*ir.Node, effect ir.Pos) (found Dead, ok bool) {
	for _, list := range candidates {
		for _, earlier := range list {
			if isCatchAll(earlier) || earlier.Kind == ir.ValuePattern && earlier.Span.Start < effect || !a.includes(earlier, head) {
				continue
			}
			if a.includes(head, earlier) && (head.Kind != ir.TypePattern || a.hasSameText(head, earlier)) {
				return Dead{head, earlier, Repeated}, true
			}
			// Within one arm the same body runs either way.
			if !ok && earlier.Parent != head.Parent {
				found, ok = Dead{head, earlier, Shadowed}, true
			}
		}
	}
	return found, ok
}

// patternIndex indexes the reachable patterns. A pattern includes another only
// if the other performs all of its tests, so each is stored under one test: the
// rarest.
type patternIndex struct {
	byTest map[string][]*ir.Node
	// untested are those that perform no test.
	untested []*ir.Node
}

func (r *patternIndex) add(p *ir.Node, tests []string) {
	if len(tests) == 0 {
		r.untested = append(r.untested, p)
		return
	}
	rarest := tests[0]
	for _, test := range tests {
		if len(r.byTest[test]) <= len(r.byTest[rarest]) {
			rarest = test
		}
	}
	r.byTest[rarest] = append(r.byTest[rarest], p)
}

func (r *patternIndex) lookup(tests []string) [][]*ir.Node {
	lists := [][]*ir.Node{r.untested}
	seen := map[string]bool{}
	for _, test := range tests {
		if !seen[test] {
			seen[test] = true
			lists = append(lists, r.byTest[test])
		}
	}
	return lists
}

// listTests lists the variants, constants and concrete types that a pattern tests for.
func (a *analysis) listTests(head *ir.Node) []string {
	var tests []string
	head.Walk(func(p *ir.Node) bool {
		switch {
		case p.Kind == ir.VariantPattern:
			tests = append(tests, p.Name)
		case p.Kind == ir.ConstantPattern && p.Child(ir.Value).TypeKind() != ir.BoolType:
			tests = append(tests, p.Name)
			return false
		case p.Kind == ir.ConstantPattern, p.Kind == ir.ValuePattern, p.Kind == ir.TypePattern && !isInterface(findTestedType(p)):
			tests = append(tests, a.formatPatternText(p))
			return false
		}
		return true
	})
	return tests
}

// includes reports whether wide certainly matches every value that narrow does.
func (a *analysis) includes(wide, narrow *ir.Node) bool {
	if isIrrefutable(wide) {
		return true
	}
	if narrow == nil || wide.Kind != narrow.Kind {
		return false
	}
	switch wide.Kind {
	case ir.VariantPattern:
		return wide.Symbol != nil && wide.Symbol == narrow.Symbol && a.includes(wide.Child(ir.Payload), narrow.Child(ir.Payload))
	case ir.ConstantPattern:
		return wide.Name == narrow.Name && a.isSameConstant(wide, narrow)
	case ir.ValuePattern:
		return wide.Has(ir.Pure) && a.hasSameText(wide, narrow)
	case ir.TypePattern:
		outer, inner := findTestedType(wide), findTestedType(narrow)
		return outer != nil && inner != nil && (a.hasSameText(wide, narrow) || isInterface(outer) && inner.AssignableTo(outer))
	case ir.RecordPattern:
		return a.includesFields(wide, narrow)
	case ir.ArrayPattern:
		return a.includesElements(wide.First, narrow.First)
	default:
		return false
	}
}

// isSameConstant reports whether two constants of equal value are the same test.
// They are not if their types differ, or if they are conditions that merely
// agree in this build, such as two comparisons with runtime.GOOS.
func (a *analysis) isSameConstant(p, q *ir.Node) bool {
	if a.hasSameText(p, q) {
		return true
	}
	kind := ir.KindOf(p.Type)
	return kind == ir.StringType || kind == ir.NumberType || kind == ir.BigIntType
}

func (a *analysis) hasSameText(p, q *ir.Node) bool {
	return a.formatPatternText(p) == a.formatPatternText(q)
}

// formatPatternText returns the source of a pattern's value, without enclosing
// parentheses.
func (a *analysis) formatPatternText(p *ir.Node) string {
	return a.unit.Text(cmp.Or(p.Child(ir.Value).Unparen(), p).Span)
}

func (a *analysis) includesFields(wide, narrow *ir.Node) bool {
	for field := range wide.Children(ir.Element) {
		if isIrrefutable(field.Child(ir.Pattern)) {
			continue
		}
		other := narrow.First
		for other != nil && other.Name != field.Name {
			other = other.Next
		}
		if !a.includes(field.Child(ir.Pattern), other.Child(ir.Pattern)) {
			return false
		}
	}
	return true
}

func (a *analysis) includesElements(wide, narrow *ir.Node) bool {
	for ; !wide.Is(ir.RestPattern); wide, narrow = wide.Next, narrow.Next {
		if wide == nil || narrow == nil {
			return wide == narrow
		}
		if narrow.Is(ir.RestPattern) || !a.includes(wide, narrow) {
			return false
		}
	}
	return true
}
