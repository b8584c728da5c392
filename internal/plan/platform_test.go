package plan

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestPortsMatchTheToolchain(t *testing.T) {
	output, err := exec.Command("go", "tool", "dist", "list").Output()
	if err != nil {
		t.Fatal(err)
	}
	var actual []string
	for goos, architectures := range ListPorts() {
		for _, goarch := range architectures {
			actual = append(actual, goos+"/"+goarch)
		}
	}
	slices.Sort(actual)
	if expected := strings.Fields(string(output)); !slices.Equal(actual, expected) {
		t.Errorf("ListPorts has %q, expected %q", actual, expected)
	}
}

func FuzzParsePlatform(f *testing.F) {
	for _, seed := range []string{"linux/amd64", "windows/arm64+b+a+b", "linux/amd64+", "/", "linux/amd64/v3", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		platform, err := ParsePlatform(text)
		if err != nil {
			return
		}
		reparsed, err := ParsePlatform(string(platform))
		if err != nil || reparsed != platform {
			t.Errorf("%q parses as %q, which parses as %q, %v", text, platform, reparsed, err)
		}
	})
}
