package fixer

import (
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
)

// formatFiles formats the edited files, and drops those that equal their
// original. It checks again only if formatting changed a file that has a
// finding.
func (w *Workspace[C]) formatFiles(s state[C]) (formatted state[C], rechecked bool, err error) {
	formatted = state[C]{map[string]string{}, s.checked}
	moved := map[string]bool{}
	var mu sync.Mutex
	var formatters errgroup.Group
	formatters.SetLimit(runtime.GOMAXPROCS(0))
	for file, text := range s.texts {
		formatters.Go(func() error {
			before, err := w.Read(file)
			if err != nil {
				return err
			}
			after := w.Format(file, before, text)
			mu.Lock()
			defer mu.Unlock()
			moved[file] = after != text
			if after != before {
				formatted.texts[file] = after
			}
			return nil
		})
	}
	if err := formatters.Wait(); err != nil {
		return s, false, err
	}
	rechecked = slices.ContainsFunc(s.checked.Findings(), func(f Finding) bool { return moved[f.File] })
	if rechecked {
		formatted.checked, err = w.Check(formatted.texts)
	}
	return formatted, rechecked, err
}
