package cli

import (
	"context"
	"errors"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/surelint/surelint/driver/cli/internal/query"
	"github.com/surelint/surelint/driver/cli/internal/report"
)

func (a *app) newQueryCommand() *cobra.Command {
	var change query.Change
	impact := newQuerySubcommand(a, "impact", "List the sites that adding or removing a variant would break, or where a catch-all would match it",
		func(scope query.Scope, ctx context.Context, entity string) (*query.Impact, error) {
			if (change.AddVariant == "") == (change.RemoveVariant == "") {
				return nil, errors.New("expected exactly one of --add-variant NAME and --remove-variant NAME")
			}
			return scope.Impact(ctx, entity, change)
		})
	impact.Example += " --add-variant Refunded"
	impact.Flags().StringVar(&change.AddVariant, "add-variant", "", "the `NAME` of the variant to be added")
	impact.Flags().StringVar(&change.RemoveVariant, "remove-variant", "", "the `NAME` of the variant to be removed")

	command := &cobra.Command{
		Use:   "query symbol|variants|references|implementations|impact ENTITY [PATH...]",
		Short: "Query a declaration and print the result as JSON",
		Long: `Query describes an entity: module::name or module::Type.member. In Go the
module is the import path. Every entity and cause in a diagnostic is accepted.
It searches the paths, by default the working directory.`,
		Example: `  surelint query symbol orders::OrderStatus
  surelint query references example.com/shop/orders::Order.Total
  surelint query impact orders::OrderStatus --add-variant Refunded`,
		// Without RunE, cobra prints help and exits 0 for an unknown subcommand.
		RunE: func(command *cobra.Command, _ []string) error { return newUsageError(command) },
	}
	command.AddCommand(
		newQuerySubcommand(a, "symbol", "Describe a declaration: its type, fields and variants", query.Scope.Symbol),
		newQuerySubcommand(a, "variants", "List every match over an enum, union or sealed interface, and whether it is exhaustive", query.Scope.Variants),
		newQuerySubcommand(a, "references", "List every use of a declaration", query.Scope.References),
		newQuerySubcommand(a, "implementations", "List the types that implement an interface", query.Scope.Implementations),
		impact,
	)
	return command
}

func newQuerySubcommand[Result any](a *app, name, short string, runQuery func(query.Scope, context.Context, string) (Result, error)) *cobra.Command {
	command := &cobra.Command{
		Use:     name + " ENTITY [PATH...]",
		Short:   short,
		Example: "  surelint query " + name + " orders::OrderStatus",
		Args:    requireArgs(1, math.MaxInt),
		RunE: func(command *cobra.Command, args []string) error {
			engine, err := a.newEngine()
			if err != nil {
				return err
			}
			result, err := runQuery(query.Scope{Engine: engine, Paths: args[1:]}, command.Context(), args[0])
			if err != nil {
				return err
			}
			a.progress.stop()
			return report.PrintIndentedJSON(os.Stdout, result)
		},
	}
	a.addLoadFlags(command)
	command.Flags().Bool("json", true, "accepted and ignored: the output is always JSON")
	return command
}
