package suppress

import (
	"path"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// ForbidGroup is among the names of every [[forbid]] rule.
const ForbidGroup = "forbid"

// The patterns of staticcheck's codes, in lower case.
const (
	bugChecks      = "sa[1-9][0-9][0-9][0-9]"
	simpleChecks   = "s1[0-9][0-9][0-9]"
	styleChecks    = "st1[0-9][0-9][0-9]"
	quickFixChecks = "qf1[0-9][0-9][0-9]"
)

// rulesByLinter has, for a linter of golangci-lint, the patterns of the codes,
// names and groups that replace it.
var rulesByLinter = map[string][]string{
	"bodyclose":      {"e0206"},
	"copyloopvar":    {"forvar"},
	"depguard":       {ForbidGroup},
	"err113":         {"s0406"},
	"errcheck":       {"e0217"},
	"errorlint":      {"s0406"},
	"exhaustive":     {"e0200", "s0200"},
	"forbidigo":      {ForbidGroup},
	"gochecksumtype": {"e0200", "s0200"},
	"gosimple":       {simpleChecks},
	"govet":          {"vet", "nilness", "bools", "httpresponse", "unreachable"},
	"ineffassign":    {"s0400", "s0407"},
	"intrange":       {"rangeint"},
	"megacheck":      {bugChecks, simpleChecks, "u1000"},
	"nilerr":         {"s0401"},
	"nilnesserr":     {"s0402"},
	"rowserrcheck":   {"s0405"},
	"sqlclosecheck":  {"e0206"},
	"staticcheck":    {bugChecks, simpleChecks, styleChecks, quickFixChecks},
	"stylecheck":     {styleChecks},
	"wastedassign":   {"s0400", "s0407"},
}

// peerChecksByCode has the checks of go vet and staticcheck that report what a
// built-in rule does, so that a comment written for them applies to it.
var peerChecksByCode = map[string][]string{
	"E0108": {"unreachable"},
	"E0216": {"SA4020"},
	"E0305": {"SA4000", "SA4014", "bools"},
	"S0400": {"SA4006"},
	"S0403": {"SA5001", "httpresponse"},
	"S0407": {"SA4006"},
}

// matchesPeerName reports whether a name in another linter's comment selects the rule.
func (r Rule) matchesPeerName(listed string) bool {
	listed = strings.ToLower(listed)
	if listed == "" {
		return false
	}
	return slices.ContainsFunc(slices.Concat([]string{r.Code}, r.Names, peerChecksByCode[r.Code]), func(name string) bool {
		name = strings.ToLower(name)
		// A wildcard such as `S*` was written for staticcheck's codes alone.
		return name == listed || matchesAny(rulesByLinter[listed], name) ||
			matchesAny([]string{listed}, name) && matchesAny(rulesByLinter["staticcheck"], name)
	})
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		isMatch, _ := path.Match(pattern, name) // A malformed pattern matches nothing.
		return isMatch
	})
}

// listPeerPositions returns where else another linter's comment for the finding
// may be. errcheck and its like report a call at its parenthesis, not at its start.
func listPeerPositions(unit *ir.Unit, span ir.Span, code string) []ir.Pos {
	if code != "E0217" && code != "E0206" && code != "S0405" {
		return nil
	}
	n := unit.NodeAt(span)
	if n != nil && n.Role == ir.Target {
		n = n.Parent
	}
	if n.Is(ir.ExprStmt) || n.Is(ir.Let) || n.Is(ir.Assign) {
		n = n.Child(ir.Value)
	}
	if !n.Is(ir.Call) || n.Child(ir.Callee) == nil {
		return nil
	}
	return []ir.Pos{n.Child(ir.Callee).Span.End, n.Span.End - 1}
}
