// Package lsp serves the engine to editors over the Language Server Protocol.
//
// Notifications are handled in order on the goroutine that reads them, and only
// record changes. One worker then checks the whole workspace with the open
// buffers as an overlay. This package therefore tracks no dependencies: the
// engine's result cache makes unchanged units cheap. An edit cancels the running
// check, whose finished units stay cached. The cost is one full check when a
// workspace opens.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/surelint/surelint/driver"
)

// Settings are the client's initialization options.
type Settings struct {
	// GoCompileErrors also publishes Go compile errors, which are otherwise left
	// to gopls.
	GoCompileErrors bool `json:"goCompileErrors"`
}

type server struct {
	protocol.UnimplementedServer
	client  protocol.Client
	version string
	// sessionCtx is canceled when the connection ends, and all work runs under it.
	sessionCtx context.Context

	// Initialize sets these fields once.
	isInitialized bool
	settings      Settings
	engines       enginePool
	capabilities  clientCapabilities

	startOnce sync.Once
	// wake tells the worker that the workspace has changed.
	wake chan struct{}
	// exit receives the error that ends the session, or nil.
	exit chan error
	// asyncRequests counts the requests being handled off the reading goroutine.
	asyncRequests sync.WaitGroup
	// worker counts the goroutine that checks the workspace.
	worker sync.WaitGroup
	// Only the goroutine that reads messages uses the next two fields.
	isShutDown       bool
	currentRequestID jsonrpc2.ID

	mu        sync.Mutex
	workspace *workspace
	latest    *workspaceResult
	// cancelCheck cancels the worker's running check.
	cancelCheck context.CancelFunc
	cancelByID  map[jsonrpc2.ID]context.CancelFunc
}

// clientCapabilities are the optional protocol features that the client supports.
type clientCapabilities struct {
	watchesFiles, versionedEdits, codeActionLiterals, applyEdit bool
}

func parseCapabilities(declared *protocol.ClientCapabilities) (c clientCapabilities) {
	if workspace := declared.Workspace; workspace != nil {
		c.watchesFiles = workspace.DidChangeWatchedFiles != nil && isTrue(workspace.DidChangeWatchedFiles.DynamicRegistration)
		c.versionedEdits = workspace.WorkspaceEdit != nil && isTrue(workspace.WorkspaceEdit.DocumentChanges)
		c.applyEdit = isTrue(workspace.ApplyEdit)
	}
	if document := declared.TextDocument; document != nil && document.CodeAction != nil {
		c.codeActionLiterals = !reflect.ValueOf(document.CodeAction.CodeActionLiteralSupport).IsZero()
	}
	return c
}

