package js

import (
	"encoding/json"
	"slices"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"
)

func runOnMachine(t interface{ Fatal(...any) }, body func(m *Machine)) {
	m := &Machine{}
	if _, halt := m.Run(1_000_000, func() { body(m) }); halt != nil {
		t.Fatal(halt.Reason)
	}
}

func fromUnits(m *Machine, units []uint16) String {
	b := m.Builder()
	for _, unit := range units {
		b.WriteCodePoint(rune(unit))
	}
	return b.String()
}

func TestStringOperationsMatchUTF16(t *testing.T) {
	units := rapid.SliceOf(rapid.SampledFrom([]uint16{0, '"', 'a', 0xE9, 0xD7FF, 0xD83D, 0xDE00, 0xFFFD, 0xFFFF}))
	rapid.Check(t, func(t *rapid.T) {
		a, b := units.Draw(t, "a"), units.Draw(t, "b")
		cut := rapid.IntRange(0, len(a)).Draw(t, "cut")
		runOnMachine(t, func(m *Machine) {
			s := fromUnits(m, a)
			decoded, _ := m.ParseJSON(As[String](m.Stringify(s, 0)))
			for property, holds := range map[string]bool{
				"length": s.Len() == len(a),
				"slice":  m.Slice(s, cut, len(a)) == fromUnits(m, a[cut:]),
				"concat": m.Concat(s, fromUnits(m, b)) == fromUnits(m, slices.Concat(a, b)),
				"order":  s.Key() < fromUnits(m, b).Key() == (slices.Compare(a, b) < 0),
				"UTF-8":  m.UTF8(s) == string(utf16.Decode(a)),
				"JSON":   decoded == s,
			} {
				if !holds {
					t.Errorf("%s differs", property)
				}
			}
		})
	})
}

func TestNumberStringRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := Number(rapid.Float64().Draw(t, "n"))
		runOnMachine(t, func(m *Machine) {
			if back := m.ToNumber(m.ToString(n)); back != n {
				t.Errorf("%v reads back as %v", n, back)
			}
		})
	})
}

// FuzzJSON checks that a decoded value encodes to valid JSON that round-trips.
func FuzzJSON(f *testing.F) {
	for _, text := range []string{`{"b": [1e400, -0, null], "2": {"": true}}`, `"\ud83d\/\u0000é😀"`, `[1,]`, ` -1.5E+3 `} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m := &Machine{}
		m.Run(1_000_000, func() {
			v, ok := m.ParseJSON(FromUTF8(string([]rune(text))))
			if !ok {
				return
			}
			once := As[String](m.Stringify(v, 2))
			again, _ := m.ParseJSON(once)
			if !json.Valid([]byte(m.UTF8(once))) || m.Stringify(again, 2) != once {
				t.Errorf("%q encodes as %q", text, once.Key())
			}
		})
	})
}
