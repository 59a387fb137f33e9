package run

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	submitTool = "submit"
	// Gemini drops a tool that is called ask_user.
	askTool = "ask_human"
	// longestQuestion is the limit of any text or note.
	longestQuestion = 100_000
	// mostRejections ends a turn in which the agent keeps submitting what is refused.
	mostRejections = 10
)

type askArguments struct {
	Question string   `json:"question" jsonschema:"One question, with what the user needs to know to answer it."`
	Options  []string `json:"options,omitempty" jsonschema:"Possible answers, the one that you recommend first."`
}

func (a askArguments) Validate() error {
	if strings.TrimSpace(a.Question) == "" {
		return errors.New("question is empty")
	}
	if len([]rune(a.Question+strings.Join(a.Options, ""))) > longestQuestion {
		return fmt.Errorf("question and options are longer than %d characters", longestQuestion)
	}
	return nil
}

// delivery is what arrived through our tools during one turn.
type delivery[T any] struct {
	value    *T
	question *Question
	// rejection says why the latest submit was refused.
	rejection  string
	rejections int
}

// inbox is a run's two tools.
type inbox[T any] struct {
	results   *decoder[T]
	questions *decoder[askArguments]
	check     func(arguments json.RawMessage) []string
	rejected  func(arguments json.RawMessage, cause error)
	keep      func(arguments []byte) error

	mu        sync.Mutex
	got       delivery[T]
	delivered chan struct{} // nil between turns
}

func newInbox[T any](check func(json.RawMessage) []string, rejected func(json.RawMessage, error), keep func([]byte) error) (*inbox[T], error) {
	if keep == nil {
		keep = func([]byte) error { return nil }
	}
	results, resultsErr := newDecoder[T]()
	questions, questionsErr := newDecoder[askArguments]()
	return &inbox[T]{results: results, questions: questions, check: check, rejected: rejected, keep: keep}, errors.Join(resultsErr, questionsErr)
}

// open starts a turn. The channel gets a value once nothing more is awaited.
func (in *inbox[T]) open() <-chan struct{} {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.got, in.delivered = delivery[T]{}, make(chan struct{}, 1)
	return in.delivered
}

func (in *inbox[T]) close() delivery[T] {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.delivered = nil
	return in.got
}

// takeOver counts an earlier run's result as the last turn's, if it is still valid.
func (in *inbox[T]) takeOver(arguments []byte) *T {
	in.mu.Lock()
	defer in.mu.Unlock()
	if arguments == nil {
		return nil
	}
	value, err := in.validate(arguments)
	if err != nil {
		return nil
	}
	in.got.value = &value
	return &value
}

// withdraw drops the last turn's result, if it had one.
func (in *inbox[T]) withdraw() error {
	if !in.hasDelivery() {
		return nil
	}
	return in.keep(nil)
}

func (in *inbox[T]) hasDelivery() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.got.value != nil || in.got.question != nil
}

func (in *inbox[T]) server() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: serverName, Version: "1"}, nil)
	server.AddTool(&mcp.Tool{
		Name: submitTool, InputSchema: in.results.schema,
		Description: "Hand in the result of your task, as your last action. The task is not done until this call is accepted.",
	}, in.handler(in.submit))
	server.AddTool(&mcp.Tool{
		Name: askTool, InputSchema: in.questions.schema,
		Description: "Ask the user for a decision that only they can make. The work stops until they answer, which can take hours. " +
			"End your turn after calling this; the answer is your next prompt.",
	}, in.handler(in.ask))
	return server
}

func (in *inbox[T]) schemas() string {
	result, _ := json.Marshal(in.results.schema)
	question, _ := json.Marshal(in.questions.schema)
	return fmt.Sprintf("The JSON Schema of the argument of `%s`: %s\nThat of `%s`: %s", submitTool, result, askTool, question)
}

func (in *inbox[T]) handler(take func(arguments json.RawMessage) (reply string, accepted bool)) mcp.ToolHandler {
	return func(_ context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		in.mu.Lock()
		defer in.mu.Unlock()
		reply, accepted := "Your turn has ended. Wait for the next prompt.", false
		if in.got.question != nil {
			reply = "Your question is waiting for the user. End your turn now."
		} else if in.delivered != nil {
			reply, accepted = take(call.Params.Arguments)
		}
		if accepted || in.got.rejections >= mostRejections {
			select {
			case in.delivered <- struct{}{}:
			default:
			}
		}
		return &mcp.CallToolResult{IsError: !accepted, Content: []mcp.Content{&mcp.TextContent{Text: reply}}}, nil
	}
}

func (in *inbox[T]) validate(arguments json.RawMessage) (T, error) {
	value, err := in.results.decode(arguments)
	if err == nil && in.check != nil {
		if problems := in.check(arguments); len(problems) > 0 {
			err = errors.New(strings.Join(problems, "\n"))
		}
	}
	return value, err
}

func (in *inbox[T]) submit(arguments json.RawMessage) (string, bool) {
	if in.got.rejections >= mostRejections {
		return "Too many results were refused. End your turn now.", false
	}
	value, err := in.validate(arguments)
	if err != nil {
		in.rejected(arguments, err)
		in.got.rejections++
		in.got.rejection = fmt.Sprintf("The result was not accepted: %.20000s\nCorrect it and call submit again.", err)
		return in.got.rejection, false
	}
	if err := in.keep(arguments); err != nil {
		return fmt.Sprintf("The result could not be saved: %v\nEnd your turn now.", err), false
	}
	in.got.value = &value
	return "Accepted. End your turn now.", true
}

func (in *inbox[T]) ask(arguments json.RawMessage) (string, bool) {
	asked, err := in.questions.decode(arguments)
	if err != nil {
		return fmt.Sprintf("The question was not accepted: %.4000s", err), false
	}
	in.got.question = &Question{Text: asked.Question, Options: asked.Options}
	return "The user will be asked. End your turn now; the answer will be your next prompt.", true
}
