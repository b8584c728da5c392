package dialect

import (
	"slices"
	"strconv"
	"strings"

	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/source"
)

// AddImport implements [ir.Dialect]. The import goes where goimports would put it.
func (Dialect) AddImport(file *ir.File, name string, provider ir.Provider) []ir.Edit {
	specText, newline := strconv.Quote(provider.Path), file.Newline()
	if provider.Alias {
		specText = name + " " + specText
	}
	var anchor *ir.Node
	for decl := range file.Root.Children(ir.Decl) {
		switch {
		case decl.Kind == ir.ModuleDecl:
			anchor = decl
		case decl.Kind != ir.ImportGroup || decl.First == nil || importsC(decl):
		case !isParenthesized(file, decl):
			anchor = decl
		case hasOnePerLine(file, decl):
			return addToGroup(file, decl, provider.Path, specText)
		}
	}
	if anchor == nil {
		return nil
	}
	if anchor.Kind == ir.ImportGroup && file.Alone(anchor.Span) {
		specs := []string{file.Text(anchor.First.Span), specText}
		if sortsBefore(provider.Path, anchor.First.Name) {
			slices.Reverse(specs)
		}
		between := newline + "\t"
		if isStandard(provider.Path) != isStandard(anchor.First.Name) {
			between = newline + between
		}
		return []ir.Edit{{Span: anchor.First.Span, Text: "(" + newline + "\t" + strings.Join(specs, between) + newline + ")"}}
	}
	end := file.LineEnd(anchor.Span.End)
	switch {
	case !file.EndsLine(anchor.Span.End):
		return ir.Insertion(anchor.Span.End, "; import "+specText)
	case anchor.Kind == ir.ModuleDecl:
		return ir.Insertion(end, newline+newline+"import "+specText)
	}
	return ir.Insertion(end, newline+"import "+specText)
}

// addToGroup inserts specText in the block of imports whose paths share the
// longest prefix with path.
func addToGroup(file *ir.File, group *ir.Node, path, specText string) []ir.Edit {
	line, newline := file.Indent(group.First.Span.Start)+specText, file.Newline()
	blocks := splitBlocks(file, group)
	var best []*ir.Node
	bestShared := -1
	for _, block := range blocks {
		for _, spec := range block {
			if shared := source.CountCommonSegments(spec.Name, path); isStandard(spec.Name) == isStandard(path) && shared > bestShared {
				best, bestShared = block, shared
			}
		}
	}
	switch {
	case best == nil && isStandard(path):
		return ir.Insertion(startWithComments(file, group.First), line+newline+newline)
	case best == nil:
		return ir.Insertion(file.Lines(group.Last.Span).End, newline+line+newline)
	}
	for _, spec := range best {
		if path < spec.Name {
			return ir.Insertion(startWithComments(file, spec), line+newline)
		}
	}
	return ir.Insertion(file.Lines(best[len(best)-1].Span).End, line+newline)
}

// splitBlocks splits a group's imports at its blank lines.
func splitBlocks(file *ir.File, group *ir.Node) [][]*ir.Node {
	var blocks [][]*ir.Node
	var end ir.Pos
	for spec := range group.Children(ir.Decl) {
		if blocks == nil || startWithComments(file, spec) > end {
			blocks = append(blocks, nil)
		}
		blocks[len(blocks)-1] = append(blocks[len(blocks)-1], spec)
		end = file.Lines(spec.Span).End
	}
	return blocks
}

// startWithComments is the start of n's line, or of the comments right above it.
func startWithComments(file *ir.File, n *ir.Node) ir.Pos {
	start := file.Lines(n.Span).Start
	for _, comment := range slices.Backward(file.CommentsIn(ir.Span{Start: file.Base, End: start})) {
		lines := file.Lines(comment)
		if lines.End != start || !file.Alone(comment) {
			break
		}
		start = lines.Start
	}
	return start
}

func hasOnePerLine(file *ir.File, group *ir.Node) bool {
	for spec := range group.Children(ir.Decl) {
		if !file.StartsLine(spec.Span.Start) || !file.EndsLine(spec.Span.End) {
			return false
		}
	}
	return true
}

func isParenthesized(file *ir.File, group *ir.Node) bool {
	return strings.HasSuffix(file.Text(group.Span), ")")
}

func importsC(decl *ir.Node) bool {
	for spec := range decl.Children(ir.Decl) {
		if spec.Kind == ir.Import && spec.Name == "C" {
			return true
		}
	}
	return false
}

// isStandard uses the go command's convention: no dot in the first segment.
func isStandard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !strings.Contains(first, ".")
}

func sortsBefore(a, b string) bool {
	if isStandard(a) != isStandard(b) {
		return isStandard(a)
	}
	return a < b
}

// RemoveImports implements [ir.Dialect].
func (Dialect) RemoveImports(file *ir.File, names []*ir.Node) []ir.Edit {
	spans := make([]ir.Span, 0, len(names))
	for len(spans) < len(names) {
		rest := names[len(spans):]
		group := rest[0].Parent.Parent
		count := 0
		for count < len(rest) && rest[count].Parent.Parent == group {
			count++
		}
		// A comment among the imports may be a suppression for one of them.
		whole := count == group.Count(ir.Decl) && (count == 1 || len(file.CommentsIn(group.Span)) == 0)
		for _, name := range rest[:count] {
			if whole {
				spans = append(spans, group.Span)
			} else {
				spans = append(spans, name.Parent.Span)
			}
		}
	}
	return file.Erase(spans...)
}

// KeepImport implements [ir.Dialect].
func (Dialect) KeepImport(file *ir.File, name *ir.Node) (string, ir.Edit) {
	spec := name.Parent
	blank := ir.Edit{Span: name.NameSpan, Text: "_"}
	if !name.Has(ir.Renamed) {
		blank = ir.Insertion(spec.Span.Start, "_ ")[0]
	}
	for _, comment := range file.Comments {
		text := file.Text(comment)
		switch {
		case strings.HasPrefix(text, "//go:embed") && spec.Name == "embed":
			return "a `//go:embed` directive", blank
		case strings.HasPrefix(text, "//go:linkname") && (spec.Name == "unsafe" || strings.Contains(text, " "+spec.Name+".")):
			return "a `//go:linkname` directive", blank
		}
	}
	if separatesCommentFromC(file, spec) {
		return "cgo", blank
	}
	return "", ir.Edit{}
}

// separatesCommentFromC reports whether removing spec could turn a comment into
// the preamble of an `import "C"` that has none.
func separatesCommentFromC(file *ir.File, spec *ir.Node) bool {
	for decl := spec.Parent; decl.Is(ir.ImportGroup); decl = decl.Next {
		for other := range decl.Children(ir.Decl) {
			if other.Name == "C" && (other.Span.Start > spec.Span.Start || decl == spec.Parent) {
				above := file.Lines(other.Span).Start
				exposed := startWithComments(file, other) == above && (decl == spec.Parent || above > file.Base && !file.Alone(ir.Span{Start: above - 1, End: above - 1}))
				return exposed && len(file.CommentsIn(ir.Span{Start: startWithComments(file, spec.Parent), End: other.Span.Start})) > 0
			}
		}
	}
	return false
}
