package report

import (
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/surelint/surelint/driver/diagnostic"
)

// Group is the diagnostics of one code and cause. Its JSON form is a contract,
// in which a key without a value is left out. Message, Help, Constraints,
// RelatedLocations and URL are those of the first site.
type Group struct {
	Code string `json:"code"`
	// OtherCodes occur only with Add, because the code of a missing member
	// depends on where the value is used.
	OtherCodes       []string                     `json:"other_codes,omitempty"`
	Severity         diagnostic.Severity          `json:"severity"`
	Message          string                       `json:"message"`
	Help             string                       `json:"help,omitempty"`
	Cause            string                       `json:"cause,omitempty"`
	Expected         string                       `json:"expected,omitempty"`
	Actual           string                       `json:"actual,omitempty"`
	Constraints      []string                     `json:"constraints,omitempty"`
	RelatedLocations []diagnostic.RelatedLocation `json:"related_locations,omitempty"`
	URL              string                       `json:"url,omitempty"`
	// Platforms is set if the sites have the finding on only some platforms.
	Platforms []string `json:"platforms,omitempty"`

	Alternatives    []string `json:"alternatives,omitempty"`
	MissingVariants []string `json:"missing_variants,omitempty"`
	// Add lists the members that each of Types, and each literal among Sites, must declare.
	Add   []string       `json:"add,omitempty"`
	Types []TypeToExtend `json:"types,omitempty"`
	// Imports are the paths that do not load, if there are several.
	Imports []string `json:"imports,omitempty"`

	Fixes []GroupFix `json:"fixes,omitempty"`
	// Rename is the command that repairs every site if the name has changed.
	Rename string `json:"rename,omitempty"`
	// Query is the command that prints the omitted lists.
	Query string `json:"query,omitempty"`

	// Count is the number of sites, including those that Sites omits.
	Count int      `json:"count"`
	Sites []string `json:"sites"`

	diagnostics []*diagnostic.Diagnostic
}

// TypeToExtend is a type that lacks members.
type TypeToExtend struct {
	Type     string `json:"type"`
	Location string `json:"location,omitempty"`
}

// GroupFix is a fix that several sites share.
type GroupFix struct {
	// ID is empty if the fix has no edits.
	ID            string                   `json:"id,omitempty"`
	Applicability diagnostic.Applicability `json:"applicability"`
	Message       string                   `json:"message"`
	// Count is the number of sites that have the fix.
	Count int `json:"count"`
}

const (
	maxGroupAlternatives = 5
	// minAffixLength is how much of its start or end a name shares with a similar one.
	minAffixLength = 4
	maxGroupFixes  = 3
	// maxTypeUseSites limits the sites that extending one of [Group.Types] repairs.
	maxTypeUseSites = 10
)

// NewGroups groups diagnostics by code and cause, in the order of their first sites.
func NewGroups(diagnostics []diagnostic.Diagnostic) []Group {
	groups := []Group{}
	for _, members := range diagnostic.GroupByCause(diagnostics) {
		groups = append(groups, newGroup(members))
	}
	return groups
}

// PrintGrouped prints one JSON object a line for each group.
func PrintGrouped(w io.Writer, groups []Group) error {
	out := newEncoder(w)
	for i := range groups {
		out.writeValue(&groups[i])
		out.write("\n")
	}
	return out.flush()
}

func newGroup(diagnostics []*diagnostic.Diagnostic) Group {
	first := diagnostics[0]
	g := Group{
		Code: first.Code, Severity: first.Severity, Message: first.Message, Help: string(first.Help),
		Constraints: first.Constraints, Platforms: first.Platforms, Count: len(diagnostics), diagnostics: diagnostics,
		RelatedLocations: first.RelatedLocations, URL: string(first.URL),
	}
	g.addFixes()
	if len(first.RootCause.MissingMembers) > 0 {
		g.addMissingMembers()
		return g
	}

	g.Cause = g.findCommon(func(d *diagnostic.Diagnostic) string { return string(d.Cause) })
	g.Expected = string(first.Expected)
	g.Actual = g.findCommon(func(d *diagnostic.Diagnostic) string { return string(d.Actual) })
	if unresolved := g.findCommon(func(d *diagnostic.Diagnostic) string { return d.RootCause.Unresolved }); unresolved != "" {
		g.Rename = "surelint fix --rename " + quoteShellWord(unresolved+"=NEW")
	}
	g.MissingVariants = first.MissingVariants
	g.Alternatives = selectAlternatives(first)
	if len(g.Alternatives) < len(first.Alternatives) || hasMissingPayload(first) {
		g.addQuery("symbol", string(first.Cause))
	}
	g.addSites()
	return g
}

