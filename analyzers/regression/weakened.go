package regression

import (
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/ir"
)

// Weakened reports a site that was checked in the base revision and is bypassed now.
var Weakened = rule.New(rule.Rule{
	Code:  "S0201",
	Name:  "weakened",
	Title: "change removes an exhaustiveness or error check",
	Explanation: "`check --since REV` reports a change that passes by removing a check: a match that " +
		"named every variant and no longer does, because a catch-all was added or an existing one matches a new " +
		"variant; an error that was handled and is now assigned to `_`; a `return err` that became `return nil`; " +
		"or a new finding that the change adds to the baseline.\n\n" +
		"A suppression with a reason accepts it. New suppressions, other growth of the baseline, and rules that the change disables " +
		"are listed under this code as warnings. Without `--since` it reports nothing.",
	Help:  "Handle the case as the code did before the change.",
	Stage: rule.Lint,
	Nodes: []ir.Kind{ir.Match, ir.Call},
	Needs: rule.Needs{Requires: []*analysis.Analyzer{BaseRevision.Analyzer}},
	Run:   checkWeakened,
})

func checkWeakened(pass *rule.Pass) {
	base := BaseRevision.Of(pass)
	if len(base) == 0 {
		return
	}
	for _, site := range ListSites(pass) {
		if site.Status != Bypassed || base[site.ID] != Checked {
			continue
		}
		switch site.Kind {
		case MatchSite:
			reportMatch(pass, site)
		case CallSite:
			reportCall(pass, site)
		case ReturnSite:
			reportReturn(pass, site)
		}
	}
}

func reportMatch(pass *rule.Pass, site Site) {
	finding, catchAll := site.position.DescribeUnnamed(pass), site.position.CatchAll
	finding.Span = site.Node.Span
	matcher := "nothing"
	if catchAll != nil {
		matcher = "a catch-all"
		// A suppression comment may be written on the catch-all instead of the match.
		if pass.HasSuppressionComment(catchAll.Span.Start) {
			finding.Span = catchAll.Span
		}
	}
	words := pass.Dialect.Words()
	finding.Message = fmt.Sprintf("this %s named every %s before the change, and now %s matches %s", words.Match, words.Variant, matcher, finding.Message)
	pass.Report(finding)
}

func reportCall(pass *rule.Pass, site Site) {
	failure := pass.Dialect.Words().Failure
	pass.Report(rule.Finding{
		Span:        site.Node.Span,
		Message:     fmt.Sprintf("this call's %s was handled before the change, and is now assigned to `_`", failure),
		Help:        "Handle the error or return it, as the code did before.",
		Cause:       site.Node.Symbol,
		Constraints: []string{"an error from this call must still be detected."},
		Declined:    "the correct error handling cannot be inferred",
	})
}

func reportReturn(pass *rule.Pass, site Site) {
	pass.Report(rule.Finding{
		Span:        site.Node.Span,
		Message:     fmt.Sprintf("this statement returned the error of `%s` before the change, and now returns nil", irutil.FormatExcerpt(pass, site.call.Child(ir.Callee))),
		Help:        "Return the error, as the code did before.",
		Cause:       site.call.Symbol,
		Constraints: []string{"the caller must still be told of an error from this call."},
		Declined:    "the correct error handling cannot be inferred",
	})
}
