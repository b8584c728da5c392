package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/driver/cli/internal/roots"
	"github.com/surelint/surelint/driver/cli/internal/since"
	"github.com/surelint/surelint/internal/git"
	"github.com/surelint/surelint/internal/source"
)

func (a *app) newFixCommand() *cobra.Command {
	var (
		exit                         exitFlags
		accept, renames              []string
		revision                     string
		dryRun, asJSON, showDeclined bool
	)
	command := &cobra.Command{
		Use:   "fix [PATH...]",
		Short: "Apply the exact fixes",
		Long: `Fix applies every exact fix under the paths, checks the result in memory, and
then replaces the files. It lists what it applied, and what it declined and why.
A guess is applied only when --accept names its id. Findings in the baseline are
skipped unless --no-baseline is given.

After you rename a declaration or move a package, --rename OLD=NEW rewrites the
uses of OLD that no longer resolve, and applies no other fix. OLD is
module::name, module::Type.member or an import path.

Exit status: that of a check afterwards. With --diff: 1 if there is a patch, else 0.`,
		Example: `  surelint fix
  surelint fix --diff | git apply
  surelint fix --since origin/main
  surelint fix --accept ID    # a guess's id, as check prints it
  surelint fix --rename example.com/shop/orders::Order.Total=Amount
  surelint fix --rename example.com/shop/util=example.com/shop/text`,
		RunE: func(command *cobra.Command, paths []string) error {
			if command.Flags().Changed("accept") && len(accept) == 0 {
				return errors.New("--accept takes the id of a guess, as `surelint check` prints it")
			}
			engine, err := a.newEngine()
			if err != nil {
				return err
			}
			var result *driver.FixResult
			request := driver.FixRequest{Paths: paths, Accept: accept, Renames: renames}
			if command.Flags().Changed("since") {
				result, err = runWithCleanup(command.Context(), func(ctx context.Context) (*driver.FixResult, error) {
					return since.Fix(ctx, a.options, request, revision)
				})
			} else {
				result, err = engine.Fix(command.Context(), request)
			}
			if err != nil {
				return err
			}
			a.progress.stop()

			var writeErr error
			if !dryRun && len(result.Changes) > 0 {
				// Write ignores SIGINT, so that a fix that spans files is applied
				// completely.
				_, writeErr = runWithCleanup(command.Context(), func(context.Context) (struct{}, error) { return struct{}{}, result.Write() })
			}
			fixReport := report.NewFixReport(result, !dryRun, int(exit.maxFindings))
			if dryRun {
				base, err := findPatchBase(engine, paths, result)
				if err != nil {
					return err
				}
				if base != engine.Dir() {
					fixReport.Diff = report.RebaseDiff(result, base)
					printNote("the patch changes files outside the working directory; apply it in %s", report.Printable(engine.Relative(base)))
				}
			}
			summarizesDeclined := dryRun && !asJSON && !showDeclined
			if summarizesDeclined {
				fixReport.Declined, fixReport.Omitted = nil, len(result.Applied)-len(fixReport.Applied)
			}
			if err := errors.Join(writeErr, printFixReport(fixReport, asJSON)); err != nil {
				return err
			}
			printOmittedCount(fixReport.Omitted)
			if summarizesDeclined && len(result.Declined) > 0 {
				printNote("%s; --show-declined lists the reasons", report.SummarizeDeclined(result.Declined))
			}
			printFixSummary(result, dryRun)

			if !dryRun {
				return exit.getExitError(result.After)
			}
			if err := report.JoinFailures(result.After); err != nil || fixReport.Diff == "" {
				return err
			}
			return errFindings
		},
	}
	a.addRuleFlags(command)
	a.addNoBaselineFlag(command)
	exit.define(command)
	command.Flags().BoolVar(&dryRun, "diff", false, "write nothing, and print the patch")
	command.Flags().BoolVar(&showDeclined, "show-declined", false, "with --diff, list each finding that is not fixed")
	command.Flags().StringVar(&revision, "since", "", "fix only what is new since the merge base with this git `REV`")
	command.Flags().BoolVar(&asJSON, "json", false, "print the fix report as JSON")
	command.Flags().Var((*listFlag)(&accept), "accept", "also apply the guess with this `ID`")
	command.Flags().StringArrayVar(&renames, "rename", nil, "rewrite the unresolved uses of an entity or import path, given as `OLD=NEW`; repeatable")
	return command
}

// findPatchBase returns the directory that a patch's paths are relative to. It is
// the working directory unless a path would start with "..", which git apply and
// patch reject. Then it is the deepest directory that contains all of paths, and
// for which no patch path matches a different file under the working directory.
func findPatchBase(engine *driver.Engine, paths []string, result *driver.FixResult) (string, error) {
	var requiredPaths []string
	for _, change := range result.Changes {
		requiredPaths = append(requiredPaths, change.Path)
	}
	containsRequiredPaths := func(dir string) bool {
		return !slices.ContainsFunc(requiredPaths, func(path string) bool { return !source.Within(dir, path) })
	}
	if containsRequiredPaths(engine.Dir()) {
		return engine.Dir(), nil
	}
	// Git apply also resolves a path from the top of the work tree, with or without its "b/".
	searchDirs := []string{engine.Dir()}
	if root := git.FindRoot(engine.Dir()); root != "" {
		searchDirs = append(searchDirs, root, filepath.Join(root, "b"))
	}
	isAmbiguous := func(base string) bool {
		return slices.ContainsFunc(result.Changes, func(change driver.Change) bool {
			return slices.ContainsFunc(searchDirs, func(dir string) bool {
				other := filepath.Join(dir, change.Path[len(base):])
				return other != change.Path && source.Within(engine.Dir(), other) && source.Exists(other)
			})
		})
	}
	base := filepath.Dir(requiredPaths[0])
	for requiredPaths = append(requiredPaths, roots.Resolve(engine.Dir(), paths)...); !containsRequiredPaths(base) || isAmbiguous(base); base = filepath.Dir(base) {
		if base == filepath.Dir(base) {
			return "", fmt.Errorf("cannot name %s unambiguously in a patch: run `fix --diff` in a directory that contains it", engine.Relative(requiredPaths[0]))
		}
	}
	return base, nil
}

func printFixReport(fixReport report.FixReport, asJSON bool) error {
	switch {
	case asJSON:
		return report.PrintIndentedJSON(os.Stdout, fixReport)
	case fixReport.Written:
		return report.PrintFixStatuses(os.Stdout, fixReport, detectStyle(os.Stdout))
	}
	if err := report.PrintDiff(os.Stdout, string(fixReport.Diff), detectStyle(os.Stdout)); err != nil {
		return err
	}
	return report.PrintFixStatuses(os.Stderr, fixReport, detectStyle(os.Stderr))
}

func printFixSummary(result *driver.FixResult, dryRun bool) {
	verb := "applied"
	if dryRun {
		verb = "would apply"
	}
	printNote("%s %s to %s, leaving %s", verb, report.Pluralize(len(result.Applied), "fix", "fixes"),
		report.Pluralize(len(result.Changes), "file", "files"), report.FormatSummary(result.After.Summary))
}
