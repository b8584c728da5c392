//go:build unix

package main

import (
	"io"
	"strings"
	"syscall"
	"testing"
)

func TestInterruptAndClosedPipeEndARunQuietly(t *testing.T) {
	t.Parallel()
	p := project{t, t.TempDir()}
	// The output exceeds the pipe buffer, so the process is still running when it
	// is signalled.
	p.write("main.glyph", "module main\n\npub fn f() -> void {\n"+strings.Repeat("  missing()\n", 5000)+"}\n")
	for _, signal := range []syscall.Signal{syscall.SIGPIPE, syscall.SIGTERM} {
		var stderr strings.Builder
		command := p.command("check", "--agent")
		command.Stderr = &stderr
		stdout, err := command.StdoutPipe()
		must(t, err)
		must(t, command.Start())
		_, err = io.ReadFull(stdout, make([]byte, 1))
		must(t, err)
		if signal == syscall.SIGPIPE {
			must(t, stdout.Close())
		} else {
			// Not SIGINT, which a shell makes its background jobs ignore.
			must(t, command.Process.Signal(signal))
		}
		err = command.Wait()
		if got := command.ProcessState.Sys().(syscall.WaitStatus).Signal(); got != signal || stderr.Len() > 0 {
			t.Errorf("want termination by %v with empty stderr, got %v and %q", signal, err, &stderr)
		}
	}
}
