// Package golangci is a module plugin for golangci-lint. Importing it registers
// the built-in rules that apply to Go as the linter "surelint".
//
// Its settings are the `select`, `ignore` and `rules` keys of a rules.toml,
// written in golangci-lint's own file. No rules.toml is read, because
// golangci-lint's cache would not notice a change to one.
package golangci

import (
	"fmt"
	"path/filepath"

	"github.com/BurntSushi/toml"
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/driver/internal/config"
	"github.com/surelint/surelint/driver/internal/ruleset"
	"github.com/surelint/surelint/driver/internal/vet"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/source"
)

func init() { Register("surelint", analyzers.All()...) }

// Register registers rules with golangci-lint as one linter. Call it from an
// init function.
func Register(linter string, rules ...*analysis.Analyzer) {
	register.Plugin(linter, func(settings any) (register.LinterPlugin, error) {
		selected, err := selectAnalyzers(rules, settings)
		return plugin(selected), err
	})
}

type plugin []*analysis.Analyzer

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) { return p, nil }

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

// selectAnalyzers returns the selected rules, with their options set.
func selectAnalyzers(analyzers []*analysis.Analyzer, settings any) (selected []*analysis.Analyzer, err error) {
	profile, err := parseProfile(analyzers, settings)
	if err != nil {
		return nil, err
	}
	for _, entry := range profile.Rules.Entries {
		setting := profile.Setting(entry)
		if !setting.On || !entry.AppliesTo(ir.Go) {
			continue
		}
		for option, value := range profile.Settings.Options[entry.Name] {
			if err := entry.Analyzer.Flags.Set(option, value); err != nil {
				return nil, fmt.Errorf("invalid value %q for option `%s` of %s: %w", value, option, entry.Name, err)
			}
		}
		if entry.IsExternal || setting.NoFix {
			vet.WithholdFixes(entry.Analyzer)
		}
		selected = append(selected, entry.Analyzer)
	}
	return selected, nil
}

// parseProfile converts settings to a rules.toml and loads it, so that both are
// interpreted identically.
func parseProfile(analyzers []*analysis.Analyzer, settings any) (*config.Profile, error) {
	keys, ok := settings.(map[string]any)
	if !ok && settings != nil {
		return nil, fmt.Errorf("the settings must be a map, not %v", settings)
	}
	for key := range keys {
		if key != "select" && key != "ignore" && key != "rules" {
			return nil, fmt.Errorf("unknown setting `%s`; expected select, ignore or rules", key)
		}
	}
	text, err := toml.Marshal(keys)
	if err != nil {
		return nil, err
	}
	rules, err := ruleset.New(analyzers, nil)
	if err != nil {
		return nil, err
	}
	path, err := filepath.Abs("settings")
	if err != nil {
		return nil, err
	}
	configCache := &config.Cache{Explicit: path, Rules: rules, Display: filepath.Base}
	return configCache.Finder(source.NewSnapshot(map[string]string{path: string(text)})).Profile(path)
}
