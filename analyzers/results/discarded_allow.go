package results

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule/address"
)

// allowedCall is an item of the `allow` option.
type allowedCall struct {
	// patterns match the function.
	patterns []string
	// argument, if set, is the address of the first argument or of its type,
	// as in errcheck's `fmt.Fprint(os.Stderr)`.
	argument string
}

func parseAllowList(items []string) []allowedCall {
	calls := make([]allowedCall, len(items))
	for i, item := range items {
		calls[i] = parseAllowItem(item)
	}
	return calls
}

// parseAllowItem returns no patterns for a malformed item.
func parseAllowItem(item string) allowedCall {
	var call allowedCall
	function := strings.TrimSpace(item)
	if open := strings.LastIndexByte(function, '('); open > 0 && strings.HasSuffix(function, ")") {
		call.argument = address.ConvertGoName(strings.TrimPrefix(function[open+1:len(function)-1], "*"))
		if !address.IsPattern(call.argument) {
			return call
		}
		function = function[:open]
	}
	// `a.b*` is both the start of a module path and a Go name with a wildcard.
	if address.IsModulePrefix(function) || address.IsNameSuffix(function) {
		call.patterns = append(call.patterns, function)
	}
	if converted := address.ConvertGoName(function); address.IsPattern(converted) {
		call.patterns = append(call.patterns, converted)
	}
	return call
}

func validateAllowItem(item string) error {
	if parseAllowItem(item).patterns == nil {
		return fmt.Errorf("%q is not a function name such as \"os::File.Sync\", \"(*os.File).Sync\" or \"log/syslog::*\"", item)
	}
	return nil
}

func (c callee) isAllowed(calls []allowedCall) bool {
	return slices.ContainsFunc(calls, func(call allowedCall) bool {
		if call.argument == "" {
			return c.matches(call.patterns...)
		}
		first := c.argument(0)
		return first != nil && c.matches(call.patterns...) &&
			(address.Match(call.argument, first.Symbol.Address()) || address.Match(call.argument, getTypeAddress(first)))
	})
}
