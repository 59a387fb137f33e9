package engine

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

var (
	kinds  = []ticket.Kind{ticket.Feature, ticket.Bug, ticket.Chore}
	depths = []ticket.Depth{ticket.Quick, ticket.Standard, ticket.Council}
	lanes  = []ticket.Lane{ticket.Manual, ticket.Auto, ticket.Loop}
	// pressed counts the actions that the engine has carried out, in all histories.
	pressed = map[board.Action]int{}
)

func (h *history) file(draft ticket.Draft) {
	draft.Title = "Print a receipt"
	keys, err := h.File(h.project.ID, []ticket.Draft{draft}, false)
	h.must(err)
	h.note("file", keys, draft.Kind, draft.Depth, draft.Lane)
}

// attempt does what the engine may refuse. It must then say why, and change nothing.
func (h *history) attempt(call func() error) (refused bool) {
	h.live()
	before := h.Feed.Latest()
	err := h.await(call)
	if fault.Is(err, fault.Internal) || err != nil && len(h.Feed.After(before).Tickets) > 0 {
		h.Fatalf("it failed badly: %v\n%s", err, fault.From(err).Detail)
	} else if err != nil {
		h.note("refused:", err)
	}
	return err != nil
}

// press fails the test if the engine refuses what the ticket offers.
func (h *history) press(r flow.Record, control board.Control) {
	h.note("press", r.Key, control.Label)
	request := Request{Key: r.Key, Action: control.Action}
	switch control.Input {
	case board.TextInput:
		request.Text = "Like this."
	case board.SeatInput:
		request.Seat = &ticket.Seat{Agent: "gemini"}
	case board.CriteriaInput:
		request.Criteria = h.revised(r.Provable())
	case board.NoInput:
	}
	act := func() error {
		_, err := h.Act(request)
		return err
	}
	switch control.Action { //nolint:exhaustive // All others only need to be pressed.
	case board.Merge:
		h.mayMerge[r.Key] = true
	case board.SubmitQA, board.SubmitCombined:
		if r.Round().Entries[0].Status == artifact.QAPending {
			h.must(h.EnterQA(r.Key, r.Round().Number, 1, artifact.QAEntry{Status: artifact.QAPass}))
		}
	case board.Delete:
		h.keys, h.deleted = slices.DeleteFunc(h.keys, func(key string) bool { return key == r.Key }), append(h.deleted, r.Key)
		act = func() error { return h.Reserve(r.Key, func(r flow.Record) error { return h.Forget(r.Ticket) }) }
	}
	h.must(h.await(act))
	pressed[control.Action]++
}

// revised changes, adds or removes a criterion.
func (h *history) revised(criteria []artifact.Criterion) []artifact.Criterion {
	criteria = slices.Clone(criteria)
	switch at := h.random.IntN(len(criteria)); {
	case len(criteria) > 1 && h.oneIn(2):
		return slices.Delete(criteria, at, at+1)
	case h.oneIn(2):
		criteria[at].Text = h.unique()
		return criteria
	}
	return append(criteria, artifact.Criterion{Text: h.unique()})
}

func (h *history) pressAny(offered func(flow.Record) []board.Control) bool {
	able := slices.DeleteFunc(h.tickets(), func(r flow.Record) bool { return len(offered(r)) == 0 })
	if len(able) == 0 {
		return false
	}
	r := pick(h, able)
	control := pick(h, offered(r))
	if (control.Action == board.Cancel || control.Action == board.Delete) && !h.oneIn(4) {
		return false
	}
	h.press(r, control)
	return true
}

func (h *history) userAnswers() bool {
	return h.pressAny(func(r flow.Record) []board.Control {
		if r.IsFinal() {
			return nil
		}
		return h.onward(r)
	})
}

func (h *history) userPresses() bool {
	return h.pressAny(func(r flow.Record) []board.Control { return h.controls(r) })
}

// userIsRefused presses what a ticket does not offer, as a double click or a stale window would.
func (h *history) userIsRefused() bool {
	if len(h.tickets()) == 0 {
		return false
	}
	r := pick(h, h.tickets())
	request := Request{Key: r.Key, Action: pick(h, board.Start.Values()), Text: "Like this."}
	if board.Allow(r.Ticket, h.playing(), request.Action) == nil {
		request.Subject = "an earlier one"
	}
	if request.Action == board.Cancel && request.Subject != "" {
		return false
	}
	h.note("press", r.Key, request.Action, request.Subject)
	if !h.attempt(func() error { _, err := h.Act(request); return err }) {
		h.Fatalf("%s does not offer %s, and did it", r.Key, request.Action)
	}
	return true
}

