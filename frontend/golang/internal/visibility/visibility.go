// Package visibility holds Go's rule for internal packages.
package visibility

import "strings"

// CanImport reports whether the package at importer may import the one at path.
func CanImport(importer, path string) bool {
	at := strings.LastIndex("/"+path+"/", "/internal/")
	switch {
	case at < 0:
		return true
	case at == 0: // The standard library's.
		first, _, _ := strings.Cut(importer, "/")
		return !strings.Contains(first, ".")
	}
	return strings.HasPrefix(importer+"/", path[:at])
}
