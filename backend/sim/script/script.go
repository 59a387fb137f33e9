// Package script is the YAML that tells the scripted agent and the scripted model server what to do.
//
//	delay: 0s            # before every turn
//	models: [a, b]       # what the agent offers; the first is its default
//	efforts: [low, high]
//	mcp: http            # or stdio, for an agent that takes no MCP server over HTTP
//	resume: true         # false for an agent that cannot continue a conversation
//	signed_out: false
//	flood_rate: 0        # the most lines that `flood` says in a second; 0 is no limit
//	folder: PATH         # where `save`, `nth` and `meet` keep their files; see below
//	values: {spec: &spec {problem: P}}   # only holds anchors, as for {submit: *spec}
//	runs:                # a conversation takes the first whose conditions all hold; each is optional
//	  - when: Fix the total              # one text or a list: all are in the first prompt
//	    unless: [Attempt 2]              # none is
//	    model: a                         # one or a list: the conversation's model is among them
//	    nth: 2                           # one or a list: it is the nth to meet the conditions above, whichever run took those
//	    save: fix-$MODEL                 # writes each prompt to the folder: fix-a-1.txt, fix-a-2.txt, ...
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
//	sleep: DURATION              1h hangs until the run is timed out or stopped
//	meet: {at: NAME, count: N}   until N conversations wait there, which shows that they run in parallel
//	wait_for: FILE               until it exists, relative to the worktree
//	flood: N                     says N numbered lines, or for -1 never stops
//	ask: QUESTION                or {question: Q, options: [A, B]}
//	submit: {summary: S}         any arguments; the turn goes on if they are refused, so a second submit can mend the first
//	submit_sh: COMMAND           submits the YAML or JSON that it prints; it has the prompt on its input, and as for sh
//	fail: usage_limit            or sign_in, outage, or the text of an error; it ends the turn
//	exit: CODE                   ends the process
//
// The agent's folder is $TMPDIR/ropewalk-sim unless the script names one. In Ropewalk that is the ticket's own, in tmp/TAG of
// the data folder, and all of the ticket's agents share it. Another folder must be listed under the agent's `state`.
//
// The model server knows every action but wait_for, flood and exit. It runs submit_sh itself, outside the worktree, and its
// folder is ropewalk-sim beside the script. Its `model` is the provider's name for it: two, where OpenCode says sim/two.
// With `nth`, it cannot tell apart conversations that overlap in time and have the same model and first prompt.
package script

import (
	"crypto/sha256"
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
	FloodRate int  `yaml:"flood_rate"`
	Folder    string
	Values    any
	Runs      []Run

	path string
}

// Run is one conversation.
type Run struct {
	When, Unless, Model Texts
	Nth                 List[int]
	Save                string
	Turns               [][]Action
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
	Meet       *Meeting
	Submit     map[string]any
	SubmitSh   string `yaml:"submit_sh"`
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

// Meeting is a place where conversations wait for one another.
type Meeting struct {
	At    string
	Count int
}

// List is written as one value or as a list.
type List[T any] []T

// Texts is written as one text or as a list.
type Texts = List[string]

// UnmarshalYAML takes both forms.
func (l *List[T]) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		node = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{node}}
	}
	return node.Decode((*[]T)(l))
}

func countIn(prompt string, texts Texts) (count int) {
	for _, text := range texts {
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
	script := &Script{MCP: "http", Resume: true, path: path}
	if err := decoder.Decode(script); err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if script.MCP != "http" && script.MCP != "stdio" {
		return nil, fmt.Errorf("%s: mcp is http or stdio, not %q", path, script.MCP)
	}
	return script, nil
}

// Path is the script's file.
func (s *Script) Path() string { return s.path }

// Match returns the index of the run for a conversation's first prompt, and counts the conversation.
func (s *Script) Match(prompt, model string) (int, error) {
	chosen, places := -1, map[string]int{}
	for index, r := range s.Runs {
		if countIn(prompt, r.When) < len(r.When) || countIn(prompt, r.Unless) > 0 || r.Model != nil && !slices.Contains(r.Model, model) {
			continue
		}
		// Runs with the same conditions share a count, so that parallel conversations have one place in all of them.
		counter := fmt.Sprintf(".count-%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q", s.path, r.When, r.Unless, r.Model)))
		if r.Nth != nil && places[counter] == 0 {
			place, err := s.append(counter, "")
			if err != nil {
				return 0, err
			}
			places[counter] = place
		}
		if chosen < 0 && (r.Nth == nil || slices.Contains(r.Nth, places[counter])) {
			chosen = index
		}
	}
	if chosen < 0 {
		return 0, fmt.Errorf("no run of the script matches the model %q and the prompt that starts %.80q", model, prompt)
	}
	return chosen, nil
}

// Turn returns the actions for a prompt, given how many prompts came before it.
func (r Run) Turn(earlier int, prompt string) []Action {
	var ordered [][]Action
	for _, turn := range r.Turns {
		if len(turn) == 0 || turn[0].When == nil {
			ordered = append(ordered, turn)
		} else if countIn(prompt, turn[0].When) == len(turn[0].When) {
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
	} else if a.Submit != nil || a.SubmitSh != "" {
		return "submit", a.Submit
	}
	return "", nil
}
