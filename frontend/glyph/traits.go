package glyph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/frontend/glyph/internal/check"
	"github.com/surelint/surelint/frontend/glyph/internal/layout"
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/internal/plan"
)

var traits = plan.Traits{
	RejectsRuleErrors: true, LoadsFast: true,
	IsEnforced: isEnforced, FindPinnedVersion: layout.PinnedVersion, ExplainUnverified: explainUnverified,
}

// Traits implements [plan.Frontend].
func (*frontend) Traits() *plan.Traits { return &traits }

func isEnforced(version, since string) bool { return release.NewRange(version).AllHave(since) }

// limitCodes are the codes for what Glyph has yet to implement or recognize,
// rather than for what is wrong. A later release may accept such code.
var limitCodes = []string{"E0005", "E0010", "E0011", "E0116", "E0221", "E0300", "E0302", "E0303", "E0304"}

func explainUnverified(version, code, insertedText string) (errorReason, fixReason string) {
	releases := release.NewRange(version)
	switch {
	case !releases.IsOpen():
	case slices.Contains(limitCodes, code):
		errorReason = fmt.Sprintf("Glyph %s rejects this, but %s may accept it", release.Verified, version)
		fixReason = errorReason
	case mentionsLibrary(insertedText, check.LoadLibrary(releases)):
		fixReason = fmt.Sprintf("the fix uses the standard library of Glyph %s, which %s may have changed", release.Verified, version)
	}
	return errorReason, fixReason
}

// mentionsLibrary reports whether code imports a module of the library or
// selects from one. std/option and std/result also export parts of the language,
// so importing them does not count.
func mentionsLibrary(code string, library *check.Library) bool {
	return slices.ContainsFunc(library.Paths(), func(path string) bool {
		name := strings.TrimPrefix(path, "std/")
		return strings.Contains(code, path) && name != "option" && name != "result" || strings.Contains(code, name+".")
	})
}

// describeOpenVersions returns a note for each version past the verified release
// that a requested module has.
func describeOpenVersions(modules []*module) []string {
	var notes []string
	for _, m := range modules {
		if !m.Requested || !m.releases.IsOpen() {
			continue
		}
		note := fmt.Sprintf("Glyph %s is newer than the verified release, %s, so uses of its standard library were not checked", m.Version, release.Verified)
		if !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}
