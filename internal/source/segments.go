package source

import "strings"

// CountCommonSegments returns how many leading segments two slash-separated paths share.
func CountCommonSegments(a, b string) int {
	x, y := strings.Split(a, "/"), strings.Split(b, "/")
	count := 0
	for count < min(len(x), len(y)) && x[count] == y[count] {
		count++
	}
	return count
}