// findCommon returns the value that every diagnostic of the group has, or "".
func (g *Group) findCommon(value func(*diagnostic.Diagnostic) string) string {
	common := value(g.diagnostics[0])
	if slices.ContainsFunc(g.diagnostics, func(d *diagnostic.Diagnostic) bool { return value(d) != common }) {
		return ""
	}
	return common
}

func (g *Group) addFixes() {
	for _, shared := range Truncate(diagnostic.ListSharedFixes(g.diagnostics), maxGroupFixes) {
		fix := GroupFix{Applicability: diagnostic.Guess, Message: shared[0].Message, Count: len(shared)}
		if shared.IsExact() {
			fix.Applicability = diagnostic.Exact
		}
		if len(shared[0].Edits) > 0 {
			fix.ID = shared.ID()
		}
		g.Fixes = append(g.Fixes, fix)
	}
}

func (g *Group) addQuery(name, entity string) {
	if entity != "" {
		g.Query = "surelint query " + name + " " + quoteShellWord(entity)
	}
}

// selectAlternatives shortens a long list of valid names to those that resemble the unresolved one.
func selectAlternatives(d *diagnostic.Diagnostic) []string {
	unresolved := d.RootCause.Unresolved
	if unresolved == "" || len(d.Alternatives) <= maxGroupAlternatives {
		return Truncate(d.Alternatives, maxGroupAlternatives)
	}
	written := strings.ToLower(unresolved[strings.LastIndexAny(unresolved, ":.")+1:])
	affixLength := min(len(written), minAffixLength)
	similar := slices.DeleteFunc(slices.Clone(d.Alternatives), func(name string) bool {
		isSuggested := slices.ContainsFunc(d.Fixes, func(fix diagnostic.Fix) bool { return strings.Contains(fix.Message, "`"+name+"`") })
		name = strings.ToLower(name)
		return !isSuggested && !strings.Contains(name, written[:affixLength]) && !strings.HasSuffix(name, written[len(written)-affixLength:])
	})
	return Truncate(similar, maxGroupAlternatives)
}

// hasMissingPayload reports whether a variant that has no arm has a payload, whose type the group omits.
func hasMissingPayload(d *diagnostic.Diagnostic) bool {
	return slices.ContainsFunc(d.Symbols, func(symbol diagnostic.Symbol) bool {
		return slices.ContainsFunc(symbol.Variants, func(v diagnostic.Variant) bool { return v.Payload != "" && slices.Contains(d.MissingVariants, v.Name) })
	})
}

// addSites lists each diagnostic's position, or each import that it stands for.
func (g *Group) addSites() {
	for _, d := range g.diagnostics {
		if len(d.RootCause.FailedImports) == 0 {
			g.Sites = append(g.Sites, d.Position().String())
		}
		for _, failed := range d.RootCause.FailedImports {
			g.Sites, g.Imports = append(g.Sites, failed.String()), append(g.Imports, failed.Path)
		}
	}
	slices.Sort(g.Imports)
	g.Count, g.Imports = len(g.Sites), slices.Compact(g.Imports)
	if len(g.Imports) == 1 {
		g.Imports = nil
	}
}

// addMissingMembers describes a group whose repair is in the types, and not at the sites.
func (g *Group) addMissingMembers() {
	root := &g.diagnostics[0].RootCause
	g.Cause, g.Add = root.RequiredBy, root.MissingMembers
	g.Help, g.Constraints = "Declare each member in `add` on each of `types`, and in each literal among `sites`.", nil
	isListed, typeUseCount := map[TypeToExtend]bool{}, 0
	for _, d := range g.diagnostics {
		if d.Code != g.Code && !slices.Contains(g.OtherCodes, d.Code) {
			g.OtherCodes = append(g.OtherCodes, d.Code)
		}
		incomplete := d.RootCause.IncompleteType
		if incomplete.Entity != "" {
			extended := TypeToExtend{Type: incomplete.Entity}
			if incomplete.Position.File != "" {
				// The location identifies the module more briefly than its path does.
				extended = TypeToExtend{incomplete.Entity[strings.LastIndexByte(incomplete.Entity, ':')+1:], incomplete.Position.String()}
			}
			if !isListed[extended] {
				isListed[extended], g.Types = true, append(g.Types, extended)
			}
			typeUseCount++
		}
		if incomplete.Entity == "" || typeUseCount <= maxTypeUseSites {
			g.Sites = append(g.Sites, d.Position().String())
		}
	}
	slices.SortStableFunc(g.Types, func(a, b TypeToExtend) int { return strings.Compare(a.Location, b.Location) })
	if len(g.Types) > 0 {
		g.addQuery("implementations", g.Cause)
	}
}

// quoteShellWord returns word as one argument of a POSIX shell command.
func quoteShellWord(word string) string {
	isSpecial := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./:=@+", r)
	}
	if !strings.ContainsFunc(word, isSpecial) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
