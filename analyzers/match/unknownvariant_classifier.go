package match

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/spelling"
	"github.com/surelint/surelint/frontend/ir"
)

// typoClassifier decides whether an unknown pattern is certainly a typo.
type typoClassifier struct {
	pass  *rule.Pass
	parts map[subjectPartKey]*subjectPart
	// realNames are those that the unit imports, declares as a variant or uses as a value.
	realNames map[string]bool
}

// subjectPartKey identifies one part of a match's subject.
type subjectPartKey struct {
	match *ir.Node
	path  string
}

// subjectPart holds the patterns of a match for one part of its subject.
type subjectPart struct {
	patterns        []*ir.Node
	unknownPatterns int
	// candidateCounts counts the unknown patterns that are near each variant.
	candidateCounts map[variantKey]int
}

type variantKey struct {
	value, name string
}

func newVariantKey(variant ir.Variant) variantKey {
	if variant.Form == ir.ConstantVariant {
		return variantKey{value: variant.Value}
	}
	return variantKey{name: variant.Name}
}

func newTypoClassifier(pass *rule.Pass, unknownPatterns []unknownPattern) *typoClassifier {
	c := &typoClassifier{pass: pass, parts: map[subjectPartKey]*subjectPart{}, realNames: map[string]bool{}}
	for _, s := range unknownPatterns {
		key := locateSubjectPart(s.node)
		if c.parts[key] == nil {
			c.parts[key] = &subjectPart{candidateCounts: map[variantKey]int{}}
		}
		c.parts[key].unknownPatterns++
		for _, near := range s.near {
			c.parts[key].candidateCounts[newVariantKey(near.Variant)]++
		}
	}
	for _, kind := range []ir.Kind{ir.VariantPattern, ir.ConstantPattern, ir.TypePattern} {
		for _, pattern := range pass.Nodes(kind) {
			if part := c.parts[locateSubjectPart(pattern)]; part != nil && (kind != ir.VariantPattern || pattern.Symbol != nil) {
				part.patterns = append(part.patterns, pattern)
			}
		}
	}
	for _, n := range slices.Concat(pass.Nodes(ir.ImportName), pass.Nodes(ir.VariantDecl)) {
		c.realNames[n.Name] = true
	}
	for fault := range pass.FaultsOf(ir.UnknownName, ir.NotExported) {
		c.realNames[fault.Name] = true
	}
	return c
}

// locateSubjectPart formats a path through payloads as [coverage.Position] does.
func locateSubjectPart(pattern *ir.Node) subjectPartKey {
	path := ""
	for ; pattern.Parent != nil && pattern.Parent.Kind != ir.Arm; pattern = pattern.Parent {
		step := pattern.Parent.Name
		if pattern.Parent.Kind == ir.ArrayPattern {
			step = strconv.Itoa(slices.Index(slices.Collect(pattern.Parent.Children(ir.Element)), pattern))
		}
		path = step + "/" + path
	}
	return subjectPartKey{pattern.Enclosing(ir.Match), path}
}

// explainInexactFix says why the unknown pattern's nearest variant is only a guess, or is empty if it is certain.
func (c *typoClassifier) explainInexactFix(s *unknownPattern) string {
	words, written, part := c.pass.Dialect.Words(), s.node.Name, c.parts[locateSubjectPart(s.node)]
	switch {
	case s.fault == nil && !s.set.Set().Enforced:
		return "the literal compiles today, so changing it would change the program's behavior"
	case part.unknownPatterns > maxSearchedPatterns:
		return fmt.Sprintf("over %d %ss name no %s, which is too many to be typos", maxSearchedPatterns, words.Arm, words.Variant)
	case len(s.near) == 0:
		return fmt.Sprintf("no %s is within two edits of `%s`", words.Variant, written)
	case len(s.near) > 1:
		return fmt.Sprintf("both `%s` and `%s` are within two edits of `%s`", s.near[0].Name, s.near[1].Name, written)
	}
	intended := s.near[0]
	switch {
	case slices.ContainsFunc(part.patterns, func(p *ir.Node) bool { return coverage.Matches(p, intended.Variant) }):
		return fmt.Sprintf("another %s already matches `%s`", words.Arm, intended.Name)
	case part.candidateCounts[newVariantKey(intended.Variant)] > 1:
		return fmt.Sprintf("another %s is as near to `%s`", words.Arm, intended.Name)
	case intended.distance == 0 || s.fault != nil && !s.isQualifiedFor(c.pass, intended.Variant):
		return fmt.Sprintf("`%s` cannot be named that way here", intended.Name)
	case s.node.Child(ir.Payload) != nil && !intended.HasPayload:
		return fmt.Sprintf("`%s` has no payload for this pattern to match", intended.Name)
	case s.fault != nil && c.realNames[written]:
		return fmt.Sprintf("`%s` is a name elsewhere in this %s, so it may have been renamed or deleted", written, words.Unit)
	}
	if variable := s.findNearVariable(c.pass.Unit, intended.distance); variable != "" {
		return fmt.Sprintf("the variable `%s` is as near to `%s`, and could stand here too", variable, written)
	}
	return spelling.WhyNotExact(c.pass.Unit, written, intended.Name, s.set.Symbol())
}

// findNearVariable names a variable in the scope of the unknown pattern that it is as near to,
// and that could replace it. Only Go allows a variable as a case.
func (s *unknownPattern) findNearVariable(unit *ir.Unit, distance int) string {
	if s.set.Set().Enforced || s.node.Child(ir.Qualifier) != nil {
		return ""
	}
	var function ir.Span
	if around := s.node.Enclosing(ir.Func); around != nil {
		function = ir.Span{Start: around.Span.Start, End: s.node.Span.Start}
	}
	for _, kind := range []ir.Kind{ir.Param, ir.BindingPattern} {
		for _, n := range unit.Nodes(kind) {
			inScope := function.Contains(n.Span) || n.Symbol.Is(ir.VarSymbol) && !n.Symbol.Has(ir.Local)
			if inScope && n.Symbol != nil && n.Symbol.Type != nil && spelling.Distance(s.node.Name, n.Name) <= distance && n.Symbol.Type.AssignableTo(s.set) {
				return n.Name
			}
		}
	}
	return ""
}

// isQualifiedFor reports whether correcting the unknown pattern's last name alone, with
// an import of that name if need be, makes it name the variant.
func (s *unknownPattern) isQualifiedFor(pass *rule.Pass, variant ir.Variant) bool {
	text, _ := s.rewrite(pass, variant)
	return text == variant.Name && (s.node.Child(ir.Qualifier) == nil || s.keepsQualifier(variant))
}
