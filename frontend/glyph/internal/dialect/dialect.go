// Package dialect generates Glyph source text for patterns, imports and fixes.
package dialect

import "github.com/surelint/surelint/frontend/ir"

// Dialect implements [ir.Dialect].
type Dialect struct{}

// Words implements [ir.Dialect].
func (Dialect) Words() *ir.Words { return &words }

var words = ir.Words{Match: "match", Arm: "arm", CatchAll: "else", Variant: "variant", Unit: "module", Failure: "`Result`"}
