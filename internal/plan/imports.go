package plan

import "iter"

// WalkImports yields the target's direct and indirect imports, breadth first.
// It skips an import for which follow is false, and what only that one imports.
func (t *Target) WalkImports(follow func(*Target) bool) iter.Seq[*Target] {
	return func(yield func(*Target) bool) {
		visited := map[*Target]bool{t: true}
		for queue := []*Target{t}; len(queue) > 0; queue = queue[1:] {
			for _, imported := range queue[0].Imports {
				if !follow(imported) || visited[imported] {
					continue
				}
				visited[imported] = true
				queue = append(queue, imported)
				if !yield(imported) {
					return
				}
			}
		}
	}
}

// IndexImports returns the target's direct and indirect imports by path. Of two
// with one path, it has the nearer.
func (t *Target) IndexImports() map[string]*Target {
	byPath := map[string]*Target{}
	for imported := range t.WalkImports(func(*Target) bool { return true }) {
		if byPath[imported.Path] == nil {
			byPath[imported.Path] = imported
		}
	}
	return byPath
}