func (h *history) userEdits() bool {
	if len(h.tickets()) == 0 {
		return false
	}
	r, topic := pick(h, h.tickets()), pick(h, []artifact.Topic{artifact.OfInterview, artifact.OfSpec, artifact.OfBlueprint})
	edits := map[string]func() error{
		"lane": func() error { return h.SetLane(r.Key, pick(h, lanes)) },
		"blockers": func() error {
			return h.SetBlockers(r.Key, []string{pick(h, h.keys)}[:h.random.IntN(2)], new(h.oneIn(3)))
		},
	}
	if r.IsDraft() {
		edits["draft"] = func() error {
			return h.EditDraft(r.Key, ticket.Draft{Title: "Other", Kind: pick(h, kinds), Depth: pick(h, depths), Lane: r.Lane})
		}
	}
	if r.Stop.At(ticket.GateManualQA) {
		entry := artifact.QAEntry{Status: pick(h, []artifact.QAStatus{artifact.QAFail, artifact.QAImprovement}), Note: "So."}
		edits["Manual QA"] = func() error { return h.EnterQA(r.Key, r.Round().Number, 1, entry) }
	}
	if CanReword(r.Ticket) {
		edits["wording"] = func() error { return h.Reword(r.Key, ticket.Wording{Title: h.unique()}) }
	}
	if r.Building() {
		edits["comments"] = func() error {
			return h.SetComments(r.Key, func(all []artifact.Comment) ([]artifact.Comment, error) {
				return append(all, artifact.Comment{Path: "a", Line: 1, Text: "Why?"}), nil
			})
		}
	}
	if len(r.Comments()) > 0 {
		edits["sent comments"] = func() error { return h.SendComments(r.Key, h.oneIn(2)) }
	}
	if paper := r.Paper(topic); r.Locked(topic) == "" {
		edits[string(topic)] = func() error {
			if topic == artifact.OfInterview && len(paper.Interview.Batch()) > 0 {
				return h.AnswerInterview(r.Key, []Reply{{ID: paper.Interview.Batch()[0].ID, Standing: artifact.Answered, Answer: []string{"No"}}})
			}
			return h.SavePaper(r.Key, topic, r.Artifacts[string(topic)].Number, h.content(r, topic))
		}
	}
	return h.attemptOne("edit "+r.Key, edits)
}

func (h *history) attemptOne(what string, calls map[string]func() error) bool {
	name := pick(h, slices.Sorted(maps.Keys(calls)))
	h.note(strings.TrimSpace(what + " " + name))
	return !h.attempt(calls[name])
}

func (h *history) userRunsTheBoard() bool {
	calls := map[string]func() error{
		"play": func() error { return h.SetLoop(h.project, true) },
		"file a draft": func() error {
			_, err := h.File(h.project.ID, []ticket.Draft{{Title: "More", Kind: pick(h, kinds), Depth: pick(h, depths), Lane: pick(h, lanes)}}, h.oneIn(2))
			return err
		},
	}
	if h.playing() {
		delete(calls, "play")
		calls["pause"] = func() error { return h.SetLoop(h.project, false) }
		calls["close and open the project"] = func() error {
			return cmp.Or(h.CloseProject(h.project.ID), h.EditProject(h.project.ID, func(project *ticket.Project) error {
				project.Closed = false
				return nil
			}))
		}
	}
	if slices.ContainsFunc(h.tickets(), func(r flow.Record) bool { return r.InLine() }) {
		calls["stop landing"] = func() error { return h.StopLanding(h.project.ID) }
	}
	return h.attemptOne("", calls)
}

func (h *history) userLandsAll() bool {
	line := h.ready()
	if len(line) == 0 || !h.landAll(line) {
		return false
	}
	h.perhapsPress(line[len(line)-1].Key, board.LeaveLine)
	return true
}

// perhapsPress is for the controls that are offered too briefly for a random event to find.
func (h *history) perhapsPress(key string, action board.Action) {
	h.checkInvariants()
	for _, control := range h.controls(h.record(key)) {
		if control.Action == action && h.oneIn(2) {
			h.press(h.record(key), control)
		}
	}
}

// ready lists what Land all would merge.
func (h *history) ready() (line []*ticket.Ticket) {
	for _, r := range h.tickets() {
		if board.ChipOf(r.Ticket, false) == board.ReadyToConfirm {
			line = append(line, r.Ticket)
		}
	}
	line, _ = board.LineUp(line)
	return line
}

func (h *history) landAll(line []*ticket.Ticket) bool {
	var confirmed []Confirmed
	for _, t := range line {
		confirmed, h.mayMerge[t.Key] = append(confirmed, Confirmed{t.Key, t.Stop.Subject}), true
	}
	h.note("land all", confirmed)
	return !h.attempt(func() error { return h.LandAll(h.project.ID, confirmed) })
}
