package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/catalog"
	"github.com/surelint/surelint/driver/cli/internal/report"
)

// withCatalog returns a cobra RunE function that builds the rule catalog and
// passes it to run.
func (a *app) withCatalog(run func(*cobra.Command, catalog.Catalog, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		engine, err := driver.New(a.options)
		if err != nil {
			return err
		}
		return run(command, catalog.Catalog{Engine: engine, Options: a.options}, args)
	}
}

func (a *app) newExplainCommand() *cobra.Command {
	var asJSON bool
	var language string
	command := &cobra.Command{
		Use:   "explain CODE",
		Short: "Explain a code, with an invalid example and its correction",
		Example: `  surelint explain E0200
  surelint explain exhaustive --language go --json`,
		Args:              requireArgs(1, 1),
		ValidArgsFunction: a.completeRules,
		RunE: a.withCatalog(func(command *cobra.Command, rules catalog.Catalog, args []string) error {
			if !asJSON {
				return printPage(runWithCleanup(command.Context(), func(ctx context.Context) (string, error) {
					return rules.Page(ctx, args[0], language)
				}))
			}
			explanation, err := runWithCleanup(command.Context(), func(ctx context.Context) (*catalog.Explanation, error) {
				return rules.Explain(ctx, args[0], language)
			})
			if err != nil {
				return err
			}
			return report.PrintIndentedJSON(os.Stdout, explanation)
		}),
	}
	a.addConfigFlag(command)
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	command.Flags().StringVar(&language, "language", "", "show only examples in `LANGUAGE`: glyph or go")
	registerFlagCompletion(command, "language", cobra.FixedCompletions([]string{"glyph", "go"}, cobra.ShellCompDirectiveNoFileComp))
	return command
}

func (a *app) newRulesCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:               "rules",
		Short:             "List the rules, and whether each is enabled in the working directory",
		Example:           "  surelint rules --select all --json",
		Args:              requireArgs(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: a.withCatalog(func(_ *cobra.Command, rules catalog.Catalog, _ []string) error {
			summaries, err := rules.Rules()
			if err != nil {
				return err
			}
			if asJSON {
				return report.PrintIndentedJSON(os.Stdout, summaries)
			}
			return catalog.PrintRules(os.Stdout, summaries)
		}),
	}
	a.addConfigFlag(command)
	a.addSelectionFlags(command)
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

func (a *app) newLLMsCommand() *cobra.Command {
	var negative bool
	command := &cobra.Command{
		Use:   "llms [--negative [CODE]]",
		Short: "Print the complete reference as one document for a coding agent",
		Example: `  surelint llms
  surelint llms --negative E0200    # wrong programs, each with its diagnostic`,
		Args:              requireArgs(0, 1),
		ValidArgsFunction: a.completeRules,
		RunE: a.withCatalog(func(command *cobra.Command, rules catalog.Catalog, args []string) error {
			switch {
			case negative:
				return printPage(runWithCleanup(command.Context(), func(ctx context.Context) (string, error) {
					return rules.Negative(ctx, append(args, "")[0])
				}))
			case len(args) > 0:
				return errors.New("a CODE argument requires --negative; to read about a code, run `surelint explain CODE`")
			}
			return printPage(rules.LLMs(), nil)
		}),
	}
	command.Flags().BoolVar(&negative, "negative", false, "print the invalid examples, and list the codes that have none")
	return command
}

// printPage escapes page, because it can contain a [[forbid]] message from
// rules.toml.
func printPage(page string, err error) error {
	if err == nil {
		_, err = fmt.Print(report.PrintablePage(page))
	}
	return err
}
