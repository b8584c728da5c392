// Package cli is surelint's command line. A program that calls [Main] with its
// own analyzers gets every command, format and server for them.
//
// Each command creates one engine, runs one request and prints the result on
// stdout; progress and notes go to stderr. SIGINT and SIGPIPE end the process
// immediately, except while source files are being replaced or a temporary
// directory exists.
package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"runtime/pprof"
	"strings"
	"syscall"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"
	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/driver"
	_ "github.com/surelint/surelint/driver/cli/internal/gctune"
	"github.com/surelint/surelint/driver/cli/internal/lsp"
	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/driver/internal/bundle"
	"github.com/surelint/surelint/driver/internal/vet"
)

// Exit codes.
const (
	exitClean = iota
	exitFindings
	exitFailure
	exitInterrupted = 128 + int(syscall.SIGINT)
)

// These errors set the exit code and print no message.
var (
	errFindings    = errors.New("there are findings")
	errInterrupted = errors.New("interrupted")
)

// Main runs the command in os.Args with the given rules, and exits.
func Main(analyzers ...*analysis.Analyzer) { MainWithGroups(analyzers) }

// MainWithGroups is [Main] with the analyzers of groups added.
func MainWithGroups(analyzers []*analysis.Analyzer, groups ...Group) {
	err := run(analyzers, groups)
	switch {
	case err == nil:
		os.Exit(exitClean)
	case errors.Is(err, errFindings), errors.Is(err, lsp.ErrNoShutdown):
		os.Exit(exitFindings)
	case errors.Is(err, errInterrupted):
		os.Exit(exitInterrupted)
	}
	for line := range strings.Lines(err.Error()) {
		line = strings.TrimRight(line, "\n")
		if line != "" {
			printNote("%s", report.Printable(line))
		}
	}
	os.Exit(exitFailure)
}

func run(analyzers []*analysis.Analyzer, groups []Group) error {
	analyzers, err := addGroups(analyzers, groups)
	if err != nil {
		return err
	}
	if vet.IsCaller(os.Args[1:]) {
		return vet.Serve(analyzers)
	}
	a := &app{options: driver.Options{Analyzers: analyzers, Suites: bundle.Suites()}}
	err = a.newRootCommand().Execute()
	a.progress.stop()
	pprof.StopCPUProfile()
	return err
}

// app holds the state that all commands share.
type app struct {
	// options are filled in by flags.
	options  driver.Options
	progress *progress
}

func (a *app) newRootCommand() *cobra.Command {
	var profilePath string
	root := &cobra.Command{
		Use:   "surelint",
		Short: "Check Glyph and Go, and apply the fixes that are certain",
		Long: `Surelint checks Glyph and Go. It reports the facts needed to fix each error,
and edits code only when the edit is certain.

Exit status: 0 clean, 1 findings, 2 the check could not be completed.`,
		Example: `  surelint check            # report on the working directory
  surelint fix --diff       # preview the exact fixes
  surelint fix              # apply them
  surelint explain E0200    # read about a code
  surelint llms             # the complete reference, for a coding agent`,
		Version:       getVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		// Fail, so that a CI job that omits the subcommand does not pass.
		RunE: func(command *cobra.Command, _ []string) error {
			command.SetOut(os.Stderr)
			return errors.Join(command.Help(), errors.New("no command was given"))
		},
		PersistentPreRunE: func(*cobra.Command, []string) error { return startProfile(profilePath) },
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
	})
	root.PersistentFlags().StringVar(&profilePath, "cpuprofile", "", "write a CPU profile to `FILE`")
	root.PersistentFlags().Lookup("cpuprofile").Hidden = true
	root.AddCommand(
		a.newCheckCommand(),
		a.newFixCommand(),
		a.newBaselineCommand(),
		a.newQueryCommand(),
		a.newExplainCommand(),
		a.newRulesCommand(),
		a.newLLMsCommand(),
		newTokensCommand(),
		a.newTreeCommand(),
		a.newInitCommand(),
		newScaffoldCommand(),
		a.newMCPCommand(),
		a.newLSPCommand(),
	)
	// By default, cobra prints help and exits 0 for an unknown shell name.
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Use = "completion bash|zsh|fish|powershell"
		completion.RunE = func(command *cobra.Command, _ []string) error { return newUsageError(command) }
	}
	return root
}

// newEngine creates an engine that reports progress on a terminal. The caller
// must stop a.progress before it prints.
func (a *app) newEngine() (*driver.Engine, error) {
	if detectStyle(os.Stderr).Terminal {
		a.progress = startProgress(os.Stderr)
		a.options.Progress = a.progress.update
	}
	return driver.New(a.options)
}

// printNote prints one line on stderr. The caller must escape user-controlled
// text in args.
func printNote(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "surelint: "+format+"\n", args...)
}

func detectStyle(stream *os.File) report.Style {
	terminal := isatty.IsTerminal(stream.Fd()) || isatty.IsCygwinTerminal(stream.Fd())
	return report.Style{Terminal: terminal, Color: terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// releaseVersion is set by the linker when a release is built.
var releaseVersion string

func getVersion() string {
	if releaseVersion != "" {
		return releaseVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// startProfile leaves the file open until the process ends.
func startProfile(path string) error {
	if path == "" {
		return nil
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return pprof.StartCPUProfile(file)
}
