//go:build unix

// Bench times surelint beside a peer on one corpus, and prints the ratios.
//
//	go run ./internal/bench [flags] CORPUS PEER [ARG...]
//
// Both tools run in a copy of the corpus, turn about, with caches of their own.
// A corpus with a go.mod is timed cold, warm and after edits; any other is
// taken as Glyph and timed with no cache.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

var (
	binary    = flag.String("surelint", "surelint", "the binary to time")
	runs      = flag.Int("runs", 5, "runs of each tool for each row; the median is shown")
	cold      = flag.Int("cold-runs", 1, "runs for the row in which Go's build cache is empty too; with 0, the user's build cache is used")
	selection = flag.String("select", "", "Go: the value of surelint's --select, such as standard")
	copies    = flag.Int("copies", 1, "Glyph: check this many copies of the corpus, each as a project")
	leaf      = flag.String("leaf", "", "Go: a file, in a package that few import, whose first function is edited")
	hub       = flag.String("hub", "", "Go: a file, in a package that most import, whose first function is edited")
)

func main() {
	flag.Parse()
	if err := run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) < 2 || *runs < 1 {
		return errors.New("usage: bench [flags] CORPUS PEER [ARG...]")
	}
	scratch, err := os.MkdirTemp("", "surelint-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b := &bench{corpus: filepath.Join(scratch, "corpus"), caches: filepath.Join(scratch, "caches"), goCache: filepath.Join(scratch, "go")}
	b.ours, err = command(*binary, "check")
	if err != nil {
		return err
	}
	b.peer, err = command(args[1], args[2:]...)
	if err != nil {
		return err
	}
	if err := copyCorpus(args[0], b.corpus); err != nil {
		return err
	}

	fmt.Println("| Work | surelint | Peer | Ratio | surelint's memory | Peer's memory |\n| --- | --- | --- | --- | --- | --- |")
	if _, err := os.Stat(filepath.Join(b.corpus, "go.mod")); err == nil {
		if *selection != "" {
			b.ours = append(b.ours, "--select", *selection)
		}
		return b.goRows()
	}
	b.ours = append(b.ours, "--no-cache", "--ignore", "E04")
	_, err = b.row("No cache", *runs, func() error { return nil })
	return err
}

func command(name string, args ...string) ([]string, error) {
	path, err := exec.LookPath(name)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	return append([]string{path}, args...), err
}

func copyCorpus(from, to string) error {
	if *copies == 1 {
		return os.CopyFS(to, os.DirFS(from))
	}
	for i := range *copies {
		project := filepath.Join(to, "copy"+strconv.Itoa(i))
		if err := errors.Join(os.CopyFS(project, os.DirFS(from)), os.WriteFile(filepath.Join(project, "package.json"), []byte(`{"glyph": {}}`), 0o644)); err != nil {
			return err
		}
	}
	return nil
}
