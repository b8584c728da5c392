// Package gctune sets the garbage collection target when it is imported.
//
// The libraries' initializers allocate more than the first default target, so
// setting it in main would be three collections too late. This package imports
// almost nothing, and so is initialized before them.
package gctune

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// The first collection runs at 4 MB times GOGC/100. Most runs allocate less
	// than 64 MB and never collect.
	firstGCPercent = 1600
	// After that, the heap may grow by headroom bytes between collections, with
	// GOGC clamped to these bounds.
	headroom                   = 256 << 20
	minGCPercent, maxGCPercent = 75, 200
)

func init() {
	// Linking pprof enables heap sampling, whose stack walks cost 3% of a small run.
	runtime.MemProfileRate = 0
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(firstGCPercent)
		adjustGCAfterCollection()
	}
}

func adjustGCAfterCollection() {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		percent := 100 * headroom / max(live[0].Value.Uint64(), 1)
		debug.SetGCPercent(int(min(max(percent, minGCPercent), maxGCPercent)))
		adjustGCAfterCollection()
	}, struct{}{})
}
