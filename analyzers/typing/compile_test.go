package typing

import "testing"

func TestJoinLines(t *testing.T) {
	got := joinLines("not enough return values\n\thave (number)\n\twant (int, error)")
	if expected := "not enough return values; have (number); want (int, error)"; got != expected {
		t.Errorf("got %q, expected %q", got, expected)
	}
}
