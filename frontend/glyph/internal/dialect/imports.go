package dialect

import (
	"path"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
)

// AddImport implements [ir.Dialect]. It only inserts, so its edits compose.
func (Dialect) AddImport(file *ir.File, name string, provider ir.Provider) []ir.Edit {
	line, newline := "import "+provider.Path, file.Newline()
	switch {
	case !provider.Namespace:
		line += " { " + name + " }"
	case name != path.Base(provider.Path):
		line += " as " + name
	}
	var header, first, previous *ir.Node
	for decl := range file.Root.Children(ir.Decl) {
		if decl.Kind == ir.ModuleDecl {
			header = decl
		}
		if decl.Kind != ir.Import {
			continue
		}
		if last := decl.Last; decl.Name == provider.Path && !provider.Namespace && last != nil && !last.Has(ir.Namespace) {
			if file.StartsLine(last.Span.Start) {
				return ir.Insertion(last.Span.End, ","+newline+file.Indent(last.Span.Start)+name)
			}
			return ir.Insertion(last.Span.End, ", "+name)
		}
		if first == nil {
			first = decl
		}
		if !sortsBefore(provider.Path, decl.Name) {
			previous = decl
		}
	}
	switch {
	case previous != nil:
		return ir.Insertion(file.LineEnd(previous.Span.End), newline+line)
	case first != nil:
		return ir.Insertion(first.Span.Start, line+newline)
	case header != nil:
		return ir.Insertion(file.LineEnd(header.Span.End), newline+newline+line)
	}
	top := len(file.Source) - len(strings.TrimPrefix(file.Source, ir.BOM))
	return ir.Insertion(file.Base+ir.Pos(top), line+newline+newline)
}

// sortsBefore orders standard library imports before all others, and otherwise
// by path.
func sortsBefore(a, b string) bool {
	if library := strings.HasPrefix(a, "std/"); library != strings.HasPrefix(b, "std/") {
		return library
	}
	return a < b
}

// RemoveImports implements [ir.Dialect].
func (Dialect) RemoveImports(file *ir.File, names []*ir.Node) []ir.Edit {
	spans := make([]ir.Span, 0, len(names))
	for len(spans) < len(names) {
		rest := names[len(spans):]
		decl := rest[0].Parent
		// Adjacent names are removed in one edit, unless a suppression comment may
		// apply to one of them.
		hasSuppression := strings.Contains(file.Text(decl.Span), "surelint:ignore")
		runLength := 1
		for !hasSuppression && runLength < len(rest) && rest[runLength] == rest[runLength-1].Next {
			runLength++
		}
		span := decl.Span
		if rest[0] != decl.First || rest[runLength-1] != decl.Last {
			span = extendToComma(file, rest[0], rest[runLength-1])
		}
		for range runLength {
			spans = append(spans, span)
		}
	}
	return file.Erase(spans...)
}

// extendToComma returns the span from first to last, including the adjacent
// comma.
func extendToComma(file *ir.File, first, last *ir.Node) ir.Span {
	span := ir.Span{Start: first.Span.Start, End: last.Span.End}
	textBefore := file.Text(ir.Span{Start: file.Lines(span).Start, End: span.Start})
	if trimmed := strings.TrimRight(textBefore, " \t"); strings.HasSuffix(trimmed, ",") {
		span.Start -= ir.Pos(len(textBefore) - len(trimmed) + 1)
		return span
	}
	textAfter := file.Text(ir.Span{Start: span.End, End: last.Parent.Span.End})
	if trimmed := strings.TrimSpace(textAfter); strings.HasPrefix(trimmed, ",") {
		span.End += ir.Pos(strings.IndexByte(textAfter, ',') + 1)
	}
	return span
}

// KeepImport implements [ir.Dialect]. Glyph has no blank imports.
func (Dialect) KeepImport(*ir.File, *ir.Node) (string, ir.Edit) { return "", ir.Edit{} }
