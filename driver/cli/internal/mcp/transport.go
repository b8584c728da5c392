package mcp

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// drainingTransport delays EOF until every pending call has a response.
// Otherwise the SDK drops those responses and abandons a fix that is being
// written.
type drainingTransport struct{ sdk.Transport }

func (t drainingTransport) Connect(ctx context.Context) (sdk.Connection, error) {
	connection, err := t.Transport.Connect(ctx)
	return &drainingConnection{Connection: connection, responseSent: make(chan struct{}, 1), pending: map[jsonrpc.ID]bool{}}, err
}

type drainingConnection struct {
	sdk.Connection
	responseSent chan struct{}

	mu      sync.Mutex
	pending map[jsonrpc.ID]bool
}

func (c *drainingConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	// A subscription gets its response only when the session ends.
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != "subscriptions/listen" {
		c.mu.Lock()
		c.pending[request.ID] = true
		c.mu.Unlock()
	}
	for errors.Is(err, io.EOF) && c.hasPendingCalls() {
		select {
		case <-c.responseSent:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return message, err
}

func (c *drainingConnection) Write(ctx context.Context, message jsonrpc.Message) error {
	err := c.Connection.Write(ctx, message)
	if response, ok := message.(*jsonrpc.Response); ok {
		c.mu.Lock()
		delete(c.pending, response.ID)
		c.mu.Unlock()
		select {
		case c.responseSent <- struct{}{}:
		default:
		}
	}
	return err
}

func (c *drainingConnection) hasPendingCalls() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.pending) > 0
}
