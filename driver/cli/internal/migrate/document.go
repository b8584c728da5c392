package migrate

import (
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
)

// Document is the content of a rules.toml.
type Document struct {
	Select    []string             `toml:"select"`
	Ignore    []string             `toml:"ignore,omitempty"`
	Exclude   []string             `toml:"exclude,omitempty"`
	Tags      []string             `toml:"tags,omitempty"`
	Platforms []string             `toml:"platforms,omitempty"`
	Rules     map[string]ruleTable `toml:"rules,omitempty"`
	Overrides []override           `toml:"override,omitempty"`
	Bans      []ban                `toml:"forbid,omitempty"`
}

type ruleTable struct {
	Strict        bool     `toml:"strict,omitempty"`
	Allow         []string `toml:"allow,omitempty"`
	IgnoreMembers []string `toml:"ignore-members,omitempty"`
}

type override struct {
	Paths  []string `toml:"paths"`
	Ignore []string `toml:"ignore"`
}

type ban struct {
	Code    string   `toml:"code"`
	Import  string   `toml:"import,omitempty"`
	Symbol  string   `toml:"symbol,omitempty"`
	Except  []string `toml:"except,omitempty"`
	Message string   `toml:"message,omitempty"`
	OnlyIn  []string `toml:"only-in,omitempty"`
	AllowIn []string `toml:"allow-in,omitempty"`
}

func (d *Document) updateRule(name string, update func(*ruleTable)) {
	if d.Rules == nil {
		d.Rules = map[string]ruleTable{}
	}
	table := d.Rules[name]
	update(&table)
	d.Rules[name] = table
}

// AnalyzerAdvice says how to keep a linter that has no equivalent.
const AnalyzerAdvice = "A linter that is a go/analysis analyzer can be added to your own build: run `surelint new DIR` and list it in main.go."

// Format returns the text of the rules.toml. A comment lists what was not converted.
func (r *Result) Format() (string, error) {
	var text strings.Builder
	text.WriteString("# Settings for surelint, converted from golangci-lint's. \"surelint rules\" lists the rules.\n")
	if len(r.Unconverted) > 0 {
		text.WriteString("#\n# These have no equivalent:\n")
		for _, line := range r.Unconverted {
			if strings.ContainsFunc(line, func(r rune) bool { return !strconv.IsPrint(r) }) {
				line = strconv.Quote(line)
			}
			text.WriteString("#   " + line + "\n")
		}
		text.WriteString("# " + AnalyzerAdvice + "\n")
	}
	text.WriteString(r.PlatformComment + "\n")
	encoder := toml.NewEncoder(&text)
	encoder.Indent = ""
	err := encoder.Encode(r.Document)
	return text.String(), err
}
