// Package script is the YAML that tells the scripted agent and the scripted model server what to do.
//
//	delay: 0s            # before every turn
//	models: [a, b]       # what the agent offers; the first is its default
//	efforts: [low, high]
//	mcp: http            # or stdio, for an agent that takes no MCP server over HTTP
//	resume: true         # false for an agent that cannot continue a conversation
//	signed_out: false
//	runs:                # the first whose `when` are all in the first prompt, and whose `unless` are not
//	  - when: Fix the total              # one text or a list; without it, any prompt matches
//	    unless: [Attempt 2]
//	    turns:                           # one list of actions per prompt; the last repeats
//	      - [{write: {path: total.txt, text: "3\n"}}, {submit: {summary: Fixed}}]
//	      - [{sh: make fix}, {submit: {summary: Fixed again}}]
//	      - [{when: use blue}, {say: Blue it is}, {submit: {summary: Blue}}]
//
// A turn that opens with `when` is outside the order: it is taken whenever the latest prompt holds its texts.
// A continued conversation goes on at its next turn. The actions are:
//
//	think: TEXT, say: TEXT
//	write: {path: P, text: T}    a file, relative to the worktree
//	sh: COMMAND                  in the worktree; the agent sets $PROMPT (the latest), $MODEL and $EFFORT
//	usage: {tokens: N, cost: C}  adds to what the conversation has used, and reports it at once
//	sleep: DURATION
//	wait_for: FILE               until it exists, relative to the worktree
//	flood: N                     says N numbered lines, or for -1 never stops
//	ask: QUESTION                or {question: Q, options: [A, B]}
//	submit: {summary: S}         any arguments; the turn goes on if they are refused
//	fail: usage_limit            or sign_in, outage, or the text of an error; it ends the turn
//	exit: CODE                   ends the process
//
// The model server knows think, say, write, sh, usage, sleep, ask, submit and fail.
package script

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"gopkg.in/yaml.v3"
)

// The failures that have a name.
const (
	UsageLimit = "usage_limit"
	SignIn     = "sign_in"
	Outage     = "outage"
)

// Script is a whole file.
type Script struct {
	Delay     time.Duration
	Models    []string
	Efforts   []string
	MCP       string
	Resume    bool
	SignedOut bool `yaml:"signed_out"`
	Runs      []Run
}

// Run is one conversation.
type Run struct {
	When, Unless Texts
	Turns        [][]Action
}

// Action is one thing to do. One of its fields is set.
type Action struct {
	When       Texts
	Think, Say string
	Write      *File
	Sh         string
	Usage      *Usage
	Sleep      time.Duration
	WaitFor    string `yaml:"wait_for"`
	Flood      int
	Ask        any
	Submit     map[string]any
	Fail       string
	Exit       *int
}

// File is a file to write.
type File struct{ Path, Text string }

// Usage is what an action consumed.
type Usage struct {
	Tokens int64
	Cost   float64
}

// Texts is written as one text or as a list.
type Texts []string

// UnmarshalYAML takes both forms.
func (t *Texts) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*t = Texts{node.Value}
		return nil
	}
	return node.Decode((*[]string)(t))
}

func (t Texts) countIn(prompt string) (count int) {
	for _, text := range t {
		if strings.Contains(prompt, text) {
			count++
		}
	}
	return count
}

// Load reads a script. An unknown key is an error.
func Load(path string) (*Script, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	decoder := yaml.NewDecoder(file)
	decoder.KnownFields(true)
	script := &Script{MCP: "http", Resume: true}
	if err := decoder.Decode(script); err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if script.MCP != "http" && script.MCP != "stdio" {
		return nil, fmt.Errorf("%s: mcp is http or stdio, not %q", path, script.MCP)
	}
	return script, nil
}

// Match returns the index of the run for a conversation's first prompt.
func (s *Script) Match(prompt string) (int, error) {
	index := slices.IndexFunc(s.Runs, func(r Run) bool {
		return r.When.countIn(prompt) == len(r.When) && r.Unless.countIn(prompt) == 0
	})
	if index < 0 {
		return index, errors.New("no run of the script matches the prompt")
	}
	return index, nil
}

// Turn returns the actions for a prompt, given how many prompts came before it.
func (r Run) Turn(earlier int, prompt string) []Action {
	var ordered [][]Action
	for _, turn := range r.Turns {
		if len(turn) == 0 || turn[0].When == nil {
			ordered = append(ordered, turn)
		} else if turn[0].When.countIn(prompt) == len(turn[0].When) {
			return turn
		}
	}
	if len(ordered) == 0 {
		return nil
	}
	return ordered[min(earlier, len(ordered)-1)]
}

// Tool returns the call of Ropewalk's tools that the action makes, if it makes one.
func (a Action) Tool() (name string, arguments any) {
	if question, short := a.Ask.(string); short {
		return "ask_human", map[string]any{"question": question}
	} else if a.Ask != nil {
		return "ask_human", a.Ask
	} else if a.Submit != nil {
		return "submit", a.Submit
	}
	return "", nil
}
