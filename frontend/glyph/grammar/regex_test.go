package grammar_test

import (
	"testing"

	"github.com/surelint/surelint/frontend/glyph/grammar"
)

func TestValidateRegexAcceptsAnnexB(t *testing.T) {
	for _, pattern := range []string{
		``, `a|`, `]`, `}`, `a{`, `a{,2}`, `a{2,}?`, `[]`, `[^]`, `[\d-a]`, `[a-]`, `[\x41-\u005A]`, `[\0-\7]`, `(?=a)*`,
		`(?<!a)b`, `\k`, `\8`, `\c`, `\k<n>(?<n>a)`, `😀+`,
	} {
		if err := grammar.ValidateRegex(pattern); err != nil {
			t.Errorf("ValidateRegex(%q) = %v, expected no error", pattern, err)
		}
	}
}

func TestValidateRegexLocatesErrors(t *testing.T) {
	for pattern, expected := range map[string]string{
		`a(b`:            "unterminated group at position 1",
		`a)`:             "unmatched `)` at position 1",
		`a**`:            "nothing to repeat at position 2",
		`^*`:             "nothing to repeat at position 1",
		`{2}`:            "nothing to repeat at position 0",
		`(?<=a)+`:        "nothing to repeat at position 6",
		`a{3,2}`:         "repetition counts out of order at position 1",
		`x[a`:            "unterminated character class at position 1",
		`[z-a]`:          "character range out of order at position 1",
		`[😀-😎]`:          "character range out of order at position 2",
		`a\`:             "`\\` ends the pattern at position 1",
		`(?i:a)`:         "invalid group at position 0",
		`(?<1>a)`:        "invalid group name at position 0",
		`(?<n>a)(?<n>b)`: "duplicate group name at position 7",
		`(?<n>a)\k<m>`:   "`\\k` names no group at position 7",
	} {
		if err := grammar.ValidateRegex(pattern); err == nil || err.Error() != expected {
			t.Errorf("ValidateRegex(%q) = %v, expected %q", pattern, err, expected)
		}
	}
}

func FuzzValidateRegex(f *testing.F) {
	f.Add(`(?<n>[a-\x7f]{1,2})\k<n>|\c`)
	f.Fuzz(func(t *testing.T, pattern string) {
		if grammar.ValidateRegex(pattern) != nil {
			return
		}
		if err := grammar.ValidateRegex("(?:" + pattern + ")"); err != nil {
			t.Errorf("%q is valid, and invalid in a group: %v", pattern, err)
		}
	})
}
