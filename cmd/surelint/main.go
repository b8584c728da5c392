// Surelint checks Glyph and Go, and applies the fixes that are certain.
package main

import (
	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/driver/cli"
)

func main() { cli.Main(analyzers.All()...) }
