package since

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/config"
	"github.com/surelint/surelint/internal/source"
)

// explicitConfigName returns the name, from the root, of the --config file.
// A file outside the repository is checkout to the base's root.
func (c *comparison) explicitConfigName() string {
	if name := c.head.toName(c.options.Config); filepath.IsLocal(name) {
		return name
	}
	return config.FileName
}

// adoptSettings warns about the checks that the change disables, and then copies the
// current settings to the base, so that enabling a rule does not make its old findings new.
func (c *comparison) adoptSettings() (warnings []diagnostic.Diagnostic, err error) {
	changed := c.findChangedConfigs()
	if len(changed) == 0 {
		return nil, nil
	}
	if c.options.Config == "" || filepath.IsLocal(c.head.toName(c.options.Config)) {
		if warnings, err = c.listDisabledChecks(changed); err != nil {
			return nil, err
		}
	}
	for name, text := range changed {
		err := c.checkout.removeFile(name)
		if err == nil && text != nil {
			err = c.checkout.write(name, *text)
		}
		if err != nil {
			return nil, err
		}
	}
	return warnings, nil
}

// findChangedConfigs maps each config file that differs to its current text, or to nil if it was deleted.
func (c *comparison) findChangedConfigs() map[string]*string {
	sources := map[string]string{}
	if c.options.Config != "" {
		sources[c.explicitConfigName()] = c.head.toPath(c.head.toName(c.options.Config))
	} else {
		names := slices.Clone(c.checkout.files)
		for _, file := range c.head.report.Files {
			names = append(names, c.head.toName(file))
		}
		for _, name := range names {
			for dir := path.Dir(name); filepath.IsLocal(dir) && sources[path.Join(dir, config.FileName)] == ""; dir = path.Dir(dir) {
				sources[path.Join(dir, config.FileName)] = c.head.toPath(path.Join(dir, config.FileName))
			}
		}
	}
	changed, disk := map[string]*string{}, source.NewSnapshot(nil)
	for name, file := range sources {
		current, currentErr := disk.Read(file)
		old, oldErr := disk.Read(c.base.toPath(name))
		// An unreadable config file applies to no checked file, or the check would have failed.
		if currentErr == nil && (oldErr != nil || current != old) {
			changed[name] = &current
		} else if currentErr != nil && oldErr == nil {
			changed[name] = nil
		}
	}
	return changed
}

// disabledCheck is one check that a config file no longer applies.
type disabledCheck struct{ config, description string }

// listDisabledChecks compares the settings of each source file that both revisions have.
func (c *comparison) listDisabledChecks(changed map[string]*string) ([]diagnostic.Diagnostic, error) {
	var names, headPaths, basePaths []string
	for _, name := range c.checkout.files {
		requested := slices.ContainsFunc(c.base.request.Paths, func(root string) bool { return source.Within(root, c.base.toPath(name)) })
		if requested && source.DetectLanguage(name) != 0 && source.Exists(c.head.toPath(name)) {
			names, headPaths, basePaths = append(names, name), append(headPaths, c.head.toPath(name)), append(basePaths, c.base.toPath(name))
		}
	}
	old, err := c.base.Statuses(basePaths)
	if err != nil {
		return nil, nil // Invalid settings enabled no check.
	}
	current, err := c.head.Statuses(headPaths)
	if err != nil {
		return nil, err
	}
	filesByCheck := map[disabledCheck][]string{}
	for i, name := range names {
		for _, description := range describeDisabledChecks(old[i], current[i]) {
			key := disabledCheck{c.findChangedConfig(name, changed), description}
			filesByCheck[key] = append(filesByCheck[key], c.head.Relative(headPaths[i]))
		}
	}
	var warnings []diagnostic.Diagnostic
	for key, files := range filesByCheck {
		fileList := files[0]
		if len(files) > 1 {
			fileList += fmt.Sprintf(" and %d more", len(files)-1)
		}
		warnings = append(warnings, c.newWarning(c.head.Relative(c.head.toPath(key.config)), "the change "+key.description+" "+fileList))
	}
	slices.SortFunc(warnings, func(a, b diagnostic.Diagnostic) int { return strings.Compare(a.Message, b.Message) })
	return warnings, nil
}

// describeDisabledChecks compares a file's settings. Each phrase is followed by the file's name in a message.
func describeDisabledChecks(old, current map[string]driver.Status) []string {
	var disabled, lowered, phrases []string
	isAnyEnabled := false
	for code, oldStatus := range old {
		status := current[code]
		isAnyEnabled = isAnyEnabled || status.On
		if oldStatus.On && !status.On {
			disabled = append(disabled, code)
		} else if oldStatus.On && oldStatus.Severity == diagnostic.Error && status.Severity != diagnostic.Error {
			lowered = append(lowered, code)
		}
		for _, platform := range oldStatus.Platforms {
			phrase := "removes the platform " + platform + " for"
			if oldStatus.On && status.On && !slices.Contains(status.Platforms, platform) && !slices.Contains(phrases, phrase) {
				phrases = append(phrases, phrase)
			}
		}
		for _, name := range status.Allowed {
			if oldStatus.On && status.On && !slices.Contains(oldStatus.Allowed, name) {
				phrases = append(phrases, "exempts `"+name+"` from "+code+" in")
			}
		}
	}
	if len(disabled) > 0 && !isAnyEnabled {
		return []string{"excludes"}
	}
	if len(disabled) > 0 {
		phrases = append(phrases, "disables "+strings.Join(slices.Sorted(slices.Values(disabled)), ", ")+" for")
	}
	if len(lowered) > 0 {
		phrases = append(phrases, "lowers "+strings.Join(slices.Sorted(slices.Values(lowered)), ", ")+" to a warning for")
	}
	return phrases
}

// findChangedConfig returns the changed config file nearest above a source file.
func (c *comparison) findChangedConfig(name string, changed map[string]*string) string {
	if c.options.Config != "" {
		return c.explicitConfigName()
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if _, ok := changed[path.Join(dir, config.FileName)]; ok {
			return path.Join(dir, config.FileName)
		}
	}
	return config.FileName
}
