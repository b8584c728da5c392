// Package mcp serves the engine to coding agents over the Model Context
// Protocol.
//
// One engine lives as long as the server, so a request analyzes only what
// changed since the previous one. The engine cannot access files outside the
// root. Tools return the objects that the command line prints; long lists are
// truncated, and the result then says so.
package mcp

import (
	"context"
	"encoding/json"
	"os"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/surelint/surelint/driver"
	"github.com/surelint/surelint/driver/cli/internal/report"
)

const instructions = `surelint checks Glyph and Go. After an edit call check with no paths, since an edit breaks other files. ` +
	`It returns one group for each cause, with every site: keep to the group's constraints. ` +
	`After you rename a declaration or move a package, call fix with rename and write instead of editing the uses. ` +
	`fix applies only the edits that are certain. Before you add or remove a variant, call query_impact.`

type server struct {
	options driver.Options
	engine  *driver.Engine
}

// Serve handles requests on stdin and stdout until stdin closes. options.Dir is
// the root.
func Serve(ctx context.Context, options driver.Options, version string) error {
	options.RestrictToDir = true
	engine, err := driver.New(options)
	if err != nil {
		return err
	}
	s := &server{options: options, engine: engine}
	tools := sdk.NewServer(&sdk.Implementation{Name: "surelint", Version: version}, &sdk.ServerOptions{
		Instructions: instructions,
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
	})
	const readOnly, readWrite = true, false
	addTool(tools, "check", readOnly, s.check,
		"Report errors and warnings in Glyph and Go files, saved or not. Each group has one cause, with the facts, constraints and fixes for its repair, and its sites.")
	addTool(tools, "fix", readWrite, s.fix,
		"Compute the fixes that are certain, or update the uses of something renamed or moved, and list what is declined and why. Returns a diff and writes nothing, unless write is true.")
	addTool(tools, "explain", readOnly, s.explain,
		"Explain a diagnostic code, with an invalid example, its diagnostic and the corrected example.")
	addTool(tools, "rules", readOnly, s.listRules,
		"List the rules, and whether each is enabled at the root.")
	addTool(tools, "query_symbol", readOnly, s.querySymbol,
		"Describe a declaration: its type, fields and variants, with how to construct and match each.")
	addTool(tools, "query_variants", readOnly, s.queryVariants,
		"List every match over an enum, union or sealed interface, and whether it is exhaustive or has a catch-all.")
	addTool(tools, "query_references", readOnly, s.queryReferences,
		"List every use of a declaration.")
	addTool(tools, "query_implementations", readOnly, s.queryImplementations,
		"List the types that implement an interface, and those that lack only some of its members.")
	addTool(tools, "query_impact", readOnly, s.queryImpact,
		"Before adding or removing a variant: list the sites that will fail, and those where a catch-all will silently match it.")
	return tools.Run(ctx, drainingTransport{newTolerantTransport(os.Stdin, os.Stdout)})
}

// compactOutput is implemented by the results that have a compact form, which reduces the response size.
type compactOutput interface{ isCompact() bool }

// addTool registers a tool whose result is returned as both text and structured
// content, except that a compact result is sent only once, as text. It
// declares no output schema, because the SDK would infer one in which no string
// may be null.
func addTool[In, Out any](tools *sdk.Server, name string, readOnly bool, handler func(context.Context, In) (Out, error), description string) {
	tool := &sdk.Tool{
		Name:        name,
		Description: description,
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: readOnly, IdempotentHint: true, OpenWorldHint: new(false)},
	}
	sdk.AddTool(tools, tool, func(ctx context.Context, _ *sdk.CallToolRequest, input In) (*sdk.CallToolResult, any, error) {
		output, err := handler(ctx, input)
		if err != nil {
			return nil, nil, err
		}
		text, err := report.Compact(output)
		if err != nil {
			return nil, nil, err
		}
		result := &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}}
		if compact, ok := any(output).(compactOutput); !ok || !compact.isCompact() {
			result.StructuredContent = json.RawMessage(text)
		}
		return result, nil, nil
	})
}
