package passes

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// NewPanicError turns a recovered value into an error that says where the panic
// happened. It must be called from the deferred function that recovered.
func NewPanicError(value any) error {
	callers := make([]uintptr, 32)
	const recoveryFrames = 3 // runtime.Callers, NewPanicError and the deferred function
	frames := runtime.CallersFrames(callers[:runtime.Callers(recoveryFrames, callers)])
	for {
		frame, more := frames.Next()
		if !more || !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, "internal/") {
			return fmt.Errorf("panic at %s/%s:%d: %v", path.Base(path.Dir(frame.File)), path.Base(frame.File), frame.Line, value)
		}
	}
}
