package driver

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/config"
	"github.com/surelint/surelint/driver/internal/ruleset"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/ruleoptions"
	"github.com/surelint/surelint/internal/source"
)

// Entry is one rule of the catalog.
type Entry = ruleset.Entry

// Rules lists every rule by code: the binary's, the driver's own, and those that
// the working directory's rules.toml defines, if it is valid.
func (e *Engine) Rules() []*Entry { return e.loadCatalog().Entries }

// Rule finds a rule by code or name, in any letter case. The error suggests the nearest name.
func (e *Engine) Rule(codeOrName string) (*Entry, error) {
	rules := e.loadCatalog()
	if entry := rules.Lookup(codeOrName); entry != nil {
		return entry, nil
	}
	return nil, rules.Unknown(codeOrName)
}

func (e *Engine) loadCatalog() *ruleset.Set {
	if file, err := e.configs.Finder(source.NewSnapshot(nil)).FindNearest(string(e.dir)); err == nil {
		return file.Rules
	}
	return e.configs.Rules
}

// ValidateConfig returns the error that text would cause as the working directory's rules.toml.
func (e *Engine) ValidateConfig(text string) error {
	snapshot := source.NewSnapshot(map[string]string{e.dir.Absolute(config.FileName): text})
	_, err := e.configs.Finder(snapshot).FindNearest(string(e.dir))
	return err
}

// Status says how a rule is configured for one file.
type Status struct {
	On bool
	// Ignored is set when the file is excluded, or an `ignore` list or the command line turns the rule off.
	Ignored  bool
	Severity diagnostic.Severity
	Fix      bool
	// Allowed are the symbols and imports that the settings exempt from the rule.
	Allowed []string
	// Platforms are the Go builds that rules.toml has the rule check.
	Platforms []string
}

// statusKey holds all that a file's statuses depend on.
type statusKey struct {
	profile     *config.Profile
	language    ir.Language
	isExcluded  bool
	version     string
	allowedBans string
}

// Statuses returns the status of every rule, by code, for the file at each path.
// A file need not exist, and its extension gives the language. Paths with the
// same settings share a map.
func (e *Engine) Statuses(paths []string) ([]map[string]Status, error) {
	snapshot := source.NewSnapshot(nil)
	configs := e.configs.Finder(snapshot)
	byKey, pinnedVersions := map[statusKey]map[string]Status{}, map[string]string{}
	statuses := make([]map[string]Status, len(paths))
	for i, path := range paths {
		path = e.dir.Resolve(path)
		profile, err := configs.Profile(path)
		if err != nil {
			return nil, err
		}
		allowedBans := profile.ListAllowedBans(path)
		key := statusKey{profile: profile, language: source.DetectLanguage(path), isExcluded: profile.Excludes(path), allowedBans: fmt.Sprint(allowedBans)}
		if frontend := e.frontends[key.language]; frontend != nil && frontend.Traits().FindPinnedVersion != nil {
			dir := filepath.Dir(path)
			if _, ok := pinnedVersions[dir]; !ok {
				pinnedVersions[dir] = frontend.Traits().FindPinnedVersion(snapshot, dir)
			}
			key.version = cmp.Or(profile.LanguageVersion, pinnedVersions[dir])
		}
		if byKey[key] == nil {
			byKey[key] = e.computeStatuses(key, allowedBans)
		}
		statuses[i] = byKey[key]
	}
	return statuses, nil
}

func (e *Engine) computeStatuses(key statusKey, allowedBans map[string][]string) map[string]Status {
	statuses, frontend := map[string]Status{}, e.frontends[key.language]
	var platforms []string
	if key.language == ir.Go {
		for _, platform := range key.profile.ListPlatforms() {
			platforms = append(platforms, platform.Name())
		}
	}
	for _, entry := range key.profile.Rules.Entries {
		setting := key.profile.Setting(entry)
		isEnforced := frontend == nil || setting.Named || entry.Since == "" || frontend.Traits().IsEnforced(key.version, entry.Since)
		statuses[entry.Code] = Status{
			On:        entry.AppliesTo(key.language) && (setting.On || entry.IsAlwaysOn()) && isEnforced && !key.isExcluded,
			Ignored:   setting.Ignored || key.isExcluded,
			Severity:  key.profile.Severity(entry, key.language),
			Fix:       !setting.NoFix,
			Platforms: platforms,
			Allowed:   slices.Concat(allowedBans[entry.Code], ruleoptions.SplitList(key.profile.Settings.Options[entry.Name]["allow"])),
		}
	}
	return statuses
}
