package glyph_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/surelint/surelint/frontend/glyph"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
)

// repeat concatenates format, formatted with i and i-1 for each i from 1 to
// count.
func repeat(count int, format string) string {
	var out strings.Builder
	for i := range count {
		fmt.Fprintf(&out, format, i+1, i)
	}
	return out.String()
}

// generateLargePrograms returns valid programs that are each large in one
// dimension.
func generateLargePrograms(size int) map[string]map[string]string {
	const function = `
pub type Order%[1]d = { id: number, lines: Array<{ price: number }>, state: State }

pub fn total%[1]d(order: Order%[1]d) -> Result<number, string> {
  let sum = array.fold(order.lines, %[2]d, fn(sum, line) { sum + line.price })
  return match order.state {
    Open => Ok(sum),
    Failed({ reason }) => Err("order ${order.id}: ${reason}"),
  }
}
`
	chainFiles := map[string]string{"m0.glyph": "module m0\npub type T = { n: number }\npub fn f(t: T) -> T { t }\n"}
	for i := range size / 5 {
		chainFiles[fmt.Sprintf("m%d.glyph", i+1)] = fmt.Sprintf("module m%d\nimport m%d as m\npub type T = m.T\npub fn f(t: T) -> T { m.f(t) }\n", i+1, i)
	}
	singleFile := func(text string) map[string]string { return map[string]string{"main.glyph": "module main\n" + text} }
	return map[string]map[string]string{
		"functions": singleFile("import std/array\npub type State = Open | Failed({ reason: string })\n" + repeat(2*size, function)),
		"locals":    singleFile("pub fn f(v0: number) -> void {\n" + repeat(4*size, "let v%d = v%d + 1\n") + fmt.Sprintf("assert(v%d > 0)\n}\n", 4*size)),
		"variants": singleFile("pub type U<T> =\n" + repeat(size, "| V%d({ n%d: T })\n") +
			"pub fn f(u: U<number>) -> number {\nmatch u {\n" + repeat(size, "V%d({ n%[2]d }) => n%[2]d,\n") + "}\n}\n"),
		"fields": singleFile("pub type R = {\n" + repeat(size, "f%d?: number, // %d\n") + "}\npub const A: R = {\n" + repeat(size, "f%d: %d,\n") + "}\n"),
		"chain":  chainFiles,
	}
}

func newRepositoryFromFiles(t testing.TB, files map[string]string) *repository {
	var archive txtar.Archive
	for name, text := range files {
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(text)})
	}
	return newRepository(t, string(txtar.Format(&archive)))
}

func TestLargeProgramsAreClean(t *testing.T) {
	for name, files := range generateLargePrograms(500) {
		t.Run(name, func(t *testing.T) {
			repo := newRepositoryFromFiles(t, files)
			assertSameLines(t, repo.listFaults(repo.plan(".")), nil)
		})
	}
}

// BenchmarkFrontend plans, fingerprints, parses and checks on one core.
func BenchmarkFrontend(b *testing.B) {
	for name, files := range generateLargePrograms(5000) {
		b.Run(name, func(b *testing.B) {
			repo, lines := newRepositoryFromFiles(b, files), 0
			for _, text := range files {
				lines += strings.Count(text, "\n")
			}
			b.ReportAllocs()
			for b.Loop() {
				repo.frontend = glyph.New()
				for _, target := range repo.plan(".") {
					target.Fingerprint(plan.LoadBodies)
					repo.visit([]*plan.Target{target}, func(*ir.Unit) {})
				}
			}
			b.ReportMetric(float64(lines*b.N)/b.Elapsed().Seconds(), "lines/s")
		})
	}
}
