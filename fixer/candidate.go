package fixer

import (
	"slices"
	"strings"
	"unicode"
)

// candidate is a finding whose exact fix is being verified.
type candidate struct {
	Finding
	// index is the finding's index in its check result.
	index int
	// removed is the text that the fix deletes or replaces.
	removed string
}

// fixesCompileError reports whether the fix resolves a compile error. Such a
// fix may expose errors that the resolved one was masking.
func (c *candidate) fixesCompileError() bool {
	return c.ErrorClass != NoError && c.ErrorClass != Unused
}

// caused reports whether the fix is the direct cause of a new compile error.
func (c *candidate) caused(compileError CompileError) bool {
	if compileError.Class == Unused || compileError.Class == Unchecked {
		return false
	}
	inEdit := slices.ContainsFunc(c.Edits, func(edit Edit) bool {
		return edit.File == compileError.File && (edit.contains(compileError.Range) || compileError.Start < edit.End && edit.Start < compileError.End)
	})
	if compileError.Class == Unresolved {
		insertsName := slices.ContainsFunc(c.Edits, func(edit Edit) bool { return hasWord(edit.Text, compileError.Name) })
		return inEdit && (insertsName || compileError.Range == c.Range) || compileError.File == c.File && !c.fixesCompileError() && hasWord(c.removed, compileError.Name)
	}
	return inEdit || compileError.File == c.File && compileError.Statement.contains(c.Range) && c.Statement.contains(compileError.Range)
}

// mayHaveCaused reports whether c could have caused a new compile error that no
// fix directly caused. unitHasErrorFix is set when the batch also fixes a
// compile error in the error's unit.
func (c *candidate) mayHaveCaused(compileError CompileError, unitHasErrorFix bool) bool {
	sameUnit := compileError.Unit == c.Unit
	switch {
	case c.ErrorClass == NoError || compileError.Class == Unchecked:
		return true
	case compileError.Class == Unused:
		return false
	case c.ErrorClass == Unused:
		return sameUnit
	case compileError.Class == Syntax:
		return sameUnit && c.ErrorClass != Syntax
	}
	return !sameUnit && !unitHasErrorFix && compileError.Class != Unresolved
}

func hasWord(text, word string) bool {
	return slices.Contains(splitWords(text), word)
}

func splitWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
