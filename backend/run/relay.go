package run

import (
	"context"
	"fmt"
	"net/http"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	relayArgument = "__mcp-relay"
	// The token is not an argument, which other users could read.
	relayToken = "ROPEWALK_RUN" //nolint:gosec // the name of a variable
)

// Main turns this process into the stdio relay, and never returns, if an agent started it as one.
// Every program that calls Do calls Main at the start of its own.
func Main() {
	if len(os.Args) != 3 || os.Args[1] != relayArgument {
		return
	}
	if err := relay(context.Background(), os.Args[2], os.Getenv(relayToken)); err != nil {
		fmt.Fprintln(os.Stderr, "The relay to Ropewalk's tools failed:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

// relay offers a run's tools on stdio, for an agent that cannot reach MCP servers over HTTP.
func relay(ctx context.Context, url, token string) error {
	self := &mcp.Implementation{Name: serverName, Version: "1"}
	upstream, err := mcp.NewClient(self, nil).Connect(ctx, &mcp.StreamableClientTransport{
		Endpoint: url, HTTPClient: &http.Client{Transport: bearer(token)}, DisableStandaloneSSE: true,
	}, nil)
	if err != nil {
		return err
	}
	defer func() { _ = upstream.Close() }()
	server := mcp.NewServer(self, nil)
	for tool, err := range upstream.Tools(ctx, nil) {
		if err != nil {
			return err
		}
		server.AddTool(tool, func(_ context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			reply, err := upstream.CallTool(ctx, &mcp.CallToolParams{Name: tool.Name, Arguments: call.Params.Arguments})
			if err != nil {
				return nil, err
			}
			return &mcp.CallToolResult{Content: reply.Content, IsError: reply.IsError}, nil
		})
	}
	return server.Run(ctx, &mcp.StdioTransport{})
}

type bearer string

func (token bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(request)
}
