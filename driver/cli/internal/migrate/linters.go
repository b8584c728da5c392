package migrate

import (
	"cmp"
	"slices"
	"strings"
)

const (
	discardedRule  = "discarded"
	exhaustiveRule = "exhaustive"
	catchAllRule   = "catchall"
)

// equivalents lists the rules that replace each linter that has no settings to convert.
var equivalents = map[string][]string{
	"unused":         {"U1000"},
	"ineffassign":    {"S0407", "S0400"},
	"wastedassign":   {"S0407"},
	"nilerr":         {"S0401"},
	"nilnesserr":     {"S0402"},
	"rowserrcheck":   {"S0405"},
	"errorlint":      {"S0406"},
	"bodyclose":      {"E0206"},
	"sqlclosecheck":  {"E0206"},
	"copyloopvar":    {"forvar"},
	"intrange":       {"rangeint"},
	"gochecksumtype": {exhaustiveRule},
}

// converters return the rules that replace a linter, and convert its settings.
var converters = map[string]func(*converter, section) []string{
	"errcheck":    (*converter).convertErrcheck,
	"exhaustive":  (*converter).convertExhaustive,
	"govet":       (*converter).convertGovet,
	"modernize":   (*converter).convertModernize,
	"staticcheck": (*converter).convertStaticcheck,
	"depguard":    (*converter).convertDepguard,
	"forbidigo":   (*converter).convertForbidigo,
}

var standardLinters = []string{"errcheck", "govet", "ineffassign", "staticcheck", "unused"}

func (c *converter) convertLinters(linters section) {
	settings := linters.getSection("settings")
	for _, name := range c.listEnabledLinters(linters) {
		if convert := converters[name]; convert != nil {
			c.selectors[name] = convert(c, settings.getSection(name))
		} else if equivalents[name] != nil {
			c.selectors[name] = equivalents[name]
			c.selectRules(equivalents[name]...)
		} else {
			c.addUnconverted("linter %s", name)
		}
	}
	// The settings of a linter that is off, or is listed already, need no line of their own.
	for name := range settings.values {
		if _, isConverted := c.selectors[name]; !isConverted {
			settings.take(name)
		}
	}
	// These default rules would fail a project that did not enable their linters.
	if c.selectors["errcheck"] == nil {
		c.ignoreInGo(discardedRule)
	}
	if c.selectors["exhaustive"] == nil && c.selectors["gochecksumtype"] == nil {
		c.ignoreInGo(exhaustiveRule)
	}
}

func (c *converter) listEnabledLinters(linters section) []string {
	var names []string
	switch set := cmp.Or(linters.takeString("default"), "standard"); set {
	case "none":
	case "standard":
		names = slices.Clone(standardLinters)
	case "all":
		names = slices.Concat(sortedKeys(equivalents), sortedKeys(converters))
		c.addUnconverted("the other linters of `default: all`")
	case "fast":
		names = []string{"depguard", "ineffassign", "copyloopvar"}
		c.addUnconverted("the other linters of `default: fast`")
	default:
		linters.addTypeError("default", "standard, all, none or fast")
	}
	names = append(names, linters.takeStrings("enable")...)
	disabled := linters.takeStrings("disable")
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(disabled, name) })
	slices.Sort(names)
	return slices.Compact(names)
}

// selectRules adds each selector that `default` does not cover.
func (c *converter) selectRules(selectors ...string) {
	for _, selector := range selectors {
		entry := c.findRule(selector)
		if (entry == nil || entry.Optional) && !slices.Contains(c.document.Select, selector) {
			c.document.Select = append(c.document.Select, selector)
		}
	}
}

// ignoreInGo turns off a rule for Go only, because in Glyph it reports compile errors.
func (c *converter) ignoreInGo(name string) { c.addOverride([]string{"*.go"}, name) }

func (c *converter) addOverride(paths []string, ignored ...string) {
	overrides := c.document.Overrides
	i := slices.IndexFunc(overrides, func(o override) bool { return slices.Equal(o.Paths, paths) })
	if i < 0 {
		c.document.Overrides = append(overrides, override{paths, slices.Clone(ignored)})
		return
	}
	overrides[i].Ignore = slices.Compact(slices.Sorted(slices.Values(append(overrides[i].Ignore, ignored...))))
}

func (c *converter) convertErrcheck(settings section) []string {
	c.document.updateRule(discardedRule, func(table *ruleTable) {
		// Without `strict`, the rule skips calls that errcheck reports, such as a deferred Close.
		table.Strict = true
		table.Allow = settings.takeStrings("exclude-functions")
	})
	takeIfFalse(settings, "check-blank", "check-type-assertions", "disable-default-exclusions", "verbose")
	return []string{discardedRule}
}

