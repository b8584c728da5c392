package identifier

import (
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for name, expected := range map[string]string{
		"": "", "rowCount": "row Count", "HTTPServer": "HTTP Server", "userID": "user ID",
		"MAX_SIZE": "MAX _ SIZE", "sha256Sum": "sha 2 5 6 Sum", "größeÄ": "größe Ä",
	} {
		if actual := strings.Join(Split(name), " "); actual != expected {
			t.Errorf("Split(%q) = %q, expected %q", name, actual, expected)
		}
	}
}
