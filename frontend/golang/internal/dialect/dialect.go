// Package dialect formats patterns and import edits as Go source.
package dialect

import "github.com/surelint/surelint/frontend/ir"

// Dialect implements [ir.Dialect].
type Dialect struct{}

// Words implements [ir.Dialect].
func (Dialect) Words() *ir.Words { return &words }

var words = ir.Words{Match: "switch", Arm: "case", CatchAll: "default", Variant: "member", Unit: "package", Failure: "error"}
