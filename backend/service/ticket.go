package service

import (
	"context"
	"slices"

	"ropewalk/backend/api"
	"ropewalk/backend/artifact"
	"ropewalk/backend/board"
	"ropewalk/backend/engine"
	"ropewalk/backend/flow"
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
		Seat: record.Settings.Implementer, Rail: board.Rail(record), BeadList: beads(record), Criteria: record.Criteria(),
		Artifacts: artifacts(record.Artifacts),
		Wording:   record.Wording, CanReword: engine.CanReword(record.Ticket), CanRestore: record.Hold == ticket.TakenOver, CreatedAt: record.CreatedAt,
	}
	if err == nil {
		view.Runs, err = s.store.Runs(record.ID)
	}
	if err == nil {
		view.Timeline, err = s.store.Timeline(record.ID)
	}
	if at := slices.IndexFunc(view.Runs, func(run ticket.Run) bool { return run.Status == ticket.RunRunning && run.Seat != "" }); at >= 0 {
		view.Deadline = view.Runs[at].StartedAt.Add(record.Settings.ResponseTimeout)
		if record.Phase == ticket.PhaseImplement || record.Phase == ticket.PhaseDiagnose {
			view.Deadline = view.Runs[at].StartedAt.Add(record.Settings.IterationTimeout)
		}
	}
	return view, err
}

func beads(record flow.Record) (beads []api.Bead) {
	current := record.Phase == ticket.PhaseImplement
	for _, bead := range record.Beads() {
		name := record.BeadStep(bead.ID)
		state := record.State(name)
		view := api.Bead{
			Bead: bead, Step: name, Progress: board.Pending, Attempt: state.Attempt(),
			FailureNotes: state.FailureNotes, UserNotes: state.UserNotes, Landing: record.Landing(bead.ID),
		}
		if state.Spoiled && record.Stop.NeedsUser() {
			view.Attempt--
		}
		if view.Landing != nil {
			view.Progress = board.Passed
		} else if current {
			view.Progress, current = board.Current, false
		}
		beads = append(beads, view)
	}
	return beads
}

func artifacts(set artifact.Set) api.Artifacts {
	return api.Artifacts{
		Qualify:           artifact.Get[artifact.Qualification](set, flow.Qualify),
		Readiness:         artifact.Get[artifact.Readiness](set, flow.Readiness),
		SetupPlan:         artifact.Get[artifact.SetupPlan](set, flow.SetupPlan),
		Prepare:           artifact.Get[artifact.Preparation](set, flow.Prepare),
		Test:              artifact.Get[artifact.TestReport](set, flow.Test),
		Result:            artifact.Get[artifact.Approval](set, flow.Result),
		Review:            artifact.Get[artifact.Review](set, flow.Review),
		FinalCommit:       artifact.Get[artifact.FinalCommit](set, flow.FinalCommit),
		CreatePullRequest: artifact.Get[artifact.Proposal](set, flow.Propose),
		ReviewPullRequest: artifact.Get[artifact.Delivery](set, flow.Confirm),
		CleanUp:           artifact.Get[artifact.Report](set, flow.CleanUp),
	}
}

// SetLane implements api.Service.
func (s *Service) SetLane(_ context.Context, request api.LaneRequest) (api.Ticket, error) {
	return s.ticket(request.Key, s.engine.SetLane(request.Key, request.Lane))
}

// SetBlockers implements api.Service.
func (s *Service) SetBlockers(_ context.Context, request api.BlockersRequest) (api.Ticket, error) {
	return s.ticket(request.Key, s.engine.SetBlockers(request.Key, request.BlockedBy))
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
