package main

import (
	"os"
	"strings"
	"testing"
)

func TestNoticesCoverLibrariesAndData(t *testing.T) {
	notices, err := collectNotices(os.Environ())
	if err != nil {
		t.Fatal(err)
	}
	for _, expected := range []string{"==== Go LICENSE", "==== golang.org/x/tools v", "==== github.com/BurntSushi/toml v", "words/NOTICE ====", "SCOWL"} {
		if !strings.Contains(string(notices), expected) {
			t.Errorf("the notices do not contain %q", expected)
		}
	}
	if strings.Contains(string(notices), "pgregory.net/rapid") {
		t.Error("the notices cover a library that only tests use")
	}
}
