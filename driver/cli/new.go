package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/driver/cli/internal/scaffold"
)

func newScaffoldCommand() *cobra.Command {
	var checkout string
	command := &cobra.Command{
		Use:     "new DIR",
		Short:   "Write a Go module with one rule of your own, its test and a main",
		Example: "  surelint new teamlint --replace ~/src/surelint",
		Args:    requireArgs(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			checkout = cmp.Or(checkout, scaffold.FindSourceDir())
			if err := scaffold.Write(args[0], checkout); err != nil {
				return err
			}
			nextStep := "`go test`"
			if checkout == "" {
				nextStep = "`go mod tidy` and `go test`; if GOPROXY does not serve surelint, rerun with --replace"
			}
			printNote("wrote %s; in it, run %s", report.Printable(args[0]), nextStep)
			return nil
		},
	}
	command.Flags().StringVar(&checkout, "replace", "", "build against the checkout of surelint in `DIR`, by default the one that this program was built from")
	return command
}
