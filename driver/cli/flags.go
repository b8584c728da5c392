package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/driver/diagnostic"
)

func (a *app) addConfigFlag(command *cobra.Command) {
	command.Flags().StringVar(&a.options.Config, "config", "", "use this `FILE` instead of the nearest rules.toml")
}

// addLoadFlags adds the flags that decide how code is loaded.
func (a *app) addLoadFlags(command *cobra.Command) {
	a.addConfigFlag(command)
	command.Flags().Var((*listFlag)(&a.options.Tags), "tags", "Go build `TAGS`, comma-separated")
	command.Flags().Var((*listFlag)(&a.options.Platforms), "platforms", "Go `PLATFORMS` to check, comma-separated, such as linux/amd64,windows/amd64+tag")
	command.Flags().BoolVar(&a.options.NoCache, "no-cache", false, "neither read nor write the cache")
}

func (a *app) addSelectionFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.Var((*listFlag)(&a.options.Select), "select", "run only these `RULES`: codes, prefixes or names, comma-separated")
	flags.Var((*listFlag)(&a.options.Ignore), "ignore", "do not run these `RULES`")
	registerFlagCompletion(command, "select", a.completeRules)
	registerFlagCompletion(command, "ignore", a.completeRules)
}

// addRuleFlags adds the flags of a command that runs rules.
func (a *app) addRuleFlags(command *cobra.Command) {
	a.addLoadFlags(command)
	a.addSelectionFlags(command)
}

// requireArgs returns a validator that fails with the usage line unless the
// argument count is between minCount and maxCount.
func requireArgs(minCount, maxCount int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < minCount || len(args) > maxCount {
			return newUsageError(command)
		}
		return nil
	}
}

func newUsageError(command *cobra.Command) error { return fmt.Errorf("usage: %s", command.UseLine()) }

// completeRules completes the last of a comma-separated list of codes or names.
func (a *app) completeRules(_ *cobra.Command, _ []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	engine, err := driver.New(a.options)
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	lastStart := strings.LastIndexByte(prefix, ',') + 1
	previous, last := prefix[:lastStart], prefix[lastStart:]
	var completions []cobra.Completion
	for _, entry := range engine.Rules() {
		switch {
		case strings.HasPrefix(entry.Code, last):
			completions = append(completions, cobra.CompletionWithDesc(previous+entry.Code, entry.Title))
		case strings.HasPrefix(entry.Name, last):
			completions = append(completions, cobra.CompletionWithDesc(previous+entry.Name, entry.Title))
		}
	}
	return completions, cobra.ShellCompDirectiveNoFileComp
}

func registerFlagCompletion(command *cobra.Command, name string, complete cobra.CompletionFunc) {
	if err := command.RegisterFlagCompletionFunc(name, complete); err != nil {
		panic(err) // Unreachable: callers define the flag first.
	}
}

// listFlag is a repeatable flag whose values are separated by commas or spaces.
type listFlag []string

func (l *listFlag) String() string { return strings.Join(*l, ",") }

func (l *listFlag) Type() string { return "list" }

func (l *listFlag) Set(values string) error {
	*l = append(*l, strings.Fields(strings.ReplaceAll(values, ",", " "))...)
	return nil
}

// enumFlag is a flag whose value must be one of allowed.
type enumFlag struct {
	value   string
	allowed []string
	isSet   bool
}

// define adds the flag to command, with values[0] as its default.
func (f *enumFlag) define(command *cobra.Command, name, usage string, values ...string) {
	f.value, f.allowed = values[0], values
	command.Flags().Var(f, name, usage)
	registerFlagCompletion(command, name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

func (f *enumFlag) String() string { return f.value }

func (f *enumFlag) Type() string { return strings.Join(f.allowed, "|") }

func (f *enumFlag) Set(value string) error {
	if !slices.Contains(f.allowed, value) {
		return fmt.Errorf("expected one of %s", strings.Join(f.allowed, ", "))
	}
	if f.isSet && value != f.value {
		return fmt.Errorf("conflicts with an earlier flag that selected %s", f.value)
	}
	f.value, f.isSet = value, true
	return nil
}

// newShorthand returns the handler of a boolean flag that sets f to value.
func (f *enumFlag) newShorthand(value string) func(string) error {
	return func(argument string) error {
		if enabled, err := strconv.ParseBool(argument); err != nil || !enabled {
			return err
		}
		return f.Set(value)
	}
}

// exitFlags holds the flags, shared by check and fix, that control the exit
// status and the output limit.
type exitFlags struct {
	failOn      enumFlag
	maxFindings uint
}

func (f *exitFlags) define(command *cobra.Command) {
	f.failOn.define(command, "fail-on", "the minimum severity that makes the exit status 1", string(diagnostic.Error), string(diagnostic.Warning))
	command.Flags().UintVar(&f.maxFindings, "max-findings", 0, "print at most `N` findings; the exit status still counts all")
}

// getExitError returns the error that determines the exit status for result,
// or nil for status 0.
func (f *exitFlags) getExitError(result *driver.Report) error {
	if err := report.JoinFailures(result); err != nil {
		return err
	}
	if result.Summary.Errors > 0 || result.Summary.Warnings > 0 && f.failOn.value == string(diagnostic.Warning) {
		return errFindings
	}
	return nil
}

func printOmittedCount(omitted int) {
	if omitted > 0 {
		printNote("%d more not shown, because of --max-findings", omitted)
	}
}
