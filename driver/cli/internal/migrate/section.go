package migrate

import (
	"fmt"
	"strings"
)

// section is a mapping of the input. Its take methods remove the key that they
// read, and record a value of the wrong type in errs.
type section struct {
	path   string
	values map[string]any
	errs   *[]error
}

func (s section) formatKey(key string) string { return strings.TrimPrefix(s.path+"."+key, ".") }

func (s section) addTypeError(key, expected string) {
	*s.errs = append(*s.errs, fmt.Errorf("`%s` must be %s", s.formatKey(key), expected))
}

// getSection returns an empty section if key is absent.
func (s section) getSection(key string) section {
	values, ok := s.values[key].(map[string]any)
	if !ok && s.values[key] != nil {
		s.addTypeError(key, "a mapping")
	}
	return section{s.formatKey(key), values, s.errs}
}

// getSections returns the mappings of a list. An item that is a string becomes
// a mapping with that string under shorthandKey.
func (s section) getSections(key, shorthandKey string) []section {
	items, ok := s.values[key].([]any)
	if tables, isTOML := s.values[key].([]map[string]any); isTOML {
		for _, table := range tables {
			items = append(items, table)
		}
	} else if !ok && s.values[key] != nil {
		s.addTypeError(key, "a list")
	}
	var sections []section
	for i, item := range items {
		values, ok := item.(map[string]any)
		if text, isString := item.(string); isString && shorthandKey != "" {
			values = map[string]any{shorthandKey: text}
		} else if !ok {
			s.addTypeError(key, "a list of mappings")
		}
		items[i] = values
		sections = append(sections, section{fmt.Sprintf("%s[%d]", s.formatKey(key), i), values, s.errs})
	}
	if ok || items != nil {
		s.values[key] = items
	}
	return sections
}

func (s section) take(key string) any {
	value := s.values[key]
	delete(s.values, key)
	return value
}

func (s section) takeString(key string) string {
	text, ok := formatScalar(s.take(key))
	if !ok {
		s.addTypeError(key, "a string")
	}
	return text
}

func (s section) takeBool(key string, defaultValue bool) bool {
	switch s.takeString(key) {
	case "true":
		return true
	case "false":
		return false
	case "":
	default:
		s.addTypeError(key, "true or false")
	}
	return defaultValue
}

// takeStrings also accepts one comma-separated string, as golangci-lint does.
func (s section) takeStrings(key string) []string {
	items, isList := s.values[key].([]any)
	if !isList {
		return strings.FieldsFunc(s.takeString(key), func(r rune) bool { return r == ',' })
	}
	delete(s.values, key)
	var texts []string
	for _, item := range items {
		text, ok := formatScalar(item)
		if !ok {
			s.addTypeError(key, "a list of strings")
		}
		texts = append(texts, text)
	}
	return texts
}

func formatScalar(value any) (text string, ok bool) {
	switch value.(type) {
	case nil:
		return "", true
	case []any, []map[string]any, map[string]any, map[any]any:
		return "", false
	}
	return fmt.Sprint(value), true
}

// listRemainingKeys returns the path of each value that was not taken.
func (s section) listRemainingKeys() (keys []string) {
	for _, key := range sortedKeys(s.values) {
		keys = append(keys, listLeaves(s.formatKey(key), s.values[key])...)
	}
	return keys
}

func listLeaves(path string, value any) (keys []string) {
	switch value := value.(type) {
	case nil:
		return nil
	case map[string]any:
		return section{path: path, values: value}.listRemainingKeys()
	case []any:
		for i, item := range value {
			if _, isMapping := item.(map[string]any); !isMapping {
				return []string{path}
			}
			keys = append(keys, listLeaves(fmt.Sprintf("%s[%d]", path, i), item)...)
		}
		return keys
	}
	return []string{path}
}
