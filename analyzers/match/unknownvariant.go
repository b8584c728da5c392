package match

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/analyzers/rule/spelling"
	"github.com/surelint/surelint/frontend/ir"
)

// UnknownVariant reports a pattern that is not a variant of its set.
var UnknownVariant = rule.New(rule.Rule{
	Code:  "E0220",
	Name:  "unknownvariant",
	Title: "arm names no variant",
	Explanation: "The arm's pattern is not a variant of the set being matched, or is a literal that the set lacks, " +
		"so it never runs. E0200 reports the variant that it was meant for. In Go a case may name the zero " +
		"value, `0` or `\"\"`, even when no member has it, and any number if the members' values have several gaps.\n\n" +
		"The fix is exact when one variant alone is within two edits, no other arm names it or would be " +
		"corrected to it, and a single keyboard error turns a common English word of it into one that no " +
		"dictionary has. Two edits, a change of letter case and another real word are guesses, and so is a " +
		"name that the code also imports, declares or uses as a value, or that is as near to a Go variable. " +
		"A Go literal compiles today, and is never rewritten automatically.",
	Help:  "Name one of the set's variants, or delete the arm.",
	Stage: rule.Typecheck,
	Fixes: rule.ExactFixes | rule.GuessFixes,
	Examples: []rule.Example{
		newGlyphStatusExample(`    Loadign => "wait",
    Ready => "done",
`),
		newGoStatusExample(`	case Loadign:
		return "wait"
	case Ready:
		return "done"
`),
	},
	Nodes:  onMatches,
	Faults: []*ir.FaultKind{ir.UnknownVariant},
	Needs:  needsCoverage,
	Run:    checkUnknownVariant,
})

// unknownPattern is a pattern that names nothing in its set.
type unknownPattern struct {
	node *ir.Node
	set  ir.Type
	// fault is nil for a literal.
	fault *ir.Fault
	// near are the variants that it may have meant, nearest first.
	near []variantCandidate
}

// variantCandidate is a variant, under the name of it that is near an unknown pattern's.
type variantCandidate struct {
	ir.Variant
	distance int
}

// maxSearchedPatterns bounds the unknown patterns of one match that are
// compared with every variant. More than that are unlikely to be typos, and the
// search is quadratic.
const maxSearchedPatterns = 100

func checkUnknownVariant(pass *rule.Pass) {
	covered := coverage.Shared.Of(pass)
	var unknownPatterns []unknownPattern
	for fault := range pass.FaultsOf(ir.UnknownVariant) {
		unknownPatterns = append(unknownPatterns, unknownPattern{node: fault.Node, set: fault.Actual, fault: fault})
	}
	for _, pattern := range covered.UnknownConstants {
		if set := pattern.Type.Set(); set.Enforced || set.Own && isLiteral(pattern.Child(ir.Value)) && pattern.Name != "" && !isZero(pattern) && !isNumericScale(pattern.Type) {
			unknownPatterns = append(unknownPatterns, unknownPattern{node: pattern, set: pattern.Type})
		}
	}
	if len(unknownPatterns) == 0 {
		return
	}
	searched := map[subjectPartKey]int{}
	for i := range unknownPatterns {
		key := locateSubjectPart(unknownPatterns[i].node)
		searched[key]++
		if searched[key] <= maxSearchedPatterns {
			unknownPatterns[i].findCandidates()
		}
	}
	classifier, related, nameable := newTypoClassifier(pass, unknownPatterns), variantNames{}, variantNames{}
	for i := range unknownPatterns {
		finding, set := unknownPatterns[i].newFinding(pass, classifier), unknownPatterns[i].set.Set()
		finding.Related = related.list(set)
		if nameable[set] == nil {
			nameable[set] = irutil.ListVariantNames(unknownPatterns[i].set)
		}
		if finding.Alternatives == nil {
			finding.Alternatives = nameable[set]
		}
		pass.Report(finding)
	}
}

// isLiteral distinguishes a literal from a named constant, which is deliberate
// even if it is not a member.
func isLiteral(value *ir.Node) bool {
	value = value.Unparen()
	if value.Is(ir.Unary) || value.Is(ir.Other) {
		value = value.Last.Unparen() // A sign, or a conversion.
	}
	return value.Is(ir.String) || value.Is(ir.Number)
}

func isZero(constant *ir.Node) bool {
	return constant.Name == "0" && constant.Type.Kind() != ir.StringType
}

