package regression

import (
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/match/coverage"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// Site is code that has a check, or could have one.
type Site struct {
	ID   SiteID
	Kind SiteKind
	Node *ir.Node
	// Subject distinguishes the site from others of its kind: the matched type or the called function.
	Subject string
	Status  Status

	// position is set for a [MatchSite].
	position *coverage.Position
	// call is the source of the error of a [ReturnSite].
	call *ir.Node
}

// SiteID identifies a site within one revision, and holds no reference to its unit.
type SiteID struct {
	file string
	// end is used because the calls of a chain have the same start.
	end  ir.Pos
	kind SiteKind
	// payloadPath locates a nested position of a match.
	payloadPath string
}

// SiteKind is the construct that a site checks.
type SiteKind string

const (
	// MatchSite is a match over a closed set.
	MatchSite SiteKind = "match"
	// CallSite is a call that can fail.
	CallSite SiteKind = "call"
	// ReturnSite is a return statement that is reached while an error may be non-nil.
	ReturnSite SiteKind = "return"
)

// Status says whether a site has its check.
type Status uint8

const (
	// Unknown is a site that another rule reports, or that cannot be classified.
	Unknown Status = iota
	// Checked is a match that names every variant, or an error that is used or returned.
	Checked
	// Bypassed is a site that omits its check in a way that no other rule reports.
	Bypassed
)

// ListSites returns the unit's sites, by kind.
func ListSites(pass *rule.Pass) []Site {
	return slices.Concat(listMatchSites(pass), listCallSites(pass), listReturnSites(pass))
}

func newSite(pass *rule.Pass, kind SiteKind, node *ir.Node, subject string, status Status) Site {
	file := pass.FileAt(node.Span.Start)
	id := SiteID{file: file.Path, end: node.Span.End - file.Base, kind: kind}
	// The clone does not keep the unit's source in memory.
	return Site{ID: id, Kind: kind, Node: node, Subject: strings.Clone(subject), Status: status}
}

func listMatchSites(pass *rule.Pass) (sites []Site) {
	policy := coverage.NewPolicy(pass)
	for _, m := range coverage.Analyze(pass.Unit).Matches {
		for _, p := range slices.Concat(m.Positions, m.ListWildcarded()) {
			status := Unknown
			if !slices.ContainsFunc(p.Unnamed(), func(variant ir.Variant) bool { return !policy.IsOptional(&m, &p, variant) }) {
				status = Checked
			} else if (p.Set.Own || p.Set.Enforced) && (p.CatchAll != nil || !policy.Requires(&m, &p)) {
				status = Bypassed
			}
			subject := p.Path
			if symbol := p.Type.Symbol(); symbol != nil {
				subject += symbol.Name
			}
			site := newSite(pass, MatchSite, m.Node, subject, status)
			site.position, site.ID.payloadPath = &p, p.Path
			sites = append(sites, site)
		}
	}
	return sites
}
