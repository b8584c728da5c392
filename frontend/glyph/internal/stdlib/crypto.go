package stdlib

import (
	"crypto/hmac"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"hash"
	"io"
	"strings"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

func (c call) callCrypto() js.Value {
	name, keyed := strings.CutPrefix(c.name, "hmac_")
	name, binary := strings.CutSuffix(name, "_bytes")
	var algorithm func() hash.Hash
	switch {
	case name == "sha1":
		algorithm = sha1.New
	case name == "sha256":
		algorithm = sha256.New
	case name == "sha512":
		algorithm = sha512.New
	case strings.HasPrefix(name, "random"):
		return c.abortSideEffect()
	default:
		return c.abortUnsupported()
	}
	input := c.utf8Arg
	if binary {
		input = c.bytesArg
	}
	digest, message := algorithm(), input(0)
	if keyed {
		digest, message = hmac.New(algorithm, []byte(input(0))), input(1)
	}
	c.ChargeSteps(100 + len(message)/2)
	_, _ = io.WriteString(digest, message) // A hash never fails.
	if binary {
		return c.newBytes(string(digest.Sum(nil)))
	}
	return c.encode("hex", string(digest.Sum(nil)))
}
