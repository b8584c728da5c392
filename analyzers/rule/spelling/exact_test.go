package spelling

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestKeyboardErrorsInCommonWordsAreTypos(t *testing.T) {
	for written, candidate := range map[string]string{
		"rowz": "rows", "mesage": "message", "naem": "name", "totl": "total", "Loadign": "Loading",
		"Labell": "Label", "Adress": "Address", "Wattts": "Watts", "Volune": "Volume", "anme": "name", "Heigjht": "Height",
		"Valume": "Volume", "Heigpht": "Height", "Tptal": "Total",
		"user_nmae": "user_name", "MAX_LENGHT": "MAX_LENGTH", "HTTPStauts2": "HTTPStatus2", "größe_totl": "größe_total",
	} {
		if reason := whyNotTypo(written, candidate); reason != "" {
			t.Errorf("whyNotTypo(%q, %q) = %q, expected a typo", written, candidate, reason)
		}
	}
}

func TestMissingEvidenceIsNamed(t *testing.T) {
	for _, test := range []struct{ written, candidate, expected string }{
		{"Rules", "rules", "letter case"},
		{"userId", "userID", "letter case"},
		{"CONTACT_UNSUBSCRIBED", "CONTACT_SUBSCRIBED", "more than one edit"},
		{"Pnedng", "Pending", "more than one edit"},
		{"user_id", "userid", "more than the spelling of one word"},
		{"ScaleX", "Scale", "more than the spelling of one word"},
		{"Kind", "Kind_", "more than the spelling of one word"},
		{"eRpoName", "RepoName", "more than the spelling of one word"},
		{"addr2", "addr1", "too short"},
		{"MinY", "MinX", "too short"},
		{"timeout_s", "timeout_ms", "too short"},
		{"recvx", "recvq", "not a common English word"},
		{"Größ", "Größe", "not a common English word"},
		{"Assignee", "Assigner", "not a common English word"},
		{"StarredAt", "StartedAt", "word of its own"},
		{"Forks", "Fork", "word of its own"},
		{"Retires", "Retries", "word of its own"},
		{"callee", "caller", "word of its own"},
		{"ident", "indent", "word of its own"},
		{"constrct", "construct", "word of its own"},
		{"Qerbose", "Verbose", "first letter"},
		{"KeySsuspend", "KeySuspend", "first letter"},
		{"muint64", "mint64", "one-letter prefix"},
		{"Activ", "Active", "last letter"},
		{"Buttonx", "Buttons", "last letter"},
		{"Promotee", "Promote", "last letter"},
		{"Tatal", "Total", "not on adjacent keys"},
		{"Widpth", "Width", "extra letter"},
	} {
		if actual := whyNotTypo(test.written, test.candidate); !strings.Contains(actual, test.expected) {
			t.Errorf("whyNotTypo(%q, %q) = %q, expected %q in it", test.written, test.candidate, actual, test.expected)
		}
	}
}

func TestTypoImpliesOneEditAndUnknownWord(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	words, alphabet := strings.Fields(string(commonWords)), []rune("aeszAZ_1ö")
	typoCount := 0
	for range 20000 {
		candidate := words[random.IntN(len(words))]
		start := random.IntN(len(candidate) + 1)
		end := min(start+random.IntN(3), len(candidate))
		written := candidate[:start] + strings.Repeat(string(alphabet[random.IntN(len(alphabet))]), random.IntN(3)) + candidate[end:]
		if whyNotTypo(written, candidate) != "" {
			continue
		}
		typoCount++
		if Distance(written, candidate) != 1 || isKnownWord(written) || strings.ContainsAny(written, "AZ_1ö") {
			t.Fatalf("%q was accepted as a typo of %q", written, candidate)
		}
	}
	if typoCount == 0 {
		t.Error("no generated name was accepted as a typo")
	}
}

func TestWordListFindsExactlyItsLines(t *testing.T) {
	for _, list := range []wordList{commonWords, rareWords, programmingTerms, "able\r\nbaker\r\n", ""} {
		words := strings.Fields(string(list))
		if !slices.IsSorted(words) {
			t.Fatalf("the list that starts with %q is not sorted", words[0])
		}
		for _, word := range words {
			if !list.contains(word) || list.contains(word+"_") || list.contains(word[:3]) {
				t.Fatalf("contains is wrong for %q, its extension or its prefix", word)
			}
		}
	}
}

func TestAdjacentKeys(t *testing.T) {
	for key, expected := range map[byte]string{'q': "aqw", 's': "adeswxz", 'g': "bfghtvy", 'm': "jkmn", 'p': "lop"} {
		actual := ""
		for other := byte('a'); other <= 'z'; other++ {
			if areAdjacentKeys(key, other) {
				actual += string(other)
			}
		}
		if actual != expected {
			t.Errorf("the keys adjacent to %c are %q, expected %q", key, actual, expected)
		}
	}
}
