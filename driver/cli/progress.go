package cli

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

// progress updates a status line on a terminal once a run has lasted
// progressDelay. A nil progress prints nothing.
type progress struct {
	terminal  io.Writer
	startTime time.Time

	mu             sync.Mutex
	timer          *time.Timer
	done, total    int
	shown, stopped bool
}

func startProgress(terminal io.Writer) *progress {
	p := &progress{terminal: terminal, startTime: time.Now()}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer = time.AfterFunc(progressDelay, p.render)
	return p
}

func (p *progress) update(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done, p.total = done, total
}

func (p *progress) render() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stopped {
		return
	}
	state := "loading"
	if p.total > 0 {
		state = fmt.Sprintf("checking %d/%d", p.done, p.total)
	}
	fmt.Fprintf(p.terminal, "%ssurelint: %s (%s)", clearLine, state, time.Since(p.startTime).Truncate(time.Second))
	p.shown = true
	p.timer.Reset(progressInterval)
}

// stop erases the status line. It is idempotent.
func (p *progress) stop() {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shown {
		fmt.Fprint(p.terminal, clearLine)
	}
	p.shown, p.stopped = false, true
}
