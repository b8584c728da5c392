package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/ruleset"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/ruleoptions"
	"github.com/surelint/surelint/internal/source"
)

// Flags are the command line's selection.
type Flags struct{ Select, Ignore []string }

// Profile has the settings of every rule for the files that match the same overrides.
type Profile struct {
	*File
	// Settings are the rules' options.
	Settings ruleoptions.Settings
	// Digest is a hash of all inputs of the profile.
	Digest source.Digest

	rules map[*ruleset.Entry]Setting
}

// Setting is the configuration of one rule.
type Setting struct {
	On bool
	// Named is set when the rule was selected by its own code or name.
	Named bool
	// Ignored is set when an `ignore` list or the command line turns the rule off.
	// It is not set for a rule that `select` in rules.toml merely omits.
	Ignored bool
	// MatchesIgnore is set when a selector in an `ignore` list or in --ignore matches the rule.
	MatchesIgnore bool
	NoFix         bool
	// TrustsFixes makes an external analyzer's first fix exact, if it passes verification.
	TrustsFixes bool

	severity string
}

// Setting returns the rule's setting.
func (p *Profile) Setting(entry *ruleset.Entry) Setting { return p.rules[entry] }

// Severity returns the severity of the rule's findings in the language.
func (p *Profile) Severity(entry *ruleset.Entry, language ir.Language) diagnostic.Severity {
	configured := diagnostic.Severity(p.rules[entry].severity)
	switch {
	case entry.IsAlwaysOn():
		return diagnostic.Error
	case configured != "":
		return configured
	case entry.WarnsIn&language != 0:
		return diagnostic.Warning
	}
	return diagnostic.Error
}

func (f *File) buildProfile(matching []int, flags Flags) *Profile {
	p := &Profile{File: f, rules: make(map[*ruleset.Entry]Setting, len(f.Rules.Entries))}
	p.Settings.Options = map[string]map[string]string{}
	for _, entry := range f.Rules.Entries {
		setting := f.base.applyBase(entry, flags)
		ignoreLists := slices.Concat(flags.Ignore, f.base.ignored)
		p.applyRuleTable(entry, &setting, &f.base)
		for _, i := range matching {
			f.overrides[i].applyOverride(entry, &setting, flags)
			p.applyRuleTable(entry, &setting, &f.overrides[i].layer)
			ignoreLists = append(ignoreLists, f.overrides[i].ignored...)
		}
		setting.On = setting.On && computeSpecificity(flags.Ignore, entry) == unmatched
		setting.MatchesIgnore = computeSpecificity(ignoreLists, entry) != unmatched
		setting.Ignored = !setting.On && (len(flags.Select) > 0 || setting.MatchesIgnore)
		p.rules[entry] = setting
	}

	var hasher source.Hasher
	hasher.Digest(f.digest)
	hasher.Text(flags.Select...)
	hasher.Text("", fmt.Sprint(matching))
	hasher.Text(flags.Ignore...)
	p.Digest = hasher.Sum()
	return p
}

// applyBase applies the top-level selection. A rule named on the command line runs
// even if the file ignores it.
func (l *layer) applyBase(entry *ruleset.Entry, flags Flags) Setting {
	selectors := l.selected
	if len(flags.Select) > 0 {
		selectors = flags.Select
	} else if selectors == nil {
		selectors = []string{"default"}
	}
	selected := computeSpecificity(selectors, entry)
	named := selected == byName
	return Setting{Named: named, On: selected > computeSpecificity(l.ignored, entry) || named && len(flags.Select) > 0}
}

// applyOverride applies an override, which adds to the selection unless the command line replaced it.
func (l *layer) applyOverride(entry *ruleset.Entry, setting *Setting, flags Flags) {
	selected, ignored := computeSpecificity(l.selected, entry), computeSpecificity(l.ignored, entry)
	if selected > ignored && len(flags.Select) == 0 {
		setting.On, setting.Named = true, setting.Named || selected == byName
	} else if ignored != unmatched && ignored >= selected {
		setting.On = false
	}
}

func (p *Profile) applyRuleTable(entry *ruleset.Entry, setting *Setting, l *layer) {
	for _, t := range l.listTables(entry) {
		setting.severity = cmp.Or(t.severity, setting.severity)
		if t.fix != nil {
			setting.NoFix = !*t.fix
		}
		if t.trustFixes != nil {
			setting.TrustsFixes = *t.trustFixes
		}
		if len(t.options) > 0 {
			if p.Settings.Options[entry.Name] == nil {
				p.Settings.Options[entry.Name] = map[string]string{}
			}
			maps.Copy(p.Settings.Options[entry.Name], t.options)
		}
	}
}
