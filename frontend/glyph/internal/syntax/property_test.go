package syntax

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
)

func TestSamplesParse(t *testing.T) {
	for _, source := range readSamples(t) {
		if tree := checkInvariants(t, source); len(tree.Faults) > 0 {
			t.Error(formatFaults(source, tree))
		}
	}
}

func TestEncodingVariantsParseIdentically(t *testing.T) {
	sources := append(readSamples(t), "const a = \"x\ny\\n\"\nconst b = \"\"\"x\n${a}\ny\"\"\"\n")
	for _, source := range sources {
		expected := formatTree(parse(source).Root)
		for name, variant := range map[string]string{
			"CRLF":             strings.ReplaceAll(source, "\n", "\r\n"),
			"BOM":              ir.BOM + source,
			"no final newline": strings.TrimSuffix(source, "\n"),
		} {
			if tree := checkInvariants(t, variant); len(tree.Faults) > 0 || formatTree(tree.Root) != expected {
				t.Errorf("%s: %s\n%s", name, formatFaults(variant, tree), formatTree(tree.Root))
			}
		}
	}
}

func TestOneDeletedTokenIsOneFault(t *testing.T) {
	invalidCount, singleFaultCount := 0, 0
	for _, source := range readSamples(t) {
		for _, token := range Tokenize(source) {
			if count := len(checkInvariants(t, source[:token.Start]+source[token.End:]).Faults); count > 0 {
				invalidCount++
				if count == 1 {
					singleFaultCount++
				}
			}
		}
	}
	if singleFaultCount*100 < invalidCount*97 {
		t.Errorf("only %d of %d mutants have exactly one fault", singleFaultCount, invalidCount)
	}
}

func TestMutatedProgramsKeepInvariants(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	foreignTokens := strings.Fields("; ' ` \" # /* => :: += if else while function export not ${ \\ < </ ? as | 0x é")
	for _, source := range readSamples(t) {
		tokens := Tokenize(source)
		for range 500 {
			mutant := source
			for range 1 + random.IntN(4) {
				at, other := tokens[random.IntN(len(tokens))], tokens[random.IntN(len(tokens))]
				text := source[other.Start:other.End]
				if random.IntN(2) == 0 {
					text = foreignTokens[random.IntN(len(foreignTokens))]
				}
				start := min(at.Start, len(mutant))
				mutant = mutant[:start] + text + " " + mutant[min(start+random.IntN(2)*(at.End-at.Start), len(mutant)):]
			}
			checkInvariants(t, mutant)
		}
	}
}

func FuzzLex(f *testing.F) {
	for _, source := range readSamples(f) {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		end := len(source) - len(strings.TrimPrefix(source, ir.BOM))
		for _, token := range append(Tokenize(source), Token{Start: len(source), End: len(source) + 1}) {
			if token.Start < end || token.End <= token.Start || strings.Trim(source[end:token.Start], " \t\r\n") != "" {
				t.Fatalf("%v does not follow offset %d", token, end)
			}
			end = token.End
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, source := range readSamples(f) {
		for part := range strings.SplitSeq(source, "\n\n") {
			f.Add(part)
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		// Errors in a body can change how the rest of the file is recovered, so the
		// importers of a file with faults always use the Declarations parse.
		if tree := checkTreeInvariants(t, source); len(tree.Faults) == 0 {
			checkModesAgree(t, source, tree)
		}
		Parse(source, Library, release.NewRange(""), new(Arena))
	})
}

func BenchmarkParse(b *testing.B) {
	source := strings.Repeat(strings.ReplaceAll(strings.Join(readSamples(b), "\n"), "module ", "import "), 20)
	for name, mode := range map[string]Mode{"full": Full, "declarations": Declarations} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(source)))
			b.ReportAllocs()
			var arena Arena
			for b.Loop() {
				Parse(source, mode, release.NewRange(""), &arena)
				arena.Reset()
			}
		})
	}
}
