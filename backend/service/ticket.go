package service

import (
	"context"
	"slices"
	"time"

	"ropewalk/backend/api"
	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/engine"
	"ropewalk/backend/flow"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// Ticket implements api.Service.
func (s *Service) Ticket(_ context.Context, request api.TicketRef) (api.Ticket, error) {
	return s.ticket(request.Key, nil)
}

// ticket gives the ticket as it stands after a change, or the change's error.
func (s *Service) ticket(key string, err error) (api.Ticket, error) {
	if err != nil {
		return api.Ticket{}, err
	}
	record, err := s.store.Record(key)
	if err != nil {
		return api.Ticket{}, err
	}
	cards, err := s.cards([]*ticket.Ticket{record.Ticket}, nil)
	view := api.Ticket{
		Card: cards[0], Draft: record.Draft, IsDraft: record.IsDraft(), Follows: record.Follows, Stop: board.StopOf(record.Ticket),
		Seat: record.Settings.Implementer, Rail: board.Rail(record), Criteria: record.Criteria(),
		Artifacts: artifacts(record.Artifacts), Steers: record.Steers, Revisable: record.Provable(),
		Wording: record.Wording, CanReword: engine.CanReword(record.Ticket), CanRestore: record.Hold == ticket.TakenOver || record.IsFinal(), CreatedAt: record.CreatedAt,
	}
	if err == nil {
		view.Runs, err = s.store.Runs(record.ID)
	}
	if err == nil {
		view.Timeline, err = s.store.Timeline(record.ID)
	}
	deadlines := s.engine.Deadlines(record.Key)
	view.BeadList = beads(step.Place{Data: s.Data, Ticket: record.Ticket}, record, view.Card, view.Runs, deadlines)
	if err == nil {
		view.Children, err = s.cards(s.store.Children(record.Key))
	}
	view.EditedOnGitHub = record.Watch.Edited
	view.Comments, view.CommentsLock = record.Comments(), engine.CommentsLock(record)
	for i, run := range view.Runs {
		// A crash leaves the app's run open, since its ticket was not running.
		if run.Step == flow.App && run.Status.Live() && !s.engine.AppRuns(record.Key) {
			view.Runs[i].Status = ticket.RunStopped
		}
	}
	view.SetupAtFault = view.Error != nil && slices.Contains([]string{"setup_failed", "input_refused", "checks_red", "hook_failed"}, view.Error.Code)
	if at := slices.IndexFunc(view.Runs, func(run ticket.Run) bool { return run.Status.Live() && run.Seat != "" }); at >= 0 {
		view.Deadline = deadlines[view.Runs[at].Step]
	}
	return view, err
}

func beads(place step.Place, record flow.Record, card board.Card, runs []ticket.Run, deadlines map[string]time.Time) (beads []api.Bead) {
	all := record.Beads()
	for _, bead := range all {
		name := record.BeadStep(bead.ID)
		state := record.State(name)
		view := api.Bead{
			Bead: bead, Step: name, Progress: board.Pending, Attempt: state.Attempt(), Running: slices.Contains(record.Running, name),
			FailureNotes: state.FailureNotes, UserNotes: state.UserNotes, CommitNotes: state.CommitNotes, Landing: record.Landing(bead.ID),
			Deadline: deadlines[name],
		}
		view.BeadStatus = board.StatusOfBead(record, card, all, bead)
		if state.Spoiled && record.Stop.NeedsUser() && !view.Running {
			view.Attempt--
		}
		if view.Landing != nil {
			view.Progress = board.Passed
		} else if state.Berth != nil && !record.IsFinal() {
			view.Progress, view.Worktree = board.Current, placeOfBead(place, record, bead.ID).Folder()
		}
		for _, run := range runs {
			if run.Step == name {
				view.Usage = view.Usage.Plus(run.Usage)
			}
		}
		beads = append(beads, view)
	}
	return beads
}

// placeOfBead picks the desk that an unfinished bead holds, or else the ticket's own.
func placeOfBead(place step.Place, record flow.Record, id int) step.Place {
	if berth := record.State(record.BeadStep(id)).Berth; berth != nil {
		place.Desk = berth.Desk
	}
	return place
}

func operations(set artifact.Set) map[string]artifact.Operation {
	found := map[string]artifact.Operation{}
	for _, name := range []string{flow.Gather, flow.PreDeploy, flow.Deploy, flow.PostDeploy, flow.Verify} {
		if operation := artifact.Get[artifact.Operation](set, name); operation != nil {
			found[name] = *operation
		}
	}
	return found
}

// readiness joins what was found when the base was pinned with what was found after planning.
func readiness(set artifact.Set) *artifact.Readiness {
	pinned := artifact.Get[artifact.Readiness](set, flow.Readiness)
	if later := artifact.Get[artifact.Report](set, flow.Preflight); pinned != nil && later != nil {
		pinned.Findings = append(pinned.Findings, later.Findings...)
	}
	return pinned
}

func artifacts(set artifact.Set) api.Artifacts {
	return api.Artifacts{
		Qualify:           artifact.Get[artifact.Qualification](set, flow.Qualify),
		Readiness:         readiness(set),
		SetupPlan:         artifact.Get[artifact.SetupPlan](set, flow.SetupPlan),
		Prepare:           artifact.Get[artifact.Preparation](set, flow.Prepare),
		TestPlan:          artifact.Get[artifact.TestPlan](set, flow.TestPlan),
		Test:              artifact.Get[artifact.TestReport](set, flow.Test),
		Result:            artifact.Get[artifact.Approval](set, flow.Result),
		Review:            artifact.Get[artifact.Review](set, flow.Review),
		PrepareManualQA:   artifact.Get[artifact.Checklist](set, flow.PrepareQA),
		FinalCommit:       artifact.Get[artifact.FinalCommit](set, flow.FinalCommit),
		CreatePullRequest: artifact.Get[artifact.Proposal](set, flow.Propose),
		ReviewPullRequest: artifact.Get[artifact.Delivery](set, flow.Confirm),
		Operations:        operations(set),
		CleanUp:           artifact.Get[artifact.Report](set, flow.CleanUp),
	}
}

// SetLane implements api.Service.
func (s *Service) SetLane(_ context.Context, request api.LaneRequest) (api.Ticket, error) {
	return s.ticket(request.Key, s.engine.SetLane(request.Key, request.Lane))
}

// SetBlockers implements api.Service.
func (s *Service) SetBlockers(_ context.Context, request api.BlockersRequest) (api.Ticket, error) {
	return s.ticket(request.Key, s.engine.SetBlockers(request.Key, request.BlockedBy, request.Stack))
}

// Remark implements api.Service.
func (s *Service) Remark(_ context.Context, request api.RemarkRequest) (api.Ticket, error) {
	return s.ticket(request.Key, s.engine.Remark(request.Key, request.Text))
}

// SetWording implements api.Service.
func (s *Service) SetWording(ctx context.Context, request api.WordingRequest) (api.Ticket, error) {
	key := ticket.CleanKey(request.Key)
	err := s.open(key)
	if err == nil {
		err = s.engine.Reword(key, request.Wording)
	}
	if err == nil {
		err = s.engine.Settled(ctx, key)
	}
	return s.ticket(key, err)
}
