package cli

import (
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/surelint/surelint/driver/cli/internal/lsp"
	"github.com/surelint/surelint/driver/cli/internal/mcp"
)

// serve runs a server that a signal stops through its context, so that its child processes end first.
func serve(ctx context.Context, server func(context.Context) error) error {
	_, err := runWithCleanup(ctx, func(ctx context.Context) (struct{}, error) { return struct{}{}, server(ctx) })
	return err
}

func (a *app) newMCPCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "mcp [ROOT]",
		Short: "Serve coding agents over the Model Context Protocol, on stdio",
		Long: `Mcp offers check, fix, explain, rules and the queries as tools. They can access only
files under ROOT, by default the working directory.`,
		Example: "  claude mcp add surelint -- surelint mcp",
		Args:    requireArgs(0, 1),
		RunE: func(command *cobra.Command, args []string) error {
			a.options.Dir = append(args, "")[0]
			return serve(command.Context(), func(ctx context.Context) error { return mcp.Serve(ctx, a.options, getVersion()) })
		},
	}
	a.addRuleFlags(command)
	return command
}

func (a *app) newLSPCommand() *cobra.Command {
	var settings lsp.Settings
	command := &cobra.Command{
		Use:               "lsp",
		Short:             "Serve an editor over the Language Server Protocol, on stdio",
		Example:           "  surelint lsp --go-compile-errors    # in an editor that does not run gopls",
		Args:              requireArgs(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			stdio := struct {
				io.ReadCloser
				io.Writer
			}{os.Stdin, os.Stdout}
			return serve(command.Context(), func(ctx context.Context) error { return lsp.Serve(ctx, stdio, a.options, settings, getVersion()) })
		},
	}
	a.addRuleFlags(command)
	command.Flags().BoolVar(&settings.GoCompileErrors, "go-compile-errors", false, "also show Go's compile errors, which are otherwise left to gopls")
	command.Flags().Bool("stdio", true, "accepted because some editors pass it")
	return command
}
