package examples_test

import "testing"

func TestLibraryBehaviorFollowsTheVersion(t *testing.T) {
	const source = `module main
import std/regex
import std/string

const SHOUT = string.upper("a")

@example regex.replace_all("b", "ab", "$&$&") == "abb"
@example string.split("😀", "") == ["😀"]
@example regex.replace_all("b", "ab", "c") == "ac"
@example SHOUT == "a"
@example 1 + 1 == 3
pub const ONE = 1
`
	for _, test := range []struct {
		config                 string
		passed, failed, notRun int
	}{
		{`glyph-version = "0.1.297"`, 2, 3, 0},
		{`glyph-version = "0.1.298"`, 3, 2, 0},
		{`glyph-version = "0.1.300"`, 2, 3, 0},
		{``, 1, 2, 2},
		{`glyph-version = "9.0.0"`, 2, 1, 2},
	} {
		t.Run(test.config, func(t *testing.T) {
			assertCounts(t, runCheck(t, files{"rules.toml": test.config, "main.glyph": source}), test.passed, test.failed, test.notRun)
		})
	}
}

func TestSearchOfMillionsOfStepsRuns(t *testing.T) {
	assertCounts(t, runCheck(t, files{"main.glyph": `module main
@example count_paths(11, 11) == 705432
pub fn count_paths(rows: number, columns: number) -> number {
  return match rows == 0 || columns == 0 {
    true => 1,
    false => count_paths(rows - 1, columns) + count_paths(rows, columns - 1),
  }
}
`}), 1, 0, 0)
}
