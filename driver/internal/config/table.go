package config

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver/internal/nearest"
	"github.com/surelint/surelint/driver/internal/ruleset"
	"github.com/surelint/surelint/internal/ruleoptions"
)

// ruleTable is one [rules.NAME]. A key that it omits keeps its earlier value.
type ruleTable struct {
	severity        string
	fix, trustFixes *bool
	// options are formatted as flag values.
	options map[string]string
}

// commonKeys are valid for every rule and group.
var commonKeys = []string{"severity", "fix", "trust-fixes"}

// parseRuleTable parses the table called name. entry is nil for a group, which has no options.
func parseRuleTable(path keyPath, name string, entry *ruleset.Entry, values map[string]any) (ruleTable, error) {
	t := ruleTable{options: map[string]string{}}
	if entry != nil {
		name = entry.Code
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		value := values[key]
		isTrue, isBool := value.(bool)
		switch {
		case key == "severity":
			t.severity, _ = value.(string)
			if t.severity != "error" && t.severity != "warning" {
				return t, path.key(key).errorf(`the severity of %s must be "error" or "warning"`, name)
			}
		case (key == "fix" || key == "trust-fixes") && !isBool:
			return t, path.key(key).errorf("`%s` of %s must be true or false", key, name)
		case key == "fix":
			t.fix = &isTrue
		case key == "trust-fixes" && isTrue && entry != nil && !entry.IsExternal:
			return t, path.key(key).errorf("`trust-fixes` does not apply to %s, which marks each of its fixes as exact or a guess", name)
		case key == "trust-fixes":
			t.trustFixes = &isTrue
		case entry == nil:
			return t, path.key(key).errorf("unknown key `%s` for the group %s%s", key, name, nearest.FormatHint(key, commonKeys))
		default:
			text, err := parseOption(path.key(key), entry, key, value)
			if err != nil {
				return t, err
			}
			t.options[key] = text
		}
	}
	return t, nil
}

// parseOption validates the value of the option key, and returns it as a flag value.
func parseOption(path keyPath, entry *ruleset.Entry, key string, value any) (string, error) {
	if entry.Analyzer.Flags.Lookup(key) == nil {
		valid := slices.Clone(commonKeys)
		entry.Analyzer.Flags.VisitAll(func(f *flag.Flag) { valid = append(valid, f.Name) })
		return "", path.errorf("unknown key `%s` for %s%s", key, entry.Code, nearest.FormatHint(key, valid))
	}
	text, kind, ok := formatFlagValue(value)
	for _, option := range entry.Options {
		if option.Name != key {
			continue
		}
		if !ok || option.Kind != kind {
			expected := [...]string{rule.Bool: "true or false", rule.Int: "an integer", rule.String: "a string", rule.Strings: "a list of strings"}
			return "", path.errorf("`%s` of %s must be %s", key, entry.Code, expected[option.Kind])
		}
		if option.ValidateItem == nil {
			continue
		}
		elements, _ := convertArray[string](value)
		for i, element := range elements {
			for _, item := range ruleoptions.SplitList(element) {
				if err := option.ValidateItem(item); err != nil {
					return "", path.index(i).errorf("`%s` of %s: %w", key, entry.Code, err)
				}
			}
		}
	}
	if !ok {
		return "", path.errorf("`%s` of %s must be a boolean, an integer, a string or a list of strings", key, entry.Code)
	}
	return text, nil
}

func formatFlagValue(value any) (text string, kind rule.OptionKind, ok bool) {
	switch value := value.(type) {
	case bool:
		return fmt.Sprint(value), rule.Bool, true
	case int64:
		return fmt.Sprint(value), rule.Int, true
	case string:
		return value, rule.String, true
	}
	items, ok := convertArray[string](value)
	return strings.Join(items, ","), rule.Strings, ok
}
