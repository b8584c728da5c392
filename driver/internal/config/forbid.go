package config

import (
	"cmp"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/driver/internal/forbid"
	"github.com/surelint/surelint/driver/internal/ruleset"
)

type forbidDocument struct {
	Code, Symbol, Import, Message string
	Except                        []string
	OnlyIn                        []string `toml:"only-in"`
	AllowIn                       []string `toml:"allow-in"`
}

// ListAllowedBans lists, by code, the forbidden symbols and imports that the file at path may use.
func (f *File) ListAllowedBans(path string) map[string][]string {
	allowed := map[string][]string{}
	for code, bans := range f.bans {
		for _, ban := range bans {
			if ban.AllowedIn(path) {
				allowed[code] = append(allowed[code], cmp.Or(ban.Symbol, ban.Import))
			}
		}
	}
	return allowed
}

// addForbidRules adds one rule for each code that the [[forbid]] tables use.
func (f *File) addForbidRules(tables []forbidDocument) (err error) {
	var codes []string
	f.bans = map[string][]forbid.Ban{}
	for i, table := range tables {
		code := strings.ToUpper(table.Code)
		ban, err := f.parseBan(root.key("forbid").index(i), code, table)
		if err != nil {
			return err
		}
		if f.bans[code] == nil {
			codes = append(codes, code)
		}
		f.bans[code] = append(f.bans[code], ban)
	}
	var analyzers []*analysis.Analyzer
	for _, code := range codes {
		analyzers = append(analyzers, forbid.New(code, f.bans[code]))
	}
	f.Rules, err = f.Rules.With(analyzers)
	return err
}

func (f *File) parseBan(path keyPath, code string, table forbidDocument) (forbid.Ban, error) {
	ban := forbid.Ban{Symbol: table.Symbol, Import: table.Import, Except: table.Except, Message: table.Message}
	switch {
	case code == "":
		return ban, path.key("code").errorf("a [[forbid]] needs a `code`, such as \"TEAM001\"")
	case !ruleset.IsCode(code):
		return ban, path.key("code").errorf("the code %q is not letters and then digits, such as \"TEAM001\"", table.Code)
	case f.Rules.Lookup(code) != nil && !f.Rules.Lookup(code).IsBundled():
		return ban, path.key("code").errorf("the code %s is already that of the rule `%s`", code, f.Rules.Lookup(code).Name)
	case (ban.Symbol == "") == (ban.Import == ""):
		return ban, path.errorf("a [[forbid]] needs either `symbol` or `import`")
	}
	if err := ban.Validate(); err != nil && ban.Symbol != "" {
		return ban, keyError{path.key("symbol"), err}
	} else if err != nil {
		return ban, keyError{path.key("import"), err}
	}
	if table.OnlyIn != nil && len(table.OnlyIn) == 0 {
		return ban, path.key("only-in").errorf("`only-in` is empty, so the ban would apply to no file")
	}
	scope, err := f.parseGlobs(path.key("only-in"), table.OnlyIn)
	if err != nil {
		return ban, err
	}
	allowed, err := f.parseGlobs(path.key("allow-in"), table.AllowIn)
	ban.AllowedIn = func(file string) bool { return allowed.match(file) || table.OnlyIn != nil && !scope.match(file) }
	return ban, err
}
