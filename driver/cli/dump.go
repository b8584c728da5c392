package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/dump"
)

func newTokensCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "tokens FILE",
		Short:             "Print a file's tokens",
		Example:           "  surelint tokens src/main.glyph",
		Args:              requireArgs(1, 1),
		ValidArgsFunction: completeSource,
		RunE:              func(_ *cobra.Command, args []string) error { return dump.PrintTokens(os.Stdout, args[0]) },
	}
}

func (a *app) newTreeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "tree FILE",
		Short:             "Print a file's typed tree, as rules see it",
		Example:           "  surelint tree main.go",
		Args:              requireArgs(1, 1),
		ValidArgsFunction: completeSource,
		RunE: func(command *cobra.Command, args []string) error {
			engine, err := driver.New(a.options)
			if err != nil {
				return err
			}
			return dump.PrintTree(command.Context(), os.Stdout, engine, args[0])
		},
	}
	a.addLoadFlags(command)
	return command
}

func completeSource(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return []cobra.Completion{"glyph", "go"}, cobra.ShellCompDirectiveFilterFileExt
}
