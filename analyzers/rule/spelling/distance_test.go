package spelling

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hbollon/go-edlib"
)

func TestDistanceAgreesWithTheFullTable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string {
		letters := make([]rune, random.IntN(6))
		for i := range letters {
			letters[i] = []rune("abö寸")[random.IntN(4)]
		}
		return string(letters)
	}
	for range 20000 {
		a, b := word(), word()
		if actual, expected := Distance(a, b), min(edlib.OSADamerauLevenshteinDistance(a, b), MaxEditDistance+1); actual != expected {
			t.Fatalf("Distance(%q, %q) = %d, expected %d", a, b, actual, expected)
		}
	}
}

func TestNearestComeFirst(t *testing.T) {
	candidates := []string{"Label", "Heights", "Weight", "Height", "Weight", "Xeight"}
	matches := Nearest("Xeight", candidates)
	if expected := []Match{{"Weight", 1}, {"Height", 1}, {"Heights", 2}}; !slices.Equal(matches, expected) {
		t.Errorf("got %v, expected %v", matches, expected)
	}
	if actual, expected := NearFirst(matches, candidates), []string{"Weight", "Height", "Heights", "Label", "Xeight"}; !slices.Equal(actual, expected) {
		t.Errorf("got %v, expected %v", actual, expected)
	}
}

func TestSpellerAgreesWithLikely(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	names := make([]string, 400)
	for i := range names {
		for range 2 + random.IntN(5) {
			names[i] += string([]rune("abcdeAB_1ö")[random.IntN(10)])
		}
	}
	var speller Speller
	for _, name := range slices.Concat(names, names[:50]) {
		if actual, expected := speller.Likely(name, names[200:]), Likely(name, names[200:]); !slices.Equal(actual, expected) {
			t.Fatalf("%s: got %v, expected %v", name, actual, expected)
		}
	}
}

func TestLikelyOmitsUnrelatedShortNames(t *testing.T) {
	actual := Likely("util", []string{"nil", "utils", "uint", "Util"})
	if expected := []Match{{"utils", 1}, {"Util", 1}}; !slices.Equal(actual[:2], expected) || slices.Contains(actual, Match{"nil", 2}) {
		t.Errorf("Likely returned %v, expected %v first and no nil", actual, expected)
	}
}

func BenchmarkNearest(b *testing.B) {
	candidates := make([]string, 5000)
	for i := range candidates {
		candidates[i] = fmt.Sprint("Variant", i)
	}
	for b.Loop() {
		Nearest("Varaint4999", candidates)
	}
}
