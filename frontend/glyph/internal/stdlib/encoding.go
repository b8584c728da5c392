package stdlib

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"strings"
	"unicode/utf8"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

func (c call) callEncoding() js.Value {
	switch format, direction, _ := strings.Cut(c.name, "_"); direction {
	case "encode":
		return c.encode(format, c.utf8Arg(0))
	case "decode":
		if text := c.decode(format); utf8.ValidString(text) {
			return c.NewString(text)
		}
	}
	return c.abortUnsupported()
}

type codec interface {
	EncodeToString([]byte) string
	DecodeString(string) ([]byte, error)
}

type hexCodec struct{}

func (hexCodec) EncodeToString(b []byte) string        { return hex.EncodeToString(b) }
func (hexCodec) DecodeString(s string) ([]byte, error) { return hex.DecodeString(s) }

func (c call) lookupCodec(format string) codec {
	switch format {
	case "base32":
		return base32.StdEncoding
	case "base64":
		return base64.StdEncoding
	case "base64url":
		return base64.RawURLEncoding
	case "hex":
	default:
		c.abortUnsupported()
	}
	return hexCodec{}
}

func (c call) encode(format, data string) js.String {
	c.ChargeAllocation(3 * len(data))
	return c.NewString(c.lookupCodec(format).EncodeToString([]byte(data)))
}

// decode accepts only the canonical encoding, because decoders differ in which
// other input they accept.
func (c call) decode(format string) string {
	text := c.chargeDecode(c.stringArg(0))
	if format == "hex" {
		text = strings.ToLower(text)
	}
	data, err := c.lookupCodec(format).DecodeString(text)
	if err != nil || c.encode(format, string(data)).Key() != text {
		js.AbortUnsupported(c.qualifiedName() + " of non-canonical input")
	}
	return string(data)
}
