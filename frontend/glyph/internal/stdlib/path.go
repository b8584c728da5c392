package stdlib

import (
	"path"
	"strings"

	"github.com/surelint/surelint/frontend/glyph/internal/js"
)

// callPath implements Node's POSIX path functions on every operating system.
func (c call) callPath() js.Value {
	if c.name == "join" {
		parts := c.NewArray(0)
		c.forEach(c.arrayArg(0), func(part js.Value, _ int) {
			if js.As[js.String](part).Len() > 0 {
				c.Append(parts, part)
			}
		})
		return c.redirect("normalize", c.Join(parts, js.FromUTF8("/"))).callPath()
	}
	fullPath := c.chargeDecode(c.stringArg(0))
	dir, base := path.Split(strings.TrimRight(fullPath, "/"))
	switch c.name {
	case "is_absolute":
		return js.Bool(path.IsAbs(fullPath))
	case "basename":
		return c.NewString(base)
	case "normalize":
		clean := path.Clean(fullPath)
		if strings.HasSuffix(fullPath, "/") && clean != "/" {
			clean += "/"
		}
		return c.NewString(clean)
	case "extname":
		if extension := path.Ext(base); extension != base && base != ".." {
			return c.NewString(extension)
		}
		return js.String{}
	case "dirname":
		switch {
		case dir == "" && path.IsAbs(fullPath):
			dir = "/"
		case dir == "":
			dir = "."
		case dir != "/" && dir != "//":
			dir = dir[:len(dir)-1]
		}
		return c.NewString(dir)
	}
	return c.abortUnsupported()
}
