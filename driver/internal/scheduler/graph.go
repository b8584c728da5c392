// Package scheduler runs work over an import graph on every core.
package scheduler

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/surelint/surelint/internal/plan"
)

// Run calls work once for each group of nodes that import each other, among
// those reachable from roots, after it has returned for the groups that they
// import. Groups start in the order of roots as far as that allows.
func Run[N comparable](ctx context.Context, roots []N, imports func(N) []N, work func(group []N) error) error {
	groups := condense(roots, imports)
	if len(groups) == 0 {
		return nil
	}
	ready := make(chan *group[N], len(groups))
	for _, g := range groups {
		if g.waiting.Load() == 0 {
			ready <- g
		}
	}
	var finished atomic.Int64
	workers, ctx := errgroup.WithContext(ctx)
	for range min(runtime.GOMAXPROCS(0), len(groups)) {
		workers.Go(func() error {
			for ctx.Err() == nil {
				select {
				case <-ctx.Done():
				case g, more := <-ready:
					if !more {
						return nil
					}
					if err := work(g.nodes); err != nil {
						return err
					}
					for _, importer := range g.importers {
						if importer.waiting.Add(-1) == 0 {
							ready <- importer
						}
					}
					if finished.Add(1) == int64(len(groups)) {
						close(ready)
					}
				}
			}
			return ctx.Err()
		})
	}
	return workers.Wait()
}

type group[N comparable] struct {
	nodes     []N
	importers []*group[N]
	waiting   atomic.Int32
}

func condense[N comparable](roots []N, imports func(N) []N) []*group[N] {
	components := plan.FindComponents(roots, imports)
	groups, groupOf := make([]*group[N], len(components)), make(map[N]*group[N], len(roots))
	for i, nodes := range components {
		g := &group[N]{nodes: nodes}
		for _, member := range nodes {
			for _, imported := range imports(member) {
				// The group's own members are not listed yet.
				if other := groupOf[imported]; other != nil {
					other.importers = append(other.importers, g)
					g.waiting.Add(1)
				}
			}
		}
		for _, member := range nodes {
			groupOf[member] = g
		}
		groups[i] = g
	}
	return groups
}
