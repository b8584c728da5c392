package address

import "testing"

func TestConvertGoName(t *testing.T) {
	for name, expected := range map[string]string{
		"io.Copy":                             "io::Copy",
		"net/http.Get":                        "net/http::Get",
		"os.File.Sync":                        "os::File.Sync",
		"(*os.File).Sync":                     "os::File.Sync",
		"(*os.File).*":                        "os::File.*",
		"(*example.com/m.list[T]).push":       "example.com/m::list.push",
		"example.com/m.flush":                 "example.com/m::flush",
		"gopkg.in/yaml.v3.Unmarshal":          "gopkg.in/yaml.v3::Unmarshal",
		"(*gopkg.in/yaml.v3.Encoder).Close":   "gopkg.in/yaml.v3::Encoder.Close",
		"github.com/BurntSushi/toml.Marshal":  "github.com/BurntSushi/toml::Marshal",
		"github.com/BurntSushi/toml::Marshal": "github.com/BurntSushi/toml::Marshal",
	} {
		if actual := ConvertGoName(name); actual != expected || !IsPattern(actual) {
			t.Errorf("ConvertGoName(%q) = %q, expected the pattern %q", name, actual, expected)
		}
	}
}

func TestMalformedPatterns(t *testing.T) {
	for _, text := range []string{"", "Close", "::Now", "time::", "time::Now()", "*os::File", "os::(*File).Sync", "os::File::Sync", "os::*.Close", "a::B.c.d", "a/::B", "time:: Now"} {
		if IsPattern(text) {
			t.Errorf("IsPattern(%q) = true", text)
		}
	}
}
