package cli

import (
	"errors"
	"os"
	"testing"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/report"
)

func TestColorRequiresATerminalThatSupportsIt(t *testing.T) {
	terminal, err := os.Open("/dev/ptmx")
	if err != nil || !detectStyle(terminal).Terminal {
		t.Skip("there is no pseudo-terminal to open")
	}
	defer terminal.Close()
	devNull, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer devNull.Close()
	for _, c := range []struct {
		stream        *os.File
		term, noColor string
		want          report.Style
	}{
		{terminal, "xterm", "", report.Style{Terminal: true, Color: true}},
		{terminal, "xterm", "1", report.Style{Terminal: true}},
		{terminal, "dumb", "", report.Style{Terminal: true}},
		{devNull, "xterm", "", report.Style{}},
	} {
		t.Setenv("TERM", c.term)
		t.Setenv("NO_COLOR", c.noColor)
		if got := detectStyle(c.stream); got != c.want {
			t.Errorf("%s with TERM=%s and NO_COLOR=%s is %+v", c.stream.Name(), c.term, c.noColor, got)
		}
	}
}

func TestInternalErrorTakesPrecedenceOverFindings(t *testing.T) {
	checked := &driver.Report{Summary: driver.Summary{Errors: 1}, Failures: []string{"a rule crashed"}}
	if err := new(exitFlags).getExitError(checked); err == nil || errors.Is(err, errFindings) {
		t.Errorf("got %v, want an internal error", err)
	}
}
