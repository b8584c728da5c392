package dialect

import (
	"go/token"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// PropagateFailure implements [ir.Dialect].
func (Dialect) PropagateFailure(at *ir.Node, value string, _ ir.Type) []string {
	results, ok := formatErrorReturn(at)
	if !ok {
		return nil
	}
	if !token.IsIdentifier(value) {
		return []string{"if err := " + value + "; err != nil {", "\treturn " + results, "}"}
	}
	return []string{"if " + value + " != nil {", "\treturn " + strings.TrimSuffix(results, "err") + value, "}"}
}
