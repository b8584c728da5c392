// Package suppress parses suppression comments: surelint's own, and those of
// the linters that it replaces. Drivers apply them, so rules need not.
package suppress

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// Directive is one suppression comment.
type Directive struct {
	Comment ir.Span
	// Covered is the text in which a finding must start.
	Covered ir.Span
	// Rules are the codes or names listed.
	Rules  []string
	Reason string
	// IsThirdParty marks another linter's comment, which is never reported as
	// invalid or stale.
	IsThirdParty bool

	coversAllRules bool
}

// Rule identifies the rule of a finding.
type Rule struct {
	Code string
	// Names are its name and its groups.
	Names []string
}

// appliesTo reports whether the directive lists the rule. A `//surelint:ignore`
// without a reason applies to none.
func (d *Directive) appliesTo(rule Rule) bool {
	if d.IsThirdParty {
		return d.coversAllRules || slices.ContainsFunc(d.Rules, rule.matchesPeerName)
	}
	return d.Reason != "" && slices.ContainsFunc(d.Rules, rule.hasName)
}

func (r Rule) hasName(name string) bool {
	return strings.EqualFold(r.Code, name) || containsFold(r.Names, name)
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// parseDirective returns a nil scope if comment is not a directive.
func parseDirective(comment string) (Directive, scope) {
	// As in staticcheck, these allow no space after the slashes and need a reason.
	if rest, ok := cutWord(comment, "//lint:ignore"); ok {
		return parseStaticcheckDirective(rest), findAttachedLine
	}
	if rest, ok := cutWord(comment, "//lint:file-ignore"); ok {
		return parseStaticcheckDirective(rest), findWholeFile
	}
	text := strings.TrimSpace(strings.TrimPrefix(comment, "//"))
	if rest, ok := cutWord(text, "surelint:ignore"); ok {
		rules, reason := cutList(rest)
		return Directive{Rules: rules, Reason: reason}, findStatement
	}
	if _, ok := cutWord(text, "exhaustive:ignore"); ok {
		return Directive{IsThirdParty: true, Rules: []string{"E0200"}}, findLine
	}
	if _, ok := cutWord(text, "nolint"); ok {
		return Directive{IsThirdParty: true, coversAllRules: true}, findAdjacentStatement
	}
	if rest, ok := strings.CutPrefix(text, "nolint:"); ok {
		linters, _ := cutList(rest)
		coversAllRules := containsFold(linters, "all") || containsFold(linters, "surelint")
		return Directive{IsThirdParty: true, Rules: linters, coversAllRules: coversAllRules}, findAdjacentStatement
	}
	return Directive{}, nil
}

func parseStaticcheckDirective(arguments string) Directive {
	directive := Directive{IsThirdParty: true}
	if fields := strings.Fields(arguments); len(fields) > 1 {
		directive.Rules = strings.Split(fields[0], ",")
	}
	return directive
}

func cutWord(text, word string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(text, word)
	return rest, ok && (rest == "" || rest[0] == ' ' || rest[0] == '\t')
}

// cutList splits "a, b,c the rest" after its comma-separated words.
func cutList(text string) (list []string, rest string) {
	for more := true; more; text, more = strings.CutPrefix(text, ",") {
		text = strings.TrimSpace(text)
		end := strings.IndexAny(text, " \t,/:")
		if end < 0 {
			end = len(text)
		}
		if end > 0 {
			list = append(list, text[:end])
		}
		text = strings.TrimSpace(text[end:])
	}
	return list, strings.TrimLeft(text, " \t/:-")
}
