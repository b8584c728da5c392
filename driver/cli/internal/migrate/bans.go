package migrate

import (
	"cmp"
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/surelint/surelint/analyzers/rule/address"
	"github.com/surelint/surelint/driver/internal/forbid"
)

// convertDepguard gives each of depguard's rules a code, and each denied package a [[forbid]].
func (c *converter) convertDepguard(settings section) (codes []string) {
	rules := settings.getSection("rules")
	if len(rules.values) == 0 {
		rules.values = map[string]any{"Main": map[string]any{"allow": standardLibrary}}
	}
	for i, name := range sortedKeys(rules.values) {
		bans := convertDepguardRule(name, rules.getSection(name))
		if len(bans) == 0 {
			continue
		}
		code := fmt.Sprintf("DEP%03d", i+1)
		for _, ban := range bans {
			ban.Code = code
			c.document.Bans = append(c.document.Bans, ban)
		}
		codes = append(codes, code)
	}
	return codes
}

// standardLibrary is depguard's name for all of Go's library.
const standardLibrary = "$gostd"

func convertDepguardRule(name string, rule section) (bans []ban) {
	var scope ban
	for _, glob := range rule.takeStrings("files") {
		glob, isNegated := strings.CutPrefix(glob, "!")
		glob = strings.NewReplacer("$all", "*.go", "$test", testFiles, "${base-path}", "", "${config-path}", "").Replace(glob)
		if isNegated {
			scope.AllowIn = append(scope.AllowIn, glob)
		} else {
			scope.OnlyIn = append(scope.OnlyIn, glob)
		}
	}
	mode := strings.ToLower(cmp.Or(rule.takeString("list-mode"), "original"))
	allowed := rule.takeStrings("allow")
	if mode == "strict" || mode == "original" && len(allowed) > 0 {
		others := scope
		others.Import, others.Except = "**", convertPackages(allowed)
		others.Message = "it is not in the allow list of " + name
		if others.OnlyIn == nil {
			others.OnlyIn = []string{"*.go"}
		}
		bans = append(bans, others)
	}
	for _, entry := range rule.getSections("deny", "") {
		denied, prefix := scope, entry.takeString("pkg")
		denied.Import, denied.Message = convertPackages([]string{prefix})[0], entry.takeString("desc")
		if mode != "original" {
			// In the other modes, the longer of two matching prefixes wins.
			denied.Except = convertPackages(slices.DeleteFunc(slices.Clone(allowed), func(other string) bool {
				return other == prefix || !strings.HasPrefix(other, prefix)
			}))
		}
		bans = append(bans, denied)
	}
	return bans
}

// convertPackages converts depguard's prefixes. One that ends in `/` matches only subpackages.
func convertPackages(prefixes []string) (patterns []string) {
	for _, prefix := range prefixes {
		if prefix == standardLibrary {
			prefix = "std"
		} else if strings.HasSuffix(prefix, "/") {
			prefix += "*"
		}
		patterns = append(patterns, prefix)
	}
	return patterns
}

const defaultForbidigoPattern = `^(fmt\.Print(|f|ln)|print|println)$`

// forbidigoComment matches the `(# message)?` that a pattern may contain.
const forbidigoComment = `\(#\s*([^)]*)\)\?`

func (c *converter) convertForbidigo(settings section) (codes []string) {
	// Uses are always resolved through types here.
	settings.take("analyze-types")
	entries := settings.getSections("forbid", "pattern")
	if len(entries) == 0 {
		entries = []section{{values: map[string]any{"pattern": defaultForbidigoPattern}, errs: &c.errs}}
	}
	comment := regexp.MustCompile(forbidigoComment)
	for i, entry := range entries {
		pattern, message := entry.takeString("pattern"), entry.takeString("msg")
		if match := comment.FindStringSubmatch(pattern); match != nil {
			pattern, message = strings.Replace(pattern, match[0], "", 1), cmp.Or(message, match[1])
		}
		symbols := c.convertSymbolPattern(pattern, entry.takeString("pkg"))
		if symbols == nil {
			c.addUnconverted("forbidigo pattern %s", pattern)
			continue
		}
		code := fmt.Sprintf("FORBID%03d", i+1)
		for _, symbol := range symbols {
			c.document.Bans = append(c.document.Bans, ban{Code: code, Symbol: symbol, Message: message})
		}
		codes = append(codes, code)
	}
	return codes
}

// convertSymbolPattern returns the symbol addresses that a pattern over
// `package.Name` text matches, or nil if any part of it has no equivalent.
func (c *converter) convertSymbolPattern(pattern, packagePattern string) (symbols []string) {
	alternatives, ok := expandPattern(pattern)
	packageFilter, err := regexp.Compile(packagePattern)
	if !ok || err != nil {
		return nil
	}
	for _, alternative := range alternatives {
		// A leading wildcard would only extend the package's name.
		qualifier, name, isQualified := strings.Cut(strings.TrimPrefix(toNameGlob(alternative), "*"), ".")
		var paths []string
		if isQualified {
			paths, err = c.input.FindPackages(qualifier)
			c.errs = append(c.errs, err)
		} else if builtin := strings.TrimSuffix(qualifier, "*"); types.Universe.Lookup(builtin) != nil {
			paths, name = []string{forbid.BuiltinModule}, builtin
		}
		paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !packageFilter.MatchString(path) })
		if len(paths) == 0 || !address.IsPattern(paths[0]+"::"+name) {
			return nil
		}
		for _, path := range paths {
			symbols = append(symbols, path+"::"+name)
		}
	}
	slices.Sort(symbols)
	return slices.Compact(symbols)
}
