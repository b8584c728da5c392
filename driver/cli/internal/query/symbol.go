package query

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	gomodule "golang.org/x/mod/module"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/nearest"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
)

// Symbol is the description of a symbol used in diagnostics, without
// truncation.
type Symbol struct {
	diagnostic.Symbol
	// Location is the span of the declared name, or nil for a symbol outside the
	// project.
	Location *Location `json:"location"`
}

// Symbol describes an entity: `module::name` or `module::Type.member`.
func (s Scope) Symbol(ctx context.Context, address string) (*Symbol, error) {
	e, err := s.resolve(ctx, address)
	if err != nil {
		return nil, err
	}
	return &e.Symbol, nil
}

// entity describes a symbol without retaining the unit in which it was found.
type entity struct {
	Symbol
	language ir.Language
	name     string
	// file is the declaring file, or "" if no target contains the declaration.
	file string
	// set is the address of the sum type that the entity is, aliases or is a
	// variant of.
	set      string
	variants []variant
	// requirements are the members of an interface, and otherwise empty.
	requirements []requirement
}

type variant struct{ name, value, address string }

// searchResult is the result of searching one unit for an address.
type searchResult struct {
	found *entity
	// candidateAddresses lists the other addresses seen, for suggestions.
	candidateAddresses []string
}

// resolve searches the module named in address, then the project's uses of
// library symbols, and finally library modules that the project does not
// import.
func (s Scope) resolve(ctx context.Context, address string) (*entity, error) {
	module, path, _ := strings.Cut(address, "::")
	var project *plan.Target
	isTarget := false
	selectDeclaring := filterTargets(func(t *plan.Target) bool {
		if t.Reported && len(t.Files) > 0 && (project == nil || project.Language != ir.Glyph && strings.HasPrefix(module, "std/")) {
			project = t
		}
		isTarget = isTarget || t.Path == module
		return t.Path == module
	})
	inDeclarations := func(v *unitContext) []searchResult { return []searchResult{v.searchDeclarations(address)} }
	inUses := func(v *unitContext) []searchResult { return []searchResult{v.searchUses(address)} }

	searches, completeness, err := collect(ctx, s, selectDeclaring, inDeclarations)
	searchIfNotFound := func(s Scope, selectTargets targetSelector, find func(*unitContext) []searchResult) {
		if err == nil && !slices.ContainsFunc(searches, func(s searchResult) bool { return s.found != nil }) {
			var next []searchResult
			next, _, err = collect(ctx, s, selectTargets, find)
			searches = append(searches, next...)
		}
	}
	if !isTarget {
		searchIfNotFound(s, nil, inUses)
		if probe, ok := s.newProbeScope(project, module, path); ok {
			searchIfNotFound(probe, nil, inUses)
		}
	}
	if err != nil {
		return nil, err
	}
	e, err := s.selectEntity(address, searches)
	if err != nil && len(completeness.Unchecked) > 0 {
		err = fmt.Errorf("%w (%s did not load or parse)", err, completeness.Unchecked[0])
	} else if err != nil {
		completeness = s.addUncheckedMentions(completeness, path[strings.LastIndexByte(path, '.')+1:])
		if len(completeness.Unchecked) > 0 {
			err = fmt.Errorf("%w (build constraints exclude %s, which mentions it; see --tags and --platforms)", err, completeness.Unchecked[0])
		}
	}
	return e, err
}

// newProbeScope returns a scope with one overlay file, in neighbor's directory,
// that references the entity.
func (s Scope) newProbeScope(neighbor *plan.Target, module, path string) (Scope, bool) {
	name, _, _ := strings.Cut(path, ".")
	if neighbor == nil || !token.IsIdentifier(name) || gomodule.CheckImportPath(module) != nil {
		return s, false
	}
	file := filepath.Join(filepath.Dir(neighbor.Files[0]), "surelintprobe.glyph")
	text := fmt.Sprintf("module surelintprobe\n\nimport %s { %s }\n", module, name)
	if neighbor.Language == ir.Go {
		file = filepath.Join(filepath.Dir(file), "surelintprobe", "probe.go")
		text = fmt.Sprintf("package probe\n\nimport m %q\n\nvar _ = m.%s\n\nvar _ m.%[2]s\n", module, name)
	} else if !strings.HasPrefix(module, "std/") {
		return s, false
	}
	return Scope{s.Engine, driver.Request{Paths: []string{file}, Overlay: map[string]string{file: text}}}, true
}

// selectEntity returns the entity in searches, or an error if there is none or
// it is ambiguous.
func (s Scope) selectEntity(address string, searches []searchResult) (*entity, error) {
	var found *entity
	var files, candidateAddresses []string
	for _, search := range searches {
		candidateAddresses = append(candidateAddresses, search.candidateAddresses...)
		if e := search.found; e != nil {
			// Prefer a Go package's test variant, which can have more members.
			previous := found
			if found == nil || len(e.variants) > len(found.variants) {
				found = e
			}
			found.addVariants(cmp.Or(previous, e))
			found.addVariants(e)
			if e.file != "" && !slices.ContainsFunc(files, func(file string) bool { return e.isDeclaredIn(s.Engine.Resolve(file)) }) {
				files = append(files, s.Engine.Relative(e.file))
			}
		}
	}
	switch {
	case len(files) > 1:
		return nil, fmt.Errorf("`%s` is declared by %d projects, in %s: pass the directory of one project after the entity", address, len(files), strings.Join(files, ", "))
	case found != nil:
		return found, nil
	}
	slices.Sort(candidateAddresses)
	return nil, fmt.Errorf("unknown entity `%s`%s", address, formatSuggestion(address, slices.Compact(candidateAddresses)))
}

// formatSuggestion suggests the addresses with the same last component as
// written, or else the nearest one.
func formatSuggestion(written string, addresses []string) string {
	const maxSuggestions = 5
	name := written[strings.LastIndexAny(written, ":.")+1:]
	sameName := slices.DeleteFunc(slices.Clone(addresses), func(address string) bool {
		return address[strings.LastIndexAny(address, ":.")+1:] != name
	})
	if len(sameName) > 0 && len(sameName) <= maxSuggestions {
		return "; the nearest is `" + strings.Join(sameName, "` or `") + "`"
	}
	if len(sameName) > 0 {
		addresses = sameName
	}
	if !strings.Contains(written, "::") {
		return ": write `module::name` or `module::Type.member`" + nearest.FormatHint(written, addresses)
	}
	return nearest.FormatHint(written, addresses)
}
