// Package editdistance detects likely typos in names. The frontend uses it only
// to decide whether to report an error; the rules choose what to suggest.
package editdistance

import "github.com/hbollon/go-edlib"

// maxNameLength limits the names compared, since the cost is the product of their lengths.
const maxNameLength = 100

// IsLikelyTypo reports whether a and b differ by at most two edits, or by fewer if they are short.
func IsLikelyTypo(a, b string) bool {
	maxEdits := min(2, max(len(a), len(b))/3)
	return len(a) <= maxNameLength && max(len(a)-len(b), len(b)-len(a)) <= maxEdits && edlib.OSADamerauLevenshteinDistance(a, b) <= maxEdits
}
