package plan

import "slices"

// FindComponents groups the nodes reachable from roots into those that import each
// other, with imports before importers. It is Tarjan's algorithm.
func FindComponents[N comparable](roots []N, imports func(N) []N) [][]N {
	const assigned = -1
	var (
		components [][]N
		stack      []N
		// order counts visits from 1, for the nodes still on the stack.
		order = make(map[N]int, len(roots))
		visit func(N) (lowest int)
	)
	visit = func(node N) int {
		own, depth := len(order)+1, len(stack)
		order[node], stack = own, append(stack, node)
		lowest := own
		for _, imported := range imports(node) {
			if seen := order[imported]; seen == 0 {
				lowest = min(lowest, visit(imported))
			} else if seen != assigned {
				lowest = min(lowest, seen)
			}
		}
		if lowest == own {
			for _, member := range stack[depth:] {
				order[member] = assigned
			}
			components, stack = append(components, slices.Clone(stack[depth:])), stack[:depth]
		}
		return lowest
	}
	for _, root := range roots {
		if order[root] == 0 {
			visit(root)
		}
	}
	return components
}
