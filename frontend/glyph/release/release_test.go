package release

import "testing"

func TestRange(t *testing.T) {
	for _, test := range []struct {
		version, since          string
		allHave, anyHas, isOpen bool
	}{
		{"0.1.80", "0.1.80", true, true, false},
		{"0.1.80", "0.1.128", false, false, false},
		{"0.1.128", "0.1.80", true, true, false},
		{"0.1.200-rc.1", "0.1.200", true, true, false},
		{"0.1.0", "", true, true, false},
		{"", Baseline, true, true, false},
		{"", "0.1.129", false, true, false},
		{"", Verified, false, true, false},
		{"", "9.0.0", false, false, false},
		{Verified, Verified, true, true, false},
		{"8", Verified, true, true, true},
		{"8.0.0", "7.0.0", false, true, true},
		{"99999999999999999999999.0.0", Verified, true, true, true},
	} {
		r := NewRange(test.version)
		if r.AllHave(test.since) != test.allHave || r.AnyHas(test.since) != test.anyHas || r.IsOpen() != test.isOpen {
			t.Errorf("%+v: got %t, %t, %t", test, r.AllHave(test.since), r.AnyHas(test.since), r.IsOpen())
		}
	}
}
