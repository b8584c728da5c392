package driver

import (
	"cmp"
	"slices"
	"strings"

	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/unitcheck"
	"github.com/surelint/surelint/internal/source"
)

// attachFailedImports gives each import that did not load to the diagnostic
// that represents it: the one whose import path has the longest prefix in common.
func attachFailedImports(diagnostics []diagnostic.Diagnostic, imports []diagnostic.Import) {
	if len(imports) == 0 {
		return
	}
	var candidates []*diagnostic.RootCause
	byPath := map[string]*diagnostic.RootCause{}
	for i := range diagnostics {
		if d := &diagnostics[i]; d.Code == unitcheck.LoadCode && d.RootCause.Unresolved != "" {
			candidates = append(candidates, &d.RootCause)
			byPath[d.RootCause.Unresolved] = cmp.Or(byPath[d.RootCause.Unresolved], &d.RootCause)
		}
	}
	if len(candidates) == 0 {
		return
	}
	imports = slices.SortedFunc(slices.Values(imports), func(a, b diagnostic.Import) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Col-b.Col)
	})
	for _, failed := range slices.Compact(imports) {
		if byPath[failed.Path] == nil {
			byPath[failed.Path] = slices.MaxFunc(candidates, func(a, b *diagnostic.RootCause) int {
				return source.CountCommonSegments(a.Unresolved, failed.Path) - source.CountCommonSegments(b.Unresolved, failed.Path)
			})
		}
		cause := byPath[failed.Path]
		cause.FailedImports = append(cause.FailedImports, failed)
	}
}