func (c *converter) convertExhaustive(settings section) []string {
	if pattern := settings.takeString("ignore-enum-members"); pattern != "" {
		members, ok := convertMemberPattern(pattern)
		if ok {
			c.document.updateRule(exhaustiveRule, func(table *ruleTable) { table.IgnoreMembers = members })
		} else {
			c.addUnconverted("setting %s: %s", settings.formatKey("ignore-enum-members"), pattern)
		}
	}
	if slices.Contains(settings.takeStrings("check"), "map") {
		c.addUnconverted("setting %s: map (mark each map literal with //surelint:exhaustive)", settings.formatKey("check"))
	}
	takeIfFalse(settings, "explicit-exhaustive-switch", "explicit-exhaustive-map", "package-scope-only", "default-case-required")
	if settings.takeBool("default-signifies-exhaustive", false) {
		return []string{exhaustiveRule}
	}
	c.selectRules(catchAllRule)
	return []string{exhaustiveRule, catchAllRule}
}

// takeIfFalse removes the keys whose value is surelint's only behavior.
func takeIfFalse(settings section, keys ...string) {
	for _, key := range keys {
		if settings.values[key] == false {
			settings.take(key)
		}
	}
}

func (c *converter) convertGovet(settings section) []string {
	enabled, disabled := settings.takeStrings("enable"), settings.takeStrings("disable")
	var selectors []string
	if !settings.takeBool("disable-all", false) {
		selectors = append(selectors, "vet")
	}
	if settings.takeBool("enable-all", false) {
		enabled = append(enabled, "nilness")
		c.addUnconverted("the govet analyzers of `enable-all` that go vet does not run, other than nilness")
	}
	for _, name := range enabled {
		switch {
		case slices.Contains(disabled, name):
		case c.findRule(name) == nil:
			c.addUnconverted("govet analyzer %s", name)
		default:
			selectors = append(selectors, name)
		}
	}
	c.selectRules(selectors...)
	c.ignoreRules(disabled...)
	return selectors
}

func (c *converter) convertModernize(settings section) []string {
	c.selectRules("modernize")
	c.ignoreRules(settings.takeStrings("disable")...)
	return []string{"modernize"}
}

// ignoreRules skips the names that this binary does not have, since those never run.
func (c *converter) ignoreRules(names ...string) {
	for _, name := range names {
		if c.findRule(name) != nil && !slices.Contains(c.document.Ignore, name) {
			c.document.Ignore = append(c.document.Ignore, name)
		}
	}
}

// staticcheckPrefixes select the families of staticcheck's codes.
var staticcheckPrefixes = []string{"SA", "S1", "ST", "QF"}

// defaultChecks is golangci-lint's default for staticcheck's `checks`.
var defaultChecks = []string{"all", "-ST1000", "-ST1003", "-ST1016", "-ST1020", "-ST1021", "-ST1022"}

// convertStaticcheck selects each family by its prefix if that is shorter than listing its codes.
func (c *converter) convertStaticcheck(settings section) (selectors []string) {
	checks := settings.takeStrings("checks")
	if len(checks) == 0 {
		checks = defaultChecks
	}
	for _, prefix := range staticcheckPrefixes {
		var enabled, disabled []string
		for _, code := range c.listCodes(prefix) {
			if isCheckEnabled(checks, code) {
				enabled = append(enabled, code)
			} else {
				disabled = append(disabled, code)
			}
		}
		if len(enabled) > len(disabled) {
			selectors = append(selectors, prefix)
			c.ignoreRules(disabled...)
		} else {
			selectors = append(selectors, enabled...)
		}
	}
	c.selectRules(selectors...)
	return selectors
}

func (c *converter) listCodes(prefix string) (codes []string) {
	for _, entry := range c.input.Rules {
		if strings.HasPrefix(entry.Code, prefix) {
			codes = append(codes, entry.Code)
		}
	}
	return codes
}

// isCheckEnabled applies staticcheck's `checks`, in which the last match wins.
// A wildcard after letters names one family, so `S*` does not match SA1000.
func isCheckEnabled(checks []string, code string) bool {
	family, isEnabled := strings.TrimRight(code, "0123456789"), false
	for _, check := range checks {
		pattern, isNegated := strings.CutPrefix(check, "-")
		prefix, isWildcard := strings.CutSuffix(pattern, "*")
		matchesPrefix := prefix == family || strings.ContainsAny(prefix, "0123456789") && strings.HasPrefix(code, prefix)
		if pattern == "all" || pattern == "*" || pattern == code || isWildcard && matchesPrefix {
			isEnabled = !isNegated
		}
	}
	return isEnabled
}
