package migrate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// standardErrorHandling is the `std-error-handling` preset as `allow` items.
var standardErrorHandling = []string{
	"*Close", "*Flush", "*print", "*printf", "*println", "*Print", "*Printf", "*Println",
	"os::Remove", "os::RemoveAll", "os::Setenv", "os::Unsetenv",
}

func (c *converter) convertExclusions(exclusions section) {
	exclusions.take("warn-unused")
	if generated := exclusions.takeString("generated"); generated == "disable" {
		c.addUnconverted("setting %s: disable (only compile errors are reported in generated files)", exclusions.formatKey("generated"))
	}
	for _, preset := range exclusions.takeStrings("presets") {
		c.convertPreset(preset)
	}
	var excluded []string
	if included := exclusions.takeStrings("paths-except"); len(included) > 0 {
		excluded, _ = c.convertPaths(exclusions.formatKey("paths-except"), "", strings.Join(included, "|"))
	}
	for _, pattern := range exclusions.takeStrings("paths") {
		globs, _ := c.convertPaths(exclusions.formatKey("paths"), pattern, "")
		excluded = append(excluded, globs...)
	}
	// A negated glob only undoes earlier ones, so those of `paths-except` come first.
	c.document.Exclude = append(excluded, c.document.Exclude...)
	for _, rule := range exclusions.getSections("rules", "") {
		c.convertExclusionRule(rule)
	}
}

func (c *converter) convertPreset(preset string) {
	switch preset {
	case "comments":
		c.ignoreRules("ST1000", "ST1020", "ST1021", "ST1022")
	case "legacy":
		c.ignoreRules("unsafeptr", "stdmethods", "SA4011")
	case "std-error-handling":
		c.document.updateRule(discardedRule, func(table *ruleTable) { table.Allow = append(table.Allow, standardErrorHandling...) })
	case "common-false-positives":
		// It concerns only gosec.
	default:
		c.addUnconverted("exclusion preset %s", preset)
	}
}

// convertPaths returns globs for the Go files that match pattern and not
// exceptPattern. Either may be empty. If there are none, it records the reason.
func (c *converter) convertPaths(key, pattern, exceptPattern string) (globs []string, ok bool) {
	globs, ok = []string{"*.go"}, true
	if pattern != "" {
		globs, ok = convertPathPattern(pattern)
	}
	if ok && len(globs) == 0 {
		c.addUnconverted("%s: %s (it matches the path of no Go file, so it had no effect)", key, pattern)
		return nil, false
	}
	if ok && exceptPattern != "" {
		var exceptions []string
		exceptions, ok = convertPathPattern(exceptPattern)
		for _, exception := range exceptions {
			globs = append(globs, "!"+exception)
		}
	}
	if !ok {
		c.addUnconverted("%s: %s (no glob matches the same paths)", key, strings.TrimSpace(pattern+" "+exceptPattern))
		return nil, false
	}
	return globs, true
}

func (c *converter) convertExclusionRule(rule section) {
	pattern, exceptPattern := rule.takeString("path"), rule.takeString("path-except")
	linters, text, sourceText := rule.takeStrings("linters"), rule.takeString("text"), rule.takeString("source")
	var ignored []string
	for _, linter := range linters {
		ignored = append(ignored, c.selectors[linter]...)
	}
	if len(linters) > 0 && len(ignored) == 0 {
		return // None of its linters runs here.
	}
	if text != "" {
		ignored = c.findRulesNamedIn(text)
	}
	if sourceText != "" || text != "" && ignored == nil {
		c.addUnconverted("%s, which matches text: %s (`surelint baseline` hides the existing findings)", rule.path, cmp.Or(text, sourceText))
		return
	}
	globs, ok := c.convertPaths(rule.path, pattern, exceptPattern)
	if !ok {
		return
	}
	if ignored == nil {
		ignored = []string{"all"}
	}
	c.addOverride(globs, ignored...)
}

// findRulesNamedIn returns the rules that a message pattern such as `SA1019:`
// or `(ST1000|ST1003)` names. It returns nil if the pattern contains anything else.
func (c *converter) findRulesNamedIn(pattern string) (names []string) {
	alternatives, _ := expandPattern(pattern)
	isName := regexp.MustCompile(`^\*?(\w+):? ?\*?$`)
	for _, alternative := range alternatives {
		match := isName.FindStringSubmatch(toNameGlob(alternative))
		if match == nil {
			return nil
		}
		if entry := c.findRule(match[1]); entry == nil || !entry.IsExternal {
			return nil
		}
		names = append(names, match[1])
	}
	return slices.Compact(names)
}
