package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// runWithCleanup runs work, which creates temporary files. SIGINT and SIGTERM
// cancel its context instead of killing the process, so that it can remove
// them.
func runWithCleanup[T any](ctx context.Context, work func(context.Context) (T, error)) (T, error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	result, err := work(ctx)
	if ctx.Err() != nil {
		err = errInterrupted
	}
	return result, err
}
