package cli

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/bundle"
	"github.com/surelint/surelint/driver/internal/metadata"
)

// Group is a set of analyzers that are on by default, and that one name selects,
// configures and suppresses.
type Group struct {
	Name string
	// Severity, if set, is the default severity of the analyzers' findings.
	Severity  diagnostic.Severity
	Analyzers []*analysis.Analyzer
}

// addGroups records the defaults of each group, and returns analyzers with the groups' own appended.
func addGroups(analyzers []*analysis.Analyzer, groups []Group) ([]*analysis.Analyzer, error) {
	for _, group := range groups {
		if err := group.validate(); err != nil {
			return nil, err
		}
		for _, analyzer := range group.Analyzers {
			if other := metadata.Get(analyzer).Group; other != "" && other != group.Name {
				return nil, fmt.Errorf("analyzer %s is in the groups %s and %s, but may be in only one", analyzer.Name, other, group.Name)
			}
			metadata.Update(analyzer, func(m *metadata.Metadata) { m.Group, m.Severity = group.Name, group.Severity })
		}
		analyzers = slices.Concat(analyzers, group.Analyzers)
	}
	return analyzers, nil
}

func (g Group) validate() error {
	name := strings.ToLower(g.Name)
	switch {
	case name == "" || strings.ContainsAny(name, ", \t/:"):
		return fmt.Errorf("the group name %q must be one word", g.Name)
	case name == "default" || name == "standard" || name == "all" || bundle.Suites()[name] != nil:
		return fmt.Errorf("the group name %q is that of a built-in group", g.Name)
	case g.Severity != "" && g.Severity != diagnostic.Error && g.Severity != diagnostic.Warning:
		return fmt.Errorf(`the severity of the group %s is %q, but must be "error" or "warning"`, g.Name, g.Severity)
	}
	return nil
}
