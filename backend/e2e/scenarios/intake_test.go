//go:build unix

package scenarios

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"ropewalk/backend/sim/github"
	"ropewalk/backend/sim/linear"
)

// issues gives each service so many open issues, and a closed one. The first has the title and text in issue.json.
func (s story) issues(args []string) {
	count, err := strconv.Atoi(args[0])
	s.Check(err)
	var first struct{ Title, Body string }
	s.Check(json.Unmarshal([]byte(s.ReadFile(s.path("issue.json"))), &first))
	rules := github.Rules{Issues: []github.Issue{{Title: first.Title, Body: first.Body, Labels: []string{"from-outside"}}}}
	workspace := linear.Workspace{Issues: []linear.Issue{{Title: first.Title, Body: first.Body, Priority: 1}}}
	for n := 2; n <= count; n++ {
		title := fmt.Sprintf("Wish %d of the %s kind", n, []string{"even", "odd"}[n%2])
		if rules.Issues = append(rules.Issues, github.Issue{Title: title}); n%10 == 0 {
			rules.Issues = append(rules.Issues, github.Issue{Title: "Pull request of the even kind", Pull: true})
		}
		workspace.Issues = append(workspace.Issues, linear.Issue{Title: title})
	}
	// The newest page holds nothing but pull requests.
	rules.Issues = append(rules.Issues, github.Issue{Title: "Closed", Closed: true})
	rules.Issues = append(rules.Issues, slices.Repeat([]github.Issue{{Title: "Pull request", Pull: true}}, 60)...)
	workspace.Issues = append(workspace.Issues, linear.Issue{Title: "Closed", State: "completed"})
	for file, value := range map[string]any{"github/acme/shop.json": rules, "linear.json": workspace} {
		text, err := json.Marshal(value)
		s.Check(errors.Join(err, write(s.path(file), string(text))))
	}
	s.setenv("LINEAR_API_KEY", "made-up-key")
	s.addSettings("linear_api: " + s.serve("ropewalk-sim", "linear", "--file", s.path("linear.json"), "--key", "made-up-key"))
}

// mcp is a client of rope mcp. It prints the tools' names, or a tool's answer or refusal.
func (s story) mcp(args []string) {
	ctx, cancel := context.WithTimeout(context.Background(), *patience)
	defer cancel()
	client := mcp.NewClient(&mcp.Implementation{Name: "story", Version: "1"}, nil)
	session, err := client.Connect(ctx, &mcp.CommandTransport{Command: s.command(ctx, "rope", "mcp")}, nil)
	s.Check(err)
	if len(args) == 0 {
		for tool, err := range session.Tools(ctx, nil) {
			s.Check(err)
			fmt.Fprintln(s.Stdout(), tool.Name)
		}
	} else if result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: args[0], Arguments: json.RawMessage(args[1])}); err != nil {
		fmt.Fprintln(s.Stdout(), "refused:", err)
	} else if result.IsError {
		fmt.Fprintln(s.Stdout(), "refused:", result.Content[0].(*mcp.TextContent).Text)
	} else {
		fmt.Fprintln(s.Stdout(), result.Content[0].(*mcp.TextContent).Text)
	}
	// An open session holds no lock.
	other := s.command(ctx, "rope", "project", "list")
	s.Check(errors.Join(other.Run(), session.Close()))
}
