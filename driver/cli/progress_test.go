package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressShowsOnlyOnASlowRunAndIsErased(t *testing.T) {
	for duration, want := range map[time.Duration]string{
		progressDelay / 2:                  "",
		progressDelay + progressInterval/2: clearLine + "surelint: checking 3/10 (1s)" + clearLine,
	} {
		synctest.Test(t, func(t *testing.T) {
			var terminal strings.Builder
			p := startProgress(&terminal)
			p.update(3, 10)
			time.Sleep(duration)
			p.stop()
			time.Sleep(time.Minute)
			p.stop()
			if terminal.String() != want {
				t.Errorf("a run of %s shows %q, want %q", duration, &terminal, want)
			}
		})
	}
}