// isNumericScale reports whether the constants of t are numbers with gaps between
// them. They name some points of a range, and the type also holds the others.
func isNumericScale(t ir.Type) bool {
	if t.Kind() == ir.StringType {
		return false
	}
	var values []int64
	for _, variant := range t.Set().Variants {
		if value, err := strconv.ParseInt(variant.Value, 10, 64); err == nil {
			values = append(values, value)
		}
	}
	// One gap is a removed member or a sentinel.
	slices.Sort(values)
	gapCount := 0
	for i := 1; i < len(values); i++ {
		if values[i]-1 > values[i-1] {
			gapCount++
		}
	}
	return gapCount > 1
}

func (s *unknownPattern) findCandidates() {
	if s.fault == nil && s.set.Kind() != ir.StringType {
		return // A number is never a misspelling of another.
	}
	addIfNear := func(variant ir.Variant, candidate string) {
		if distance := spelling.Distance(s.node.Name, candidate); distance <= spelling.MaxEditDistance {
			s.near = append(s.near, variantCandidate{variant, distance})
		}
	}
	for _, variant := range s.set.Set().Variants {
		switch {
		case variant.Hidden:
		case s.fault == nil && variant.Form == ir.ConstantVariant:
			addIfNear(variant, variant.Value)
		default:
			addIfNear(variant, variant.Name)
			for _, variant.Name = range variant.Aliases {
				addIfNear(variant, variant.Name)
			}
		}
	}
	slices.SortStableFunc(s.near, func(a, b variantCandidate) int { return a.distance - b.distance })
}

// maxGuesses bounds the corrections offered for one pattern.
const maxGuesses = 5

func (s *unknownPattern) newFinding(pass *rule.Pass, classifier *typoClassifier) rule.Finding {
	words, written := pass.Dialect.Words(), s.node.Name
	if s.fault == nil {
		written = irutil.FormatExcerpt(pass, s.node)
	}
	finding := rule.Finding{
		Span:     s.node.Span,
		Message:  fmt.Sprintf("`%s` is not a %s of `%s`", written, words.Variant, coverage.FormatTypeName(s.set)),
		Fault:    s.fault,
		Cause:    s.set.Symbol(),
		Declined: classifier.explainInexactFix(s),
		Constraints: []string{fmt.Sprintf("name a %s that no other %s names: a catch-all or a binding in its place would match every other %[1]s too.",
			words.Variant, words.Arm)},
	}
	var intended []string
	for _, near := range s.near[:min(len(s.near), maxGuesses)] {
		text, edits := s.rewrite(pass, near.Variant)
		intended = append(intended, text)
		fix := rule.Guess
		if finding.Declined == "" {
			fix = rule.ExactIfItChecks
		}
		finding.Fixes = append(finding.Fixes, fix(fmt.Sprintf("replace `%s` with `%s`", written, text), edits...))
		finding.Alternatives = append(finding.Alternatives, near.Name)
	}
	if len(intended) > 0 && s.near[0].distance == 0 {
		finding.Message = fmt.Sprintf("`%s` does not name a %s of `%s` here; did you mean `%s`?", written, words.Variant, coverage.FormatTypeName(s.set), intended[0])
	} else if len(intended) > 0 {
		finding.Message += "; did you mean `" + strings.Join(intended, "` or `") + "`?"
	}
	return finding
}

// rewrite returns the pattern that names a variant instead of the unknown pattern, and
// the edits that put it there. The payload stays, and so does a correct qualifier.
func (s *unknownPattern) rewrite(pass *rule.Pass, variant ir.Variant) (string, []ir.Edit) {
	if s.keepsQualifier(variant) {
		return variant.Name, []ir.Edit{rule.Replace(s.node.NameSpan, variant.Name)}
	}
	// The file's imports decide the spelling here, and not the other arms.
	root := pass.FileAt(s.node.Span.Start).Root
	head := ir.Variant{Name: variant.Name, Form: variant.Form, Symbol: variant.Symbol}
	span := s.node.Span
	if s.fault != nil {
		span = s.node.NameSpan
		if qualifier := s.node.Child(ir.Qualifier); qualifier != nil {
			span.Start = qualifier.Span.Start
		}
	}
	text := pass.Dialect.Pattern(pass.Unit, root, s.set, head)
	if variant.Form == ir.TypeVariant {
		text, _, _ = strings.Cut(text, "[") // Type arguments stay as written.
	}
	_, edits := coverage.ImportPatterns(pass, root, s.set, variant)
	return text, append(edits, rule.Replace(span, text))
}

// keepsQualifier reports whether the unknown pattern is qualified by the variant's module or type.
func (s *unknownPattern) keepsQualifier(variant ir.Variant) bool {
	qualifier := s.node.Child(ir.Qualifier)
	return qualifier != nil && qualifier.Symbol != nil && variant.Symbol != nil && qualifier.Symbol.Module == variant.Symbol.Module
}
