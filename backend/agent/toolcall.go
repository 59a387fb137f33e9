package agent

import (
	"cmp"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"ropewalk/backend/runlog"
)

const longestInput = 8 << 10

// toolCall is what has been logged of a call. Agents fill one in over several updates, and repeat what they have sent.
type toolCall struct {
	kind, status string
	logged       runlog.Entry
	output       string
	edits        map[string]string
	// written is a whole file from the input, for an agent that shows no diff of it.
	written toolContent
	ended   bool
}

type toolContent struct {
	Type, Path, OldText, NewText string
	Content                      struct{ Text string }
}

func (t *transcript) handleToolCall(u update) {
	call := t.calls[u.ToolCallID]
	if call == nil || call.ended && u.SessionUpdate == "tool_call" {
		call = &toolCall{edits: map[string]string{}}
		t.calls[u.ToolCallID], t.message = call, nil
		if t.options.OnToolCall != nil {
			t.options.OnToolCall(u.Title)
		}
	}
	if call.ended {
		return
	}
	entry, known := call.describe(u)
	if known && entry != call.logged {
		call.logged = entry
		t.add(entry)
	}

	var contents []toolContent
	_ = json.Unmarshal(u.Content, &contents)
	var output strings.Builder
	edits := map[string]string{}
	for _, content := range contents {
		if content.Type == "diff" {
			// Claude Code names one file in both ways.
			edits[t.relative(content.Path)] += t.unified(content)
		}
		output.WriteString(unfenced(content.Content.Text))
	}
	maps.Copy(call.edits, edits)
	call.ended = u.Status == "completed" || u.Status == "failed"
	if delta := u.Meta.TerminalOutput.Data; delta != "" {
		call.output = delta
		t.stream(runlog.Output, u.ToolCallID, delta)
	} else if call.ended || u.Status == "in_progress" && u.SessionUpdate == "tool_call_update" {
		text := output.String()
		if text == "" && call.output == "" {
			text = rawOutputText(u.RawOutput)
		}
		if text != "" {
			t.stream(runlog.Output, u.ToolCallID, strings.TrimPrefix(text, call.output))
			call.output = text
		}
	}
	if call.ended {
		t.endToolCall(call, u.Status == "failed")
	}
}

// describe returns the call's entry, unless it is a command whose text is still on its way.
func (call *toolCall) describe(u update) (entry runlog.Entry, known bool) {
	call.kind, call.status = cmp.Or(u.Kind, call.kind), cmp.Or(u.Status, call.status)
	entry = call.logged
	entry.ID, entry.Status = u.ToolCallID, runlog.Running
	var input struct{ Command, Cmd, FilePath, Content string }
	_ = json.Unmarshal(u.RawInput, &input)
	if call.kind == "edit" && input.FilePath != "" && input.Content != "" {
		call.written = toolContent{Path: input.FilePath, NewText: input.Content}
	}
	executes := call.kind == "execute"
	switch command := cmp.Or(input.Command, input.Cmd); {
	case executes && command != "":
		entry.Kind, entry.Title, entry.Text = runlog.Command, command, ""
	case entry.Kind == runlog.Command:
	case executes && entry.Kind == "" && u.RawInput == nil && u.Title != "":
		entry.Kind, entry.Title = runlog.Command, u.Title
	case executes && call.status == "pending":
		return entry, false
	default:
		entry.Kind, entry.Title = runlog.Tool, cmp.Or(u.Title, entry.Title)
		// An edit's input is its text, which the diff shows better.
		if size := len(u.RawInput); call.kind != "edit" && size > len("null") && size <= longestInput {
			entry.Text = string(u.RawInput)
		}
	}
	return entry, true
}

func (t *transcript) endToolCall(call *toolCall, failed bool) {
	entry := runlog.Entry{Kind: call.logged.Kind, ID: call.logged.ID, Title: call.logged.Title, Status: runlog.Failed}
	if !failed {
		entry.Status = runlog.OK
		if len(call.edits) == 0 && call.written.Path != "" {
			call.edits[call.written.Path] = t.unified(call.written)
		}
		for _, path := range slices.Sorted(maps.Keys(call.edits)) {
			t.add(runlog.Entry{Kind: runlog.Edit, ID: entry.ID, Title: t.relative(path), Text: call.edits[path]})
		}
	}
	t.add(entry)
	*call = toolCall{ended: true}
	if t.options.OnToolEnd != nil {
		t.options.OnToolEnd()
	}
}

func (t *transcript) relative(path string) string {
	if inside, err := filepath.Rel(t.options.Site.Worktree, path); err == nil && filepath.IsLocal(inside) {
		return filepath.ToSlash(inside)
	}
	return filepath.ToSlash(filepath.Clean(path))
}

func (t *transcript) unified(edit toolContent) string {
	path := t.relative(edit.Path)
	lines := func(text string) []byte {
		// Some agents send only the changed lines, without their last line break.
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += "\n"
		}
		// Masking comes first, since a diff's markers would split a secret of several lines.
		return []byte(t.log.Apply(text))
	}
	patch := diff.Diff("a/"+path, lines(edit.OldText), "b/"+path, lines(edit.NewText))
	_, withoutCommand, _ := strings.Cut(string(patch), "\n")
	return withoutCommand
}

// unfenced takes output out of the Markdown code block that Claude puts around it.
func unfenced(text string) string {
	_, inside, _ := strings.Cut(text, "\n")
	if inside, closed := strings.CutSuffix(inside, "```"); closed && strings.HasPrefix(text, "```") {
		return strings.TrimRight(inside, "`")
	}
	return text
}

func rawOutputText(raw json.RawMessage) string {
	var text string
	var fields struct {
		Output, Error string
		Formatted     string `json:"formatted_output"`
	}
	_, _ = json.Unmarshal(raw, &text), json.Unmarshal(raw, &fields)
	return cmp.Or(text, fields.Formatted, fields.Output, fields.Error)
}
