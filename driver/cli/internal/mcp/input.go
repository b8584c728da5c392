package mcp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// newTolerantTransport answers a malformed line with an error and passes only
// valid messages to the SDK, which would end the session instead.
func newTolerantTransport(input io.Reader, output io.Writer) sdk.Transport {
	validInput, pipe := io.Pipe()
	shared := &lockedWriter{writer: output}
	go func() { pipe.CloseWithError(copyValidLines(pipe, shared, bufio.NewReader(input))) }()
	return &sdk.IOTransport{Reader: validInput, Writer: shared, MaxLineLength: -1}
}

func copyValidLines(valid, responses io.Writer, input *bufio.Reader) error {
	for {
		line, isTooLong, readErr := readLine(input)
		var err error
		switch {
		case isTooLong:
			err = writeError(responses, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the message is longer than %d bytes", sdk.DefaultMaxLineLength))
		case len(line) == 0:
		case !json.Valid(line):
			err = writeError(responses, jsonrpc.CodeParseError, "the line is not valid JSON")
		case !isMessageOrBatch(line):
			err = writeError(responses, jsonrpc.CodeInvalidRequest, "the line is not a JSON-RPC message")
		default:
			_, err = valid.Write(append(line, '\n'))
		}
		if err != nil {
			return err
		}
		if readErr != nil {
			return readErr
		}
	}
}

// readLine returns the next line without surrounding white space. It discards a line that is past the limit.
func readLine(input *bufio.Reader) (line []byte, isTooLong bool, err error) {
	for {
		chunk, err := input.ReadSlice('\n')
		isTooLong = isTooLong || len(line)+len(chunk) > sdk.DefaultMaxLineLength
		if !isTooLong {
			line = append(line, chunk...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return bytes.TrimSpace(line), isTooLong, err
		}
	}
}

func isMessageOrBatch(line []byte) bool {
	messages := []json.RawMessage{line}
	if line[0] == '[' {
		messages = nil
		if json.Unmarshal(line, &messages) != nil {
			return false
		}
	}
	for _, message := range messages {
		if _, err := jsonrpc.DecodeMessage(message); err != nil {
			return false
		}
	}
	return len(messages) > 0
}

// writeError writes a response with a null id, which the SDK's encoder would omit.
func writeError(output io.Writer, code int64, message string) error {
	_, err := fmt.Fprintf(output, `{"jsonrpc":"2.0","id":null,"error":{"code":%d,"message":%q}}`+"\n", code, message)
	return err
}

// lockedWriter keeps the SDK's messages and error responses from interleaving.
type lockedWriter struct {
	mu     sync.Mutex
	writer io.Writer
}

func (w *lockedWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.writer.Write(data)
}

func (*lockedWriter) Close() error { return nil }
