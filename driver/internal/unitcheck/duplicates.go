package unitcheck

import (
	"cmp"
	"slices"
	"strings"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/frontend/ir"
)

// overlappingRules lists the sets of rules that can report the same mistake,
// each in order of preference. No rule is in two sets.
var overlappingRules = [...][]string{
	{"E0108", "unreachable"},
	{"E0216", "SA4020"},
	{"E0305", "bools", "SA4000", "SA4014"},
	{"S0400", "S0407", "SA4006"},
	{"S0403", "httpresponse", "SA5001"},
	{"SA5000", "SA4031", "nilness"},
	{"appends", "SA4021"},
	{"assign", "SA4018"},
	{"ifaceassert", "SA5010"},
	{"printf", "SA5009", "SA1006"},
	{"shift", "SA9006"},
	{"sigchanyzer", "SA1017"},
	{"structtag", "SA5008"},
	{"testinggoroutine", "SA2002"},
	{"unmarshal", "SA1014"},
	{"unusedresult", "SA4017", "E0217"},
	{"waitgroup", "SA2000"},
}

// overlapKey is equal for candidates that may be duplicates.
type overlapKey struct {
	set       int
	statement ir.Pos
}

// rankedCandidate is a candidate with its rule's index in a set of overlappingRules.
type rankedCandidate struct {
	*candidate
	rank int
}

// mergeDuplicates keeps one candidate for each mistake that several selected
// rules report, and moves the others to its duplicates.
func (c *checker) mergeDuplicates(candidates []candidate) []candidate {
	if c.unit.Language != ir.Go || len(candidates) < 2 {
		return candidates
	}
	groups := map[overlapKey][]rankedCandidate{}
	for i := range candidates {
		member := &candidates[i]
		set := slices.IndexFunc(overlappingRules[:], func(codes []string) bool { return slices.Contains(codes, member.entry.Code) })
		if set < 0 || member.finding.Fault != nil || !c.isActive(*member) {
			continue
		}
		rank := slices.Index(overlappingRules[set], member.entry.Code)
		if member.profile.Severity(member.entry, ir.Go) != diagnostic.Error {
			rank += len(overlappingRules[set]) // A warning never replaces an error.
		}
		start := member.finding.Span.Start
		key := overlapKey{set, findStatementSpan(c.unit, ir.Span{Start: start, End: start + 1}).Start}
		groups[key] = append(groups[key], rankedCandidate{member, rank})
	}
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b rankedCandidate) int { return cmp.Compare(a.rank, b.rank) })
		c.mergeGroup(group)
	}
	return slices.DeleteFunc(candidates, func(member candidate) bool { return member.isDuplicate })
}

// mergeGroup pairs each candidate with at most one of every lower-ranked rule,
// since two findings of one rule are two mistakes.
func (c *checker) mergeGroup(group []rankedCandidate) {
	var byRule [][]rankedCandidate
	for i, member := range group {
		if i == 0 || member.rank != group[i-1].rank {
			byRule = append(byRule, nil)
		}
		byRule[len(byRule)-1] = append(byRule[len(byRule)-1], member)
	}
	for i, preferred := range byRule {
		for _, others := range byRule[i+1:] {
			for _, kept := range preferred {
				if duplicate := c.findDuplicate(kept.candidate, others); duplicate != nil {
					duplicate.isDuplicate, kept.duplicates = true, append(kept.duplicates, *duplicate)
				}
			}
		}
	}
}

// findDuplicate returns the candidate among others that is most likely the same mistake as kept, or nil.
func (c *checker) findDuplicate(kept *candidate, others []rankedCandidate) (best *candidate) {
	bestScore := 0
	for _, other := range others {
		if kept.isDuplicate || other.isDuplicate {
			continue
		}
		if score := c.scoreSimilarity(kept, other.candidate); score > bestScore {
			best, bestScore = other.candidate, score
		}
	}
	return best
}

// scoreSimilarity is zero for findings that share no text and start on different lines.
func (c *checker) scoreSimilarity(a, b *candidate) (score int) {
	x, y := a.finding.Span, b.finding.Span
	file := c.unit.FileAt(x.Start)
	line := file.Lines(ir.Span{Start: x.Start, End: x.Start})
	if x.Start <= y.End && y.Start <= x.End {
		score = 2
	} else if line.Start <= y.Start && y.Start < line.End {
		score = 1
	}
	// SA4006 spans a whole assignment, and names the variable only in its message.
	mentions := func(message string, span ir.Span) bool { return strings.Contains(message, " "+file.Text(span)+" ") }
	if score > 0 && (mentions(a.finding.Message, y) || mentions(b.finding.Message, x)) {
		score += 2
	}
	return score
}
