package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/report"
)

func (a *app) newBaselineCommand() *cobra.Command {
	var prune bool
	command := &cobra.Command{
		Use:   "baseline [PATH...]",
		Short: "Record the current findings, so that only new ones are reported",
		Long: `Baseline writes the current findings to surelint-baseline.json, beside rules.toml
or in the working directory. Check, fix, the editor and MCP then skip them.
Entries for files and rules that this run does not check are kept.

Exit status: 0 recorded, 1 compile errors remain, which a baseline never hides,
2 the check could not be completed.`,
		Example: `  surelint baseline
  surelint baseline --prune       # only remove the findings that were fixed
  surelint check --no-baseline    # show all findings`,
		RunE: func(command *cobra.Command, paths []string) error {
			engine, err := a.newEngine()
			if err != nil {
				return err
			}
			result, err := engine.UpdateBaselines(command.Context(), driver.BaselineRequest{Paths: paths, Prune: prune})
			if err != nil {
				return err
			}
			a.progress.stop()
			_, err = runWithCleanup(command.Context(), func(context.Context) (struct{}, error) { return struct{}{}, result.Write() })
			if err != nil {
				return err
			}
			return printBaselineResult(result)
		},
	}
	a.addRuleFlags(command)
	command.Flags().BoolVar(&prune, "prune", false, "only remove the entries whose findings no longer exist")
	return command
}

func (a *app) addNoBaselineFlag(command *cobra.Command) {
	command.Flags().BoolVar(&a.options.NoBaseline, "no-baseline", false, "include the findings that surelint-baseline.json records")
}

func printBaselineResult(result *driver.BaselineResult) error {
	remaining := result.CompileErrors
	if err := report.PrintText(os.Stdout, remaining.Diagnostics, remaining.Source, detectStyle(os.Stdout)); err != nil {
		return err
	}
	for _, file := range result.Files {
		printNote("%s records %s (%d added, %d removed)", report.Printable(file.File),
			report.Pluralize(file.EntryCount, "finding", "findings"), file.AddedCount, file.RemovedCount)
	}
	if result.IsPartial {
		printNote("no entry was removed, because compile errors can mask other findings")
	}
	if len(remaining.Diagnostics) > 0 {
		printNote("%s not recorded: a baseline never hides code that does not compile", report.Pluralize(len(remaining.Diagnostics), "compile error was", "compile errors were"))
	}
	if remaining.Summary.Errors > 0 {
		return errFindings
	}
	return nil
}
