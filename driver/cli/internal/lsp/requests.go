package lsp

import (
	"context"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// asyncRequest is a request that is handled off the reading goroutine.
type asyncRequest struct {
	// ctx is canceled by $/cancelRequest. It derives from the session's context,
	// because the library reuses its own request contexts.
	ctx context.Context
	// workspace is the state at the request's position in the message stream.
	workspace *workspace
	finish    func()
}

// beginAsyncRequest lets the connection read later messages while the request of handlerCtx is handled.
func (s *server) beginAsyncRequest(handlerCtx context.Context) asyncRequest {
	ctx, cancel := context.WithCancel(s.sessionCtx)
	id, current := s.currentRequestID, s.getWorkspace()
	s.mu.Lock()
	s.cancelByID[id] = cancel
	s.mu.Unlock()
	s.asyncRequests.Add(1)
	jsonrpc2.Async(handlerCtx)
	return asyncRequest{ctx, current, func() {
		s.mu.Lock()
		delete(s.cancelByID, id)
		s.mu.Unlock()
		cancel()
		s.asyncRequests.Done()
	}}
}

// toResponseError returns the protocol's error for a canceled request, and otherwise err.
func (r asyncRequest) toResponseError(err error) error {
	if r.ctx.Err() != nil {
		return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestCancelled), "the request was cancelled")
	}
	return err
}

// cancelRequest handles $/cancelRequest. A request that has finished is ignored.
func (s *server) cancelRequest(rawParams []byte) {
	var params protocol.CancelParams
	if protocol.Unmarshal(rawParams, &params) != nil {
		return
	}
	var id jsonrpc2.ID
	switch value := params.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(value))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(value))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.cancelByID[id]; cancel != nil {
		cancel()
	}
}
