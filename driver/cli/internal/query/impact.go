package query

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/nearest"
	"github.com/surelint/surelint/frontend/cfg"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/suppress"
)

// Change is a proposed edit to a sum type. Exactly one field must be set.
type Change struct {
	AddVariant    string
	RemoveVariant string
}

// Impact lists the effect of a Change at each site.
type Impact struct {
	Entity string `json:"entity"`
	// Change is "add_variant" or "remove_variant".
	Change  string `json:"change"`
	Variant string `json:"variant"`
	Sites   []Site `json:"sites"`
	Completeness
}

// Site is a match over the sum type, or a use of the variant.
type Site struct {
	Occurrence
	Outcome Outcome `json:"outcome"`
	// Code is the diagnostic that the site will trigger, if that is certain.
	Code   diagnostic.Text `json:"code"`
	Reason string          `json:"reason"`
}

// Outcome is the effect of a Change at one site.
type Outcome string

const (
	// WillFail sites are reported by the next check.
	WillFail Outcome = "will_fail"
	// Absorbs sites change behavior without any diagnostic.
	Absorbs Outcome = "absorbs"
	// Safe sites are not affected.
	Safe Outcome = "safe"
	// Undetermined sites cannot be classified statically.
	Undetermined Outcome = "undetermined"
)

const exhaustiveCode, unknownVariantCode = "E0200", "E0220"

// Impact predicts the effect of change on the sum type at address.
func (s Scope) Impact(ctx context.Context, address string, change Change) (*Impact, error) {
	if (change.AddVariant == "") == (change.RemoveVariant == "") {
		return nil, errors.New("expected exactly one of a variant to add and a variant to remove")
	}
	e, err := s.resolveSet(ctx, address)
	if err != nil {
		return nil, err
	}
	impact := &Impact{Entity: e.set, Change: "add_variant", Variant: change.AddVariant + change.RemoveVariant}
	index := slices.Index(e.variantNames(), impact.Variant)
	find := func(v *unitContext) []Site { return v.findAddVariantSites(e.set, impact.Variant) }
	switch {
	case change.AddVariant != "" && index >= 0:
		return nil, fmt.Errorf("`%s` already has `%s`", e.set, impact.Variant)
	case change.RemoveVariant != "" && index < 0:
		return nil, fmt.Errorf("`%s` has no variant `%s`%s", e.set, impact.Variant, nearest.FormatHint(impact.Variant, e.variantNames()))
	case change.RemoveVariant != "":
		impact.Change, find = "remove_variant", func(v *unitContext) []Site { return v.findRemoveVariantSites(e.set, e.variants[index]) }
	}
	sites, completeness, err := collect(ctx, s, selectDependents(e), find, cfg.Analyzer)
	if err != nil {
		return nil, err
	}
	impact.Sites, impact.Completeness = sortByLocation(sites), s.addUncheckedMentions(completeness, e.listSetNames()...)
	return impact, s.applyConfig(impact.Sites)
}

// applyConfig reclassifies the sites in files for which rules.toml disables
// E0200.
func (s Scope) applyConfig(sites []Site) error {
	files := make([]string, len(sites))
	for i := range sites {
		files[i] = sites[i].File
	}
	statuses, err := s.Engine.Statuses(files)
	if err != nil {
		return err
	}
	for i := range sites {
		if sites[i].Code == exhaustiveCode && !statuses[i][exhaustiveCode].On {
			sites[i] = Site{Occurrence: sites[i].Occurrence, Outcome: Absorbs, Reason: "no arm matches it, and E0200 is disabled for this file"}
		}
	}
	return nil
}

