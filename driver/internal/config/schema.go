package config

import (
	"maps"
	"slices"

	"github.com/surelint/surelint/driver/internal/nearest"
)

// schema has a validator for each key of a table. Decoding into a struct is no
// substitute: it ignores letter case, and reports a type error in an array of
// tables at the line of the last table.
type schema map[string]func(keyPath, any) error

func newDocumentSchema() schema {
	override := schema{"paths": validateStrings, "select": validateStrings, "ignore": validateStrings, "rules": validateRules}
	forbid := schema{
		"code": validateString, "symbol": validateString, "import": validateString, "message": validateString,
		"except": validateStrings, "only-in": validateStrings, "allow-in": validateStrings,
	}
	return schema{
		"select": validateStrings, "ignore": validateStrings, "exclude": validateStrings, "tags": validateStrings,
		"platforms": validateStrings, "external": validateStrings, "glyph-version": validateString, "rules": validateRules,
		"override": override.validateTables, "forbid": forbid.validateTables,
	}
}

func (s schema) validateTable(path keyPath, table map[string]any) error {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		validate := s[key]
		if validate == nil {
			return path.key(key).errorf("unknown key `%s`%s", path.key(key), nearest.FormatHint(key, slices.Sorted(maps.Keys(s))))
		}
		if err := validate(path.key(key), table[key]); err != nil {
			return err
		}
	}
	return nil
}

func (s schema) validateTables(path keyPath, value any) error {
	tables, ok := value.([]map[string]any)
	if !ok {
		tables, ok = convertArray[map[string]any](value)
	}
	if !ok {
		return path.errorf("`%s` must be written as [[%[1]s]]", path)
	}
	for i, table := range tables {
		if err := s.validateTable(path.index(i), table); err != nil {
			return err
		}
	}
	return nil
}

func validateString(path keyPath, value any) error {
	if _, ok := value.(string); !ok {
		return path.errorf("`%s` must be a string", path)
	}
	return nil
}

func validateStrings(path keyPath, value any) error {
	if _, ok := convertArray[string](value); !ok {
		return path.errorf("`%s` must be a list of strings", path)
	}
	return nil
}

// validateRules checks that value is a table of tables. Their keys depend on the rule.
func validateRules(path keyPath, value any) error {
	const format = "`%s` must be a table, such as [rules.discarded] with `severity = \"warning\"` under it"
	rules, ok := value.(map[string]any)
	if !ok {
		return path.errorf(format, path)
	}
	for _, name := range slices.Sorted(maps.Keys(rules)) {
		if _, ok := rules[name].(map[string]any); !ok {
			return path.key(name).errorf(format, path.key(name))
		}
	}
	return nil
}

// convertArray returns the elements of a TOML array, if all of them have type T.
func convertArray[T any](value any) ([]T, bool) {
	array, ok := value.([]any)
	elements := make([]T, len(array))
	for i := 0; ok && i < len(array); i++ {
		elements[i], ok = array[i].(T)
	}
	return elements, ok
}
