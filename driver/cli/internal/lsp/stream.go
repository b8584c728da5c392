package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"

	"go.lsp.dev/jsonrpc2"
)

// maxMessageSize allows for a file of the largest size with JSON escapes.
const maxMessageSize = 256 << 20

// tolerantStream answers a malformed message with an error and reads the next
// one. The library's stream closes the connection instead.
type tolerantStream struct {
	jsonrpc2.Stream
	input *bufio.Reader
}

func newTolerantStream(conn io.ReadWriteCloser) *tolerantStream {
	return &tolerantStream{jsonrpc2.NewStream(conn), bufio.NewReader(conn)}
}

// Read implements [jsonrpc2.Stream].
func (s *tolerantStream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		body, err := s.readBody()
		if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, 0, err
		}
		rejection := jsonrpc2.ErrParse
		if json.Valid(body) {
			message, err := jsonrpc2.DecodeMessage(body)
			if err == nil {
				return message, int64(len(body)), nil
			}
			rejection = jsonrpc2.ErrInvalidRequest
		}
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, rejection)); err != nil {
			return nil, 0, err
		}
	}
}

// readBody returns the next message's content, or nil if its header has no valid
// length. It looks for the length anywhere in a line, so that it resynchronizes
// after a message whose length was wrong.
func (s *tolerantStream) readBody() ([]byte, error) {
	const lengthHeader = "content-length:"
	length, hasHeader := int64(-1), false
	for {
		slice, err := s.input.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, err
		}
		line := strings.ToLower(strings.TrimSpace(string(slice)))
		if line == "" && hasHeader && err == nil {
			break
		}
		hasHeader = hasHeader || line != ""
		if i := strings.LastIndex(line, lengthHeader); i >= 0 {
			// An invalid number gives 0, and an empty body is not JSON.
			length, _ = strconv.ParseInt(strings.TrimSpace(line[i+len(lengthHeader):]), 10, 64)
		}
	}
	if length < 0 || length > maxMessageSize {
		return nil, nil
	}
	body, err := io.ReadAll(io.LimitReader(s.input, length))
	if err == nil && int64(len(body)) < length {
		err = io.ErrUnexpectedEOF
	}
	return body, err
}
