//go:build unix

package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"time"
)

type bench struct {
	ours, peer []string
	// caches is the user cache directory that the tools see, and goCache Go's build cache.
	corpus, caches, goCache string
}

func (b *bench) goRows() error {
	if err := b.fillBuildCache(); err != nil {
		return err
	}
	peerCold, err := b.row("Go's build cache warm", *runs, func() error { return os.RemoveAll(b.caches) })
	if err != nil {
		return err
	}
	if _, err := b.measure(b.ours); err != nil {
		return err
	}
	if err := b.measureSecondCheckout(peerCold); err != nil {
		return err
	}
	if _, err := b.row("Nothing changed", *runs, func() error { return nil }); err != nil {
		return err
	}
	for _, file := range []string{*leaf, *hub} {
		if file == "" {
			continue
		}
		// Each tool must see one new edit in each turn, so the file changes between turns only.
		calls := 0
		_, err := b.row("A body edited in `"+filepath.Dir(file)+"`", *runs, func() error {
			calls++
			if calls%2 == 0 {
				return nil
			}
			return editBody(filepath.Join(b.corpus, file))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// fillBuildCache leaves Go's build cache warm, which the peer does by running last.
func (b *bench) fillBuildCache() error {
	if *cold > 0 {
		_, err := b.row("Every cache empty", *cold, func() error { return errors.Join(os.RemoveAll(b.caches), os.RemoveAll(b.goCache)) })
		return err
	}
	output, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		return err
	}
	b.goCache = string(bytes.TrimSpace(output))
	_, err = b.measure(b.peer)
	return err
}

// measureSecondCheckout times surelint in new copies of the corpus, with the
// cache that the first one filled, against the peer's run with an empty cache.
func (b *bench) measureSecondCheckout(peerCold sample) error {
	var samples []sample
	for i := range *runs {
		checkout := *b
		checkout.corpus = b.corpus + strconv.Itoa(i)
		if err := os.CopyFS(checkout.corpus, os.DirFS(b.corpus)); err != nil {
			return err
		}
		s, err := checkout.measure(b.ours)
		if err := errors.Join(err, os.RemoveAll(checkout.corpus)); err != nil {
			return err
		}
		samples = append(samples, s)
	}
	printRow("A second checkout with the same cache", median(samples), peerCold)
	return nil
}

// row times both tools in turn, calling prepare before each. It returns the peer's median.
func (b *bench) row(work string, turns int, prepare func() error) (sample, error) {
	var samples [2][]sample
	for range turns {
		for i, tool := range [][]string{b.ours, b.peer} {
			if err := prepare(); err != nil {
				return sample{}, err
			}
			s, err := b.measure(tool)
			if err != nil {
				return sample{}, err
			}
			samples[i] = append(samples[i], s)
		}
	}
	printRow(work, median(samples[0]), median(samples[1]))
	return median(samples[1]), nil
}

func printRow(work string, ours, peer sample) {
	fmt.Printf("| %s | %.1f ms | %.1f ms | %.2fx | %d MB | %d MB |\n", work, ours.millis, peer.millis, peer.millis/ours.millis, ours.megabytes, peer.megabytes)
}

type sample struct {
	millis    float64
	megabytes int64
}

func median(samples []sample) sample {
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.millis, b.millis) })
	return samples[len(samples)/2]
}

func (b *bench) measure(tool []string) (sample, error) {
	var stderr bytes.Buffer
	process := exec.Command(tool[0], tool[1:]...)
	process.Dir, process.Stderr = b.corpus, &stderr
	process.Env = append(os.Environ(), "XDG_CACHE_HOME="+b.caches, "SURELINT_CACHE="+filepath.Join(b.caches, "surelint"), "GOCACHE="+b.goCache)
	start := time.Now()
	err := process.Run()
	elapsed := time.Since(start)
	// Exit 1 is findings. Anything else is a run that proves nothing.
	if err != nil && process.ProcessState.ExitCode() != 1 {
		return sample{}, fmt.Errorf("%s: %w: %s", tool[0], err, &stderr)
	}
	peak := int64(process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return sample{elapsed.Seconds() * 1000, peak >> 20}, nil
}

// editBody adds a line to the first function of a Go file.
func editBody(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, text, 0)
	if err != nil {
		return err
	}
	for _, decl := range file.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok && function.Body != nil {
			at := int(function.Body.Lbrace-file.FileStart) + 1
			return os.WriteFile(path, slices.Insert(text, at, fmt.Appendf(nil, "\n\t_ = %d\n", len(text))...), 0o644)
		}
	}
	return fmt.Errorf("%s has no function", path)
}
