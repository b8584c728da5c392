// Package library reports misuse of Glyph's built-in types and standard library.
package library

import "golang.org/x/tools/go/analysis"

// Rules are the family's analyzers.
var Rules = []*analysis.Analyzer{
	DetachedMethod, DynamicSQL, UndefinedResult, TextSort, Deprecated, Todo, EmptyRange, InvalidRegex,
}