// Serve serves one client until it exits or closes the stream.
func Serve(ctx context.Context, stream io.ReadWriteCloser, options driver.Options, settings Settings, version string) error {
	ctx, stop := context.WithCancel(ctx)
	conn := jsonrpc2.NewConn(newTolerantStream(stream), jsonrpc2.WithCodec(codec{}))
	s := &server{
		client: protocol.ClientDispatcher(conn), version: version, sessionCtx: ctx, engines: enginePool{options: options}, settings: settings,
		wake: make(chan struct{}, 1), exit: make(chan error, 1), workspace: &workspace{},
		cancelCheck: func() {}, cancelByID: map[jsonrpc2.ID]context.CancelFunc{},
	}
	// Canceled work kills its child processes before it returns.
	defer s.asyncRequests.Wait()
	defer s.worker.Wait()
	defer stop()
	conn.Go(ctx, s.enforceLifecycle(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	select {
	case err := <-s.exit:
		return err
	case <-ctx.Done():
		return ctx.Err()
	case <-conn.Done():
		if err := conn.Err(); !errors.Is(err, io.EOF) {
			return err
		}
		return nil
	}
}

// enforceLifecycle rejects messages that violate the protocol's lifecycle. It
// also discards the error of a notification, which has no response and would
// close the connection.
func (s *server) enforceLifecycle(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		isCall := request.IsCall()
		s.currentRequestID = request.ID()
		switch method := request.Method(); {
		case method == protocol.MethodExit:
			return next(ctx, request)
		case !s.isInitialized && method != protocol.MethodInitialize:
			err = jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
		case s.isShutDown, s.isInitialized && method == protocol.MethodInitialize:
			err = jsonrpc2.ErrInvalidRequest
		case isCall && !isSupportedRequest(method):
			err = jsonrpc2.ErrMethodNotFound
		case method == protocol.MethodInitialized: // The library ignores this notification if it has no params.
			s.startOnce.Do(s.startWorkers)
		case method == protocol.MethodCancelRequest:
			s.cancelRequest(request.Params())
		default:
			result, err = next(ctx, request)
		}
		if !isCall {
			return nil, nil
		}
		return result, err
	}
}

func isSupportedRequest(method string) bool {
	switch method {
	case protocol.MethodInitialize, protocol.MethodShutdown, protocol.MethodTextDocumentCodeAction, protocol.MethodTextDocumentHover,
		protocol.MethodWorkspaceExecuteCommand:
		return true
	}
	return false
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	if len(params.InitializationOptions) > 0 && params.InitializationOptions[0] == '{' {
		if err := json.Unmarshal(params.InitializationOptions, &s.settings); err != nil {
			return nil, fmt.Errorf("%w: %w", jsonrpc2.ErrInvalidParams, err)
		}
	}
	s.capabilities = parseCapabilities(&params.Capabilities)
	folders, _ := params.WorkspaceFolders.Get()
	//lint:ignore SA1019 Some clients still send only the root.
	if root := params.RootURI; len(folders) == 0 && root != nil {
		folders = append(folders, protocol.WorkspaceFolder{URI: *root})
	}
	s.update(func(w *workspace) { w.changeFolders(folders, nil) })
	firstDir := append(s.getWorkspace().listRoots(), ".")[0]
	engine, err := s.engines.get(firstDir)
	if err != nil {
		return nil, err
	}
	// One --config file applies to every folder.
	if config := &s.engines.options.Config; *config != "" {
		*config = engine.Resolve(*config)
	}
	s.isInitialized = true

	result := &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "surelint", Version: protocol.NewOptional(s.version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: protocol.Boolean(true),
			},
			HoverProvider: protocol.Boolean(true),
			CodeActionProvider: &protocol.CodeActionOptions{
				CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, protocol.CodeActionKindSourceFixAll, fixAllKind},
			},
			Workspace: &protocol.WorkspaceOptions{
				WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: protocol.Boolean(true)},
			},
		},
	}
	if !s.capabilities.codeActionLiterals {
		result.Capabilities.CodeActionProvider = protocol.Boolean(true)
		result.Capabilities.ExecuteCommandProvider = protocol.ExecuteCommandOptions{Commands: []string{applyEditCommand}}
	}
	return result, nil
}

func (s *server) startWorkers() {
	go s.watch(s.readConfigFiles())
	s.worker.Go(s.publishChanges)
}

func (s *server) Shutdown(context.Context) error {
	s.isShutDown = true
	s.asyncRequests.Wait()
	return nil
}

func (s *server) Exit(context.Context) error {
	if s.isShutDown {
		s.endSession(nil)
	} else {
		s.endSession(ErrNoShutdown)
	}
	return nil
}

// endSession makes Serve return err. Only the first call has an effect.
func (s *server) endSession(err error) {
	select {
	case s.exit <- err:
	default:
	}
}

// ErrNoShutdown reports that the client sent exit without shutdown, for which
// the protocol specifies exit status 1.
var ErrNoShutdown = errors.New("the client exited without shutting down")

func isTrue(flag *bool) bool { return flag != nil && *flag }

// codec uses the protocol package's marshaling, which supports its union types.
type codec struct{}

func (codec) Marshal(value any) ([]byte, error) { return protocol.Marshal(value) }

func (codec) Unmarshal(data []byte, value any) error { return protocol.Unmarshal(data, value) }
