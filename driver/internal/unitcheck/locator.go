package unitcheck

import (
	"strings"
	"unicode/utf8"

	"github.com/surelint/surelint/driver/internal/workdir"
	"github.com/surelint/surelint/fixer"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/source"
)

// locator converts a unit's spans to file positions. It indexes the lines only
// of files that have a finding.
type locator struct {
	dir   workdir.Dir
	unit  *ir.Unit
	files map[*ir.File]*indexedFile
}

type indexedFile struct {
	*ir.File
	positions    *source.Positions
	relativePath string
	digest       source.Digest
}

func (l *locator) fileAt(pos ir.Pos) *indexedFile {
	file := l.unit.FileAt(pos)
	if l.files == nil {
		l.files = map[*ir.File]*indexedFile{}
	}
	if l.files[file] == nil {
		l.files[file] = &indexedFile{file, source.NewPositions(file.Source), l.dir.Relative(file.Path), source.Sum(file.Source)}
	}
	return l.files[file]
}

// isValid reports whether span lies in one file and splits no character.
func (l *locator) isValid(span ir.Span) bool {
	file := l.unit.FileAt(span.Start)
	start, end := int(span.Start-file.Base), int(span.End-file.Base)
	isBoundary := func(offset int) bool { return offset == len(file.Source) || utf8.RuneStart(file.Source[offset]) }
	return 0 <= start && start <= end && end <= len(file.Source) && isBoundary(start) && isBoundary(end)
}

func (f *indexedFile) toRange(span ir.Span) fixer.Range {
	return fixer.Range{Start: int(span.Start - f.Base), End: int(span.End - f.Base)}
}

func (f *indexedFile) countCharacters(r fixer.Range) int {
	return utf8.RuneCountInString(f.Source[r.Start:r.End])
}

// newSite locates span and the innermost statement or declaration around it.
func (l *locator) newSite(span ir.Span) fixer.Site {
	file, statement := l.fileAt(span.Start), findStatementSpan(l.unit, span)
	return fixer.Site{Unit: l.dir.Relative(l.unit.Files[0].Path), File: file.relativePath, Range: file.toRange(span), Statement: file.toRange(statement)}
}

// findStatementSpan returns the innermost statement or declaration around span, or else span.
func findStatementSpan(unit *ir.Unit, span ir.Span) ir.Span {
	for n := unit.NodeAt(span); n != nil; n = n.Parent {
		if n.Role == ir.Statement || n.Role == ir.Decl {
			return n.Span
		}
	}
	return span
}

func (l *locator) newCompileError(fault *ir.Fault) fixer.CompileError {
	detail := fault.Kind.Name
	// In Go, Detail is the compiler's message.
	if l.unit.Language == ir.Go && fault.Detail != "" {
		detail = fault.Detail
	}
	return fixer.CompileError{Site: l.newSite(fault.Span), Class: classifyFault(fault), Name: strings.Clone(fault.Name), Description: "an error (" + detail + ")"}
}

func classifyFault(fault *ir.Fault) fixer.ErrorClass {
	if fault == nil {
		return fixer.NoError
	}
	switch fault.Kind.Class {
	case ir.Syntax:
		return fixer.Syntax
	case ir.Unresolved:
		return fixer.Unresolved
	case ir.Unused:
		return fixer.Unused
	default:
		return fixer.Mistyped
	}
}
