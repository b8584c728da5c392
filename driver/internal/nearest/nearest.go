// Package nearest suggests the valid name with the smallest edit distance to an invalid one.
package nearest

import (
	"fmt"
	"strings"

	"github.com/hbollon/go-edlib"
)

// FormatHint returns "; the nearest is `name`", or nothing if there are no names.
func FormatHint(written string, names []string) string {
	best, bestDistance := "", 0
	for _, name := range names {
		distance := edlib.OSADamerauLevenshteinDistance(strings.ToLower(written), strings.ToLower(name))
		if best == "" || distance < bestDistance {
			best, bestDistance = name, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; the nearest is `%s`", best)
}