func (v *unitContext) findAddVariantSites(set, name string) (sites []Site) {
	policy, directives, words := coverage.NewPolicy(v.Pass), suppress.NewIndex(v.Unit), v.Dialect.Words()
	exhaustiveRule := suppress.Rule{Code: exhaustiveCode, Names: []string{coverage.RuleName}}
	for _, test := range v.findMatchPositions(set) {
		site, start := Site{Occurrence: v.newOccurrence(test.span()), Outcome: Absorbs}, test.match.Node.Span.Start
		switch {
		case test.CatchAll != nil:
			site.Reason = fmt.Sprintf("the catch-all on line %d matches it", v.locate(test.CatchAll.Span).Line)
		case test.Unsure && !policy.Requires(test.match, test.Position):
			site.Outcome, site.Reason = Undetermined, "a non-constant pattern may match it, and nothing is reported"
		case !slices.Contains(coverage.Names(policy.ListRequired(test.match, test.With(ir.Variant{Name: name}))), name):
			site.Reason = fmt.Sprintf("no %s matches it, and this %s is not required to name every %s", words.Arm, words.Match, words.Variant)
		case v.FileAt(start).Generated:
			site.Reason = fmt.Sprintf("no %s matches it, and generated files are not checked", words.Arm)
		// In Glyph E0200 is a compile error, which another linter's comment does not suppress.
		case len(directives.FindSuppressing(test.match.Node.Span, exhaustiveRule, v.Language == ir.Glyph)) > 0:
			site.Reason = fmt.Sprintf("no %s matches it, and a comment suppresses E0200 here", words.Arm)
		case hasInterfaceCase(test.match.Node):
			site.Outcome, site.Reason = Undetermined, "an interface case matches it if it implements that interface; otherwise E0200 is reported"
		default:
			site.Outcome, site.Code, site.Reason = WillFail, exhaustiveCode, fmt.Sprintf("no %s matches it", words.Arm)
		}
		if test.IsNested() && site.Code != "" {
			site.Code = "" // The code depends on the enclosing pattern.
		}
		sites = append(sites, site)
	}
	return sites
}

func hasInterfaceCase(match *ir.Node) bool {
	for arm := range match.Children(ir.Case) {
		for p := range arm.Children(ir.Pattern) {
			if kind := p.Child(ir.Declared).TypeKind(); kind == ir.InterfaceType || kind == ir.TopType || kind == ir.ErrorType {
				return true
			}
		}
	}
	return false
}

func (v *unitContext) findRemoveVariantSites(set string, removed variant) (sites []Site) {
	add := func(span ir.Span, outcome Outcome, code diagnostic.Text, reason string) {
		sites = append(sites, Site{v.newOccurrence(span), outcome, code, reason})
	}
	isLiteral := removed.address == ""
	v.walk(func(n *ir.Node) {
		switch {
		case !isLiteral && isReferenceTo(n, removed.name, removed.address):
			first, _ := utf8.DecodeRuneInString(n.Name)
			switch kind := classifyReference(n); {
			case kind == "declaration":
			case n.Kind == ir.VariantPattern && n.First == nil && !unicode.IsUpper(first):
				add(n.NameSpan, Absorbs, "", "a lower-case name that is not a variant becomes a binding that matches every value")
			case kind == "pattern":
				add(n.NameSpan, WillFail, unknownVariantCode, "the pattern names it")
			default:
				add(n.NameSpan, WillFail, "", "the name will not resolve")
			}
		case n.Kind == ir.ConstantPattern && n.Type != nil && n.Type.Symbol().Address() == set && n.Name == removed.value:
			if value := n.Child(ir.Value).Unparen(); value.Is(ir.String) && n.Name != "" {
				add(n.Span, WillFail, unknownVariantCode, "the pattern is its value")
			} else if value.Is(ir.Number) {
				add(n.Span, Undetermined, "", "the pattern is its value, which may be reassigned to another member")
			}
		case isLiteral && n.Kind == ir.String && n.Name == removed.value && !n.Parent.Is(ir.ConstantPattern) && !n.Parent.Is(ir.TypeLiterals) && !n.Parent.Is(ir.Template):
			add(n.Span, Undetermined, "", "this string literal fails if it is used as a value of the type")
		}
	})
	for _, test := range v.findMatchPositions(set) {
		if slices.ContainsFunc(test.Unnamed(), func(unnamed ir.Variant) bool { return unnamed.Name == removed.name }) {
			add(test.span(), Safe, "", "no pattern here names it")
		}
	}
	return sites
}
