package check

import (
	"slices"
	"testing"

	"github.com/surelint/surelint/frontend/glyph/internal/stdlib"
	"github.com/surelint/surelint/frontend/glyph/release"
)

func TestEverySignatureParsesAndResolves(t *testing.T) {
	for _, version := range []string{"", "0.1.0", "0.1.47", "0.1.79", "0.1.128", "0.1.195", "0.1.300", release.Verified, "9.0.0"} {
		library := newLibrary(release.NewRange(version))
		for file := range library.modules {
			module, faults := library.declare(file)
			for _, fault := range faults {
				t.Errorf("%s at %q: %s %q at byte %d", file, version, fault.Kind.Name, fault.Name, fault.Span.Start)
			}
			if len(module.entities) == 0 {
				t.Errorf("%s at %q declares nothing", file, version)
			}
		}
	}
}

// A module or an export whose lifetime starts later would be missing from every project.
func TestNoEntryIsNewerThanTheVerifiedRelease(t *testing.T) {
	library := newLibrary(release.NewRange(release.Verified))
	if !slices.Equal(library.Paths(), stdlib.Paths()) {
		t.Errorf("the verified release has the modules %v, expected %v", library.Paths(), stdlib.Paths())
	}
	for file, module := range library.modules {
		for name, lifetime := range module.signatures().Unavailable {
			if !library.releases.AllHave(lifetime.Since) {
				t.Errorf("%s.%s is from %s", file, name, lifetime.Since)
			}
		}
	}
}
