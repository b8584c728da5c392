package gocmd

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// flagPattern matches one element of GOFLAGS. Quotes count only around a whole
// element, and nothing is escaped inside them.
var flagPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"[^"]*"|'[^']*'|[^ \t\r\n]+`)
})

// parseFlag returns the name and value of one element of GOFLAGS.
func parseFlag(element string) (name, value string) {
	if quote := element[:1]; quote == `"` || quote == "'" {
		element = strings.TrimSuffix(element[1:], quote)
	}
	name, value, _ = strings.Cut(strings.TrimLeft(element, "-"), "=")
	return name, value
}

// Flag returns the last value that GOFLAGS gives the named flag, or "".
func (t *Toolchain) Flag(name string) string {
	if !strings.Contains(t.GOFLAGS, name) {
		return ""
	}
	for _, element := range slices.Backward(flagPattern().FindAllString(t.GOFLAGS, -1)) {
		if elementName, value := parseFlag(element); elementName == name {
			return value
		}
	}
	return ""
}

// sanitizeGOFLAGS removes the flags that would make `go list` build, run a
// version control tool, write a file or change its output format.
func (c *Command) sanitizeGOFLAGS(goflags string) string {
	var kept []string
	for _, element := range flagPattern().FindAllString(goflags, -1) {
		switch name, value := parseFlag(element); name {
		case "export", "compiled", "test", "json", "f", "m", "deps", "find", "buildvcs", "toolexec",
			"debug-actiongraph", "debug-runtime-trace", "debug-trace":
		case "overlay": // List merges it with the unsaved files.
		case "mod", "modfile":
			if name == "mod" && value == "mod" {
				element = "-mod=readonly"
			}
			if !slices.Contains(c.Env, WithoutModules) {
				kept = append(kept, element)
			}
		default:
			kept = append(kept, element)
		}
	}
	return strings.Join(append(kept, "-buildvcs=false"), " ")
}
