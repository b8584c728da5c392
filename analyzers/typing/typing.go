// Package typing reports type errors.
package typing

import "golang.org/x/tools/go/analysis"

// Rules are the family's analyzers.
var Rules = []*analysis.Analyzer{
	Mismatch, Argument, Arity, Compile, TypeArguments, EmptyArm, MapKey, NestedNullable, TypeAsValue,
	NullRead, NeverNull, NotText, BigIntMix, Unsupported, Truthiness, UnknownUse, MissingValue,
	FromOptional, DeadDefault, NeverEqual, Unordered, NonNumeric, CircularAlias, Fractional, Bounds,
}
