package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/query"
	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/driver/cli/internal/since"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/internal/git"
)

func (a *app) newCheckCommand() *cobra.Command {
	var (
		exit     exitFlags
		format   enumFlag
		revision string
	)
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Report errors and warnings",
		Long: `Check reports on the Glyph and Go files under each path, by default the
working directory. A path is a file, a directory or ./...

Exit status: 0 clean, 1 findings, 2 the check could not be completed.`,
		Example: `  surelint check
  surelint check --format grouped           # one JSON line for each cause
  surelint check --agent src                # one JSON line for each diagnostic
  surelint check --select E0200,discarded
  surelint check --since origin/main --format github`,
		RunE: func(command *cobra.Command, paths []string) error {
			engine, err := a.newEngine()
			if err != nil {
				return err
			}
			var checked *driver.Report
			request := driver.Request{Paths: paths}
			if command.Flags().Changed("since") {
				checked, err = runWithCleanup(command.Context(), func(ctx context.Context) (*driver.Report, error) {
					return since.Check(ctx, a.options, request, revision)
				})
			} else {
				checked, err = engine.Check(command.Context(), request)
			}
			if err != nil {
				return err
			}
			if (format.value == "text" || format.value == "grouped") && len(checked.Failures) == 0 {
				scope := query.Scope{Engine: engine, Request: request}
				if err := scope.LocateIncompleteTypes(command.Context(), checked.Diagnostics); err != nil {
					return err
				}
			}
			a.progress.stop()

			omitted, err := printReport(format.value, engine, checked, int(exit.maxFindings))
			if err != nil {
				return err
			}
			printOmittedCount(omitted)
			printNote("%s", report.FormatSummary(checked.Summary))
			return exit.getExitError(checked)
		},
	}
	a.addRuleFlags(command)
	a.addNoBaselineFlag(command)
	exit.define(command)
	format.define(command, "format", "how to print findings", "text", "json", "ndjson", "grouped", "sarif", "github")
	command.Flags().BoolFunc("json", "short for --format json", format.newShorthand("json"))
	command.Flags().BoolFunc("agent", "short for --format ndjson", format.newShorthand("ndjson"))
	command.Flags().StringVar(&revision, "since", "", "report only what is new since the merge base with this git `REV`")
	return command
}

// printReport prints at most limit diagnostics or groups, and returns how many it omitted.
func printReport(format string, engine *driver.Engine, checked *driver.Report, limit int) (omitted int, err error) {
	if format == "grouped" {
		groups := report.NewGroups(checked.Diagnostics)
		shown := report.TruncateGroups(groups, limit)
		return len(groups) - len(shown), report.PrintGrouped(os.Stdout, shown)
	}
	shown := report.TruncateBySeverity(checked.Diagnostics, limit)
	return len(checked.Diagnostics) - len(shown), printDiagnostics(format, engine, checked, shown)
}

func printDiagnostics(format string, engine *driver.Engine, checked *driver.Report, shown []diagnostic.Diagnostic) error {
	switch format {
	case "json":
		return report.PrintJSON(os.Stdout, shown)
	case "ndjson":
		return report.PrintNDJSON(os.Stdout, shown)
	case "sarif":
		return report.PrintSARIF(os.Stdout, shown, report.Run{
			Version: getVersion(), Rules: engine.Rules(), Failures: checked.Failures, Source: checked.Source,
			Dir: findDirInRepository(engine.Dir()),
		})
	case "github":
		return report.PrintGitHub(os.Stdout, shown, findGitHubWorkspaceDir())
	}
	return report.PrintText(os.Stdout, shown, checked.Source, detectStyle(os.Stdout))
}

// findDirInRepository returns dir as a slash path from the root of its repository.
// A GitHub job can have a checkout without git's metadata.
func findDirInRepository(dir string) string {
	root := git.FindRoot(dir)
	if root == "" {
		return findGitHubWorkspaceDir()
	}
	return strings.TrimPrefix(filepath.ToSlash(dir[len(root):]), "/")
}

// findGitHubWorkspaceDir returns the working directory relative to
// $GITHUB_WORKSPACE, or "" if it is not inside it.
func findGitHubWorkspaceDir() string {
	workspace := os.Getenv("GITHUB_WORKSPACE")
	dir, err := os.Getwd()
	if workspace == "" || err != nil {
		return ""
	}
	relative, err := filepath.Rel(workspace, dir)
	if err != nil || !filepath.IsLocal(relative) {
		return ""
	}
	return filepath.ToSlash(relative)
}
