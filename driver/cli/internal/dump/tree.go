// Package dump prints a file's tokens and its typed tree, one item a line, in
// forms that are stable enough to compare between versions.
package dump

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/plan"
	"github.com/surelint/surelint/internal/source"
)

// maxIndent is the depth beyond which a number replaces further indentation, so
// that the output for a long operator chain is not quadratic.
const maxIndent = 64

// PrintTree prints each node as `role: kind "name" span [flags] type="..." symbol=address`.
func PrintTree(ctx context.Context, w io.Writer, engine *driver.Engine, name string) error {
	path := engine.Resolve(name)
	var tree strings.Builder
	fileErr := fmt.Errorf("%s is not a source file of this build", name)
	printer := rule.NewShared("tree", rule.Needs{}, func(pass *rule.Pass) struct{} {
		for _, file := range pass.Files {
			switch {
			case file.Path != path:
			case file.Unreadable != nil:
				fileErr = fmt.Errorf("cannot read %s: %w", name, file.Unreadable)
			case file.Root != nil && tree.Len() == 0: // The first platform that has the file is shown.
				printTree(&tree, file)
				fileErr = nil
			}
		}
		return struct{}{}
	})
	err := engine.Inspect(ctx, driver.InspectRequest{
		Paths:    []string{path},
		Analyzer: printer.Analyzer,
		SelectTargets: func(targets []*plan.Target) []*plan.Target {
			index := slices.IndexFunc(targets, func(t *plan.Target) bool { return t.Reported && slices.Contains(t.Files, path) })
			if index < 0 {
				return nil
			}
			return targets[index : index+1]
		},
	})
	if err = cmp.Or(err, fileErr); err != nil {
		return err
	}
	_, err = io.WriteString(w, tree.String())
	return err
}

func printTree(out *strings.Builder, file *ir.File) {
	positions := source.NewPositions(file.Source)
	var ancestors []*ir.Node
	file.Root.Walk(func(n *ir.Node) bool {
		for len(ancestors) > 0 && ancestors[len(ancestors)-1] != n.Parent {
			ancestors = ancestors[:len(ancestors)-1]
		}
		depth := len(ancestors)
		out.WriteString(strings.Repeat("  ", min(depth, maxIndent)))
		if depth > maxIndent {
			fmt.Fprintf(out, "(%d) ", depth)
		}
		out.WriteString(report.Printable(formatNode(n, formatSpan(positions, int(n.Span.Start-file.Base), int(n.Span.End-file.Base)))) + "\n")
		ancestors = append(ancestors, n)
		return true
	})
}

func formatNode(n *ir.Node, span string) string {
	var parts []string
	if n.Role != ir.NoRole {
		parts = append(parts, n.Role.String()+":")
	}
	parts = append(parts, n.Kind.String())
	if n.Name != "" {
		parts = append(parts, strconv.Quote(n.Name))
	}
	parts = append(parts, span)
	if n.Flags != 0 {
		parts = append(parts, "["+strings.Join(n.Flags.Names(), " ")+"]")
	}
	if n.Type != nil {
		parts = append(parts, "type="+strconv.Quote(n.Type.String()))
	}
	if address := n.Symbol.Address(); address != "" {
		parts = append(parts, "symbol="+address)
	}
	return strings.Join(parts, " ")
}

func formatSpan(positions *source.Positions, start, end int) string {
	line, col := positions.At(start)
	endLine, endCol := positions.At(end)
	return fmt.Sprintf("%d:%d-%d:%d", line, col, endLine, endCol)
}
