package driver_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/surelint/surelint/driver"
)

var corpus = flag.String("corpus", "", "a directory for BenchmarkCheck to run on, in place of generated projects")

// generateProjects writes count Glyph projects, with errors if mutated is set.
func generateProjects(b *testing.B, count int, mutated bool) *project {
	p := newProject(b, "")
	for seed := range count {
		g := newGenerator(seed)
		files := g.generateProgram("glyph")
		if mutated {
			g.mutate(files)
		}
		files["package.json"] = `{"glyph": {}}`
		for name, text := range files {
			p.write(fmt.Sprintf("p%d/%s", seed, name), text)
		}
	}
	return p
}

func BenchmarkCheck(b *testing.B) {
	p := generateProjects(b, 300, false)
	if *corpus != "" {
		p.Dir = *corpus
	}
	p.Ignore = []string{"E04"}
	for _, mode := range []string{"uncached", "cached"} {
		b.Run(mode, func(b *testing.B) {
			p.NoCache = strings.HasPrefix(mode, "un")
			p.check()
			b.ReportAllocs()
			for b.Loop() {
				p.check()
			}
		})
	}
}

func BenchmarkFix(b *testing.B) {
	p := generateProjects(b, 300, true)
	p.NoCache = true
	b.ReportAllocs()
	for b.Loop() {
		_, err := p.newEngine().Fix(b.Context(), driver.FixRequest{})
		p.requireNoError(err)
	}
}
