package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/surelint/surelint/driver/cli/internal/migrate"
	"github.com/surelint/surelint/driver/cli/internal/platforms"
	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/driver/internal/config"
	"github.com/surelint/surelint/driver/internal/workdir"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

const configTemplate = `# Settings for surelint. They apply to the files in and below this directory.
# "surelint rules" lists the rules, and "surelint explain CODE" describes one.

# Codes, code prefixes or names. "default", "all" and "vet" are sets of rules.
select = ["default"]
# ignore = ["E0107"]
# exclude = ["third_party/**"]

# The Go builds to check. The default is the go command's.
%s
# A rule's severity, whether "surelint fix" applies its fixes, and its options.
# [rules.discarded]
# severity = "warning"
# allow = ["os::Setenv"]

# Other settings for some files.
# [[override]]
# paths = ["**/*_test.go"]
# ignore = ["discarded"]

# A rule of your own, with no code to write.
# [[forbid]]
# code = "TEAM001"
# symbol = "time::Now"
# message = "use the injected clock"
`

func (a *app) newInitCommand() *cobra.Command {
	var from string
	command := &cobra.Command{
		Use:   "init",
		Short: "Write a rules.toml in the working directory",
		Long: `Write a commented rules.toml in the working directory, or convert a golangci-lint
configuration to one. An existing rules.toml is never overwritten.`,
		Example:           "  surelint init\n  surelint init --from .golangci.yml",
		Args:              requireArgs(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			if source.Exists(config.FileName) {
				return fmt.Errorf("%s already exists and was not modified", config.FileName)
			}
			goFiles, err := listGoFiles(command.Context())
			if err != nil {
				return err
			}
			proposal := platforms.Propose(goFiles, plan.DefaultPlatform())
			if !command.Flags().Changed("from") {
				return createConfig(formatTemplate(proposal))
			}
			return a.convertConfig(command.Context(), from, goFiles, proposal)
		},
	}
	command.Flags().StringVar(&from, "from", "", "convert the golangci-lint configuration in `FILE`")
	return command
}

// listGoFiles returns the Go files in and below the working directory.
func listGoFiles(ctx context.Context) ([]string, error) {
	dir, err := workdir.New("")
	if err != nil {
		return nil, err
	}
	found := source.Find(ctx, string(dir), func(string) bool { return false })
	return slices.DeleteFunc(found.Files, func(file string) bool { return source.DetectLanguage(file) != ir.Go }), found.Err
}

func formatTemplate(proposal platforms.Proposal) string {
	setting := `# platforms = ["linux/amd64", "windows/amd64"]`
	if len(proposal.Active) > 0 {
		setting = `platforms = ["` + strings.Join(proposal.Active, `", "`) + `"]`
	}
	return fmt.Sprintf(configTemplate, proposal.FormatComment()+setting+"\n")
}

func (a *app) convertConfig(ctx context.Context, path string, goFiles []string, proposal platforms.Proposal) error {
	text, err := source.NewSnapshot(nil).Read(path)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", path, err)
	}
	engine, err := a.newEngine()
	if err != nil {
		return err
	}
	indexPackages := sync.OnceValues(func() (map[string][]string, error) {
		return migrate.IndexPackages(ctx, goFiles)
	})
	findPackages := func(name string) ([]string, error) {
		pathsByName, err := indexPackages()
		return pathsByName[name], err
	}
	result, err := migrate.Convert(migrate.Input{FileName: path, Text: text, Rules: engine.Rules(), FindPackages: findPackages})
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	result.Document.Platforms, result.PlatformComment = proposal.Active, proposal.FormatComment()
	converted, err := result.Format()
	if err != nil {
		return err
	}
	if err := engine.ValidateConfig(converted); err != nil {
		return fmt.Errorf("%s has a value that cannot be converted: %w", path, err)
	}
	if err := createConfig(converted); err != nil {
		return err
	}
	for _, line := range result.Unconverted {
		printNote("no equivalent: %s", report.Printable(line))
	}
	if len(result.Unconverted) > 0 {
		printNote("%s", migrate.AnalyzerAdvice)
	}
	return nil
}

func createConfig(text string) error {
	file, err := os.OpenFile(config.FileName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	printNote("wrote %s", config.FileName)
	return nil
}
