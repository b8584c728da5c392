// Package ruleoptions passes the options of rules.toml to a rule's pass. Flags
// cannot do that, because they are process-wide and options differ by file.
package ruleoptions

import (
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Analyzer is required by every rule. surelint's driver supplies its result;
// under any other driver that is a nil [*Settings].
var Analyzer = &analysis.Analyzer{
	Name:             "surelinthost",
	Doc:              "carries per-pass options",
	ResultType:       reflect.TypeFor[*Settings](),
	RunDespiteErrors: true,
	Run:              func(*analysis.Pass) (any, error) { return (*Settings)(nil), nil },
}

// Settings are the configured options, by rule name and then option name.
type Settings struct{ Options map[string]map[string]string }

// FromPass returns the settings of a pass, or nil under another driver.
func FromPass(pass *analysis.Pass) *Settings { return pass.ResultOf[Analyzer].(*Settings) }

// Lookup returns the configured value of a rule's option. s may be nil.
func (s *Settings) Lookup(ruleName, option string) (value string, ok bool) {
	if s == nil {
		return "", false
	}
	value, ok = s.Options[ruleName][option]
	return value, ok
}

// SplitList splits the value of a list option.
func SplitList(value string) []string {
	return strings.FieldsFunc(value, func(r rune) bool { return r == ',' })
}
