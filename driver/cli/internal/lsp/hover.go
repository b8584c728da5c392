package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"github.com/surelint/surelint/driver/cli/internal/query"
	"github.com/surelint/surelint/driver/cli/internal/report"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/source"
)

// Hover handles Glyph files only; gopls handles Go.
func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	path := toPath(params.TextDocument.URI)
	request := s.beginAsyncRequest(ctx)
	defer request.finish()
	w := request.workspace
	buffer, open := w.buffers[path]
	if !open || source.DetectLanguage(path) != ir.Glyph {
		return nil, nil
	}
	engine, err := s.engines.get(w.findEngineDir(path))
	if err != nil {
		return nil, err
	}
	document := newText(buffer.text)
	hover, err := query.Scope{Engine: engine, Request: w.newRequest(path)}.Hover(request.ctx, path, document.toOffset(params.Position))
	if hover == nil {
		return nil, request.toResponseError(err)
	}
	return &protocol.Hover{
		Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: report.FormatCodeBlock("glyph", hover.Text)},
		Range:    new(document.toRange(hover.Start, hover.End)),
	}, nil
}
