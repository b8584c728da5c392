package baseline

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const validEntry = `{"file":"a.go","declaration":"F","code":"E0217","message":"m","hash":"000000010000000200000003"}`

func newFileText(entries ...string) string {
	return `{"version":1,"findings":[` + strings.Join(entries, ",") + `]}`
}

func TestParseRejectsInvalidFiles(t *testing.T) {
	for text, expected := range map[string]string{
		"":                              "line 1 is not valid JSON",
		"{\n<<<<<<< HEAD\n":             "line 2 is not valid JSON",
		"null":                          `expected "version": 1`,
		`{"findings":[]}`:               `expected "version": 1`,
		`{"version":2,"findings":{}}`:   "upgrade surelint",
		`{"version":1,"finding":[]}`:    "unknown",
		newFileText(validEntry, "null"): "entry 2",
		newFileText(strings.Replace(validEntry, "a.go", "../a.go", 1)): `"file" is "../a.go"`,
		newFileText(strings.Replace(validEntry, "03", "", 1)):          "24 hexadecimal digits",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("Parse(%q) = %v, expected an error with %q", text, err, expected)
		}
	}
}

// FuzzParse checks that whatever parses is unchanged by formatting and parsing again.
func FuzzParse(f *testing.F) {
	f.Add(newFileText(validEntry, validEntry))
	f.Add("\uFEFF" + newFileText(`{"file":"é/a b.go","code":"E0200","message":"\n<\"","type":"T","missing_variants":["A"],"hash":"FFFFFFFF0000000200000003"}`))
	f.Add(`{"version":2}`)
	f.Fuzz(func(t *testing.T, text string) {
		entries, err := Parse(text)
		if err != nil {
			return
		}
		formatted, err := Format(entries)
		if err != nil {
			t.Fatal(err)
		}
		slices.SortStableFunc(entries, compareEntries)
		if reparsed, err := Parse(formatted); err != nil || !reflect.DeepEqual(reparsed, entries) {
			t.Errorf("%s parses as %v (%v), expected %v", formatted, reparsed, err, entries)
		}
	})
}

func newRandomEntries(random *rand.Rand, count, valueCount int) []Entry {
	entries := make([]Entry, count)
	next := func() int { return random.IntN(valueCount) }
	for i := range entries {
		message := fmt.Sprint("message ", next())
		entries[i] = Entry{
			File: fmt.Sprint(next(), ".go"), Name: fmt.Sprint("F", next()), Kind: "E0217", Subject: message, Message: message,
			Text: TextHash(next()), Line: TextHash(next()), Context: TextHash(next()),
		}
	}
	return entries
}

func markAllRemoved(declarations []Declaration) map[Declaration]bool {
	isRemoved := map[Declaration]bool{}
	for _, declaration := range declarations {
		isRemoved[declaration] = true
	}
	return isRemoved
}

func renameFiles(entries []Entry) []Entry {
	renamed := slices.Clone(entries)
	for i := range renamed {
		renamed[i].File = "new/" + renamed[i].File
	}
	return renamed
}

func TestMovedFindingsAreOldAndCopiesAreNew(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		recorded := newRandomEntries(random, 1+random.IntN(40), 3)
		copyCount := random.IntN(len(recorded))
		current := slices.Concat(recorded, recorded[:copyCount])
		random.Shuffle(len(current), reflect.Swapper(current))
		for _, entries := range [][]Entry{current, renameFiles(current)} {
			comparison := Compare(entries, recorded, markAllRemoved)
			if actual := comparison.CountNew(); actual != copyCount {
				t.Fatalf("%d findings are new, expected %d", actual, copyCount)
			}
			if pruned, _ := comparison.Update(true, func(*Entry) bool { return true }); !reflect.DeepEqual(pruned, recorded) {
				t.Fatalf("pruning changed %v to %v", recorded, pruned)
			}
		}
		noneRemoved := func([]Declaration) map[Declaration]bool { return nil }
		if actual := Compare(renameFiles(recorded), recorded, noneRemoved).CountNew(); actual != len(recorded) {
			t.Fatalf("%d of %d findings in other declarations are new", actual, len(recorded))
		}
	}
}

func TestCompareEditedFindings(t *testing.T) {
	recorded := Entry{File: "a.go", Name: "F", Kind: "E0217", Subject: "message", Text: 1, Line: 1, Context: 1}
	for name, test := range map[string]struct {
		edit     func(*Entry)
		expected bool
	}{
		"edited between the same lines":  {func(e *Entry) { e.Text, e.Line = 2, 2 }, true},
		"other code between other lines": {func(e *Entry) { e.Text, e.Line, e.Context = 2, 2, 2 }, false},
		"reworded message":               {func(e *Entry) { e.Subject = "other" }, true},
		"other message and code":         {func(e *Entry) { e.Subject, e.Text = "other", 2 }, false},
		"other rule":                     {func(e *Entry) { e.Kind = "E0200" }, false},
	} {
		current := recorded
		test.edit(&current)
		if actual := Compare([]Entry{current}, []Entry{recorded}, markAllRemoved).IsRecorded(0); actual != test.expected {
			t.Errorf("%s: IsRecorded = %v, expected %v", name, actual, test.expected)
		}
	}
}

// BenchmarkBaseline parses a baseline and matches it after every file was renamed.
func BenchmarkBaseline(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		for name, valueCount := range map[string]int{"distinct": count, "identical": 1} {
			entries := newRandomEntries(rand.New(rand.NewPCG(1, 2)), count, valueCount)
			text, err := Format(entries)
			if err != nil {
				b.Fatal(err)
			}
			current := renameFiles(entries)
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				for b.Loop() {
					recorded, err := Parse(text)
					if err != nil || Compare(current, recorded, markAllRemoved).CountNew() != 0 {
						b.Fatal("the entries do not match", err)
					}
				}
			})
		}
	}
}
