package diagnostic

import (
	"bytes"
	"encoding/json"
	"strings"
)

// Text is a string that is null in JSON when it is empty.
type Text string

// MarshalJSON implements json.Marshaler.
func (t Text) MarshalJSON() ([]byte, error) {
	if t == "" {
		return []byte("null"), nil
	}
	needsNoEscape := func(r rune) bool { return r >= ' ' && r <= '~' && r != '"' && r != '\\' }
	if strings.TrimFunc(string(t), needsNoEscape) == "" {
		return []byte(`"` + t + `"`), nil
	}
	// json.Marshal would escape the angle brackets of every generic type.
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(string(t))
	return text.Bytes(), err
}
