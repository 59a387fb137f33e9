package engine

import (
	"slices"

	"ropewalk/backend/board"
	"ropewalk/backend/flow"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// answer lifts the ticket's stop.
func (c *change) answer(request Request) error {
	stop := board.StopOf(c.Ticket)
	if stop.Reason == ticket.ForTool {
		c.decideTool(stop, request.Action)
		return nil
	}
	c.release()
	if request.Action == board.Raise {
		return c.raise()
	}
	c.Stop = nil
	if stop.Step != "" {
		c.State(stop.Step).Waits = 0
	}
	switch request.Action { //nolint:exhaustive // Continue only lifts the stop, and act passes on no other.
	case board.Approve, board.Overrule, board.Unproven:
		return c.approve(stop)
	case board.RunAuto:
		c.handOver(ticket.Auto)
		return c.approve(stop)
	case board.AddToLoop:
		c.handOver(ticket.Loop)
		return c.approve(stop)
	case board.WithReview:
		c.Settings.Review = ticket.ReviewOn
		return c.approve(stop)
	case board.WithoutReview:
		c.Settings.Review = ticket.ReviewOff
		return c.approve(stop)
	case board.FixRed, board.AcceptRed:
		return c.tx.decideRed(c.ProjectID, c.Key, stop, request.Action == board.AcceptRed)
	case board.SubmitQA, board.SubmitCombined, board.SkipQA:
		return c.endRound(request.Action)
	case board.AllowEdits:
		return c.tx.allow(c.ProjectID, c.Key, stop.Gate, stop.Subject, ticket.EditsOnly)
	case board.Unconfined:
		return c.tx.allow(c.ProjectID, c.Key, stop.Gate, stop.Subject, ticket.Autonomous)
	case board.Regenerate:
		return c.regenerate(stop, request.Text)
	case board.Recommended, board.SkipAll:
		return c.concludeInterview(request.Action)
	case board.RequestChanges, board.FixGaps:
		if stop.Topic == "" {
			return c.Append(ticket.Requested, "Requested changes", request.Text+listed(stop))
		}
		c.requestRevision(stop.Topic, c.Artifacts[stop.Topic].Number, request.Text)
	case board.Answer:
		prompts, err := c.prompts()
		if err != nil {
			return err
		}
		return prompts.Answer(c.State(stop.Step), stop.Text, request.Text, c.tx.now)
	case board.Retry:
		if c.Kind() == ticket.Carrier {
			c.Family.Looks++
		}
		if stop.At(ticket.GateVerdict) {
			return step.MendReview(c.Record, stop.Items)
		}
		c.retry(stop, request)
	case board.Merge:
		c.Ending = ticket.EndMerge
	case board.Repair:
		c.repair()
	case board.Finish:
		c.Ending = ticket.EndOpen
	}
	return nil
}

// listed passes on what the user was looking at, since "remove these" means nothing without it.
func listed(stop *ticket.Stop) (text string) {
	if len(stop.Items) > 0 {
		text = "\n\nThe owner was shown this (" + stop.Title + "):"
	}
	for _, item := range stop.Items {
		text += "\n- " + item
	}
	return text
}

func (c *change) approve(stop *ticket.Stop) error {
	c.Grants.Add(stop.Gate, stop.Subject)
	if stop.Gate == ticket.GateBlocker {
		c.Waits = slices.DeleteFunc(c.Waits, func(wait ticket.Wait) bool { return wait.Key == stop.Subject })
		return c.place()
	}
	if stop.Gate == ticket.GateSetup && stop.Topic != "" {
		return c.tx.approvePlan(c.ProjectID, c.Key, stop)
	}
	if stop.Gate == ticket.GateTrust || stop.Gate == ticket.GateSandbox {
		return c.tx.allow(c.ProjectID, c.Key, stop.Gate, stop.Subject, ticket.Supervised)
	}
	return nil
}

// retry gives the failed step a new set of attempts, and keeps every bead that has landed.
func (c *change) retry(stop *ticket.Stop, request Request) {
	if stop.Step == "" {
		return
	}
	state, leftOut := c.State(stop.Step), c.LeftOut(stop.Step)
	switch {
	case request.Seat == nil:
	case len(leftOut) > 0:
		c.Reseat(leftOut[0], *request.Seat)
	case c.Phase == ticket.PhaseImplement || stop.Step == flow.Readiness:
		c.Settings.Implementer = *request.Seat
	default:
		state.Seat = *request.Seat
	}
	if stop.Resumable {
		state.Fail(stop.Error.Message, c.tx.now)
	}
	state.Failed, state.SentBack, state.FollowUp = 0, 0, ""
	if stop.Step == flow.Prepare && request.Text != "" {
		state.FollowUp = request.Text
	} else {
		state.Session = ""
	}
	if request.Text != "" {
		note := ticket.Note{Text: request.Text, At: c.tx.now}
		state.UserNotes = append(state.UserNotes, note)
		for _, member := range leftOut {
			c.State(member.Name).UserNotes = append(c.State(member.Name).UserNotes, note)
		}
	}
	state.Extra++
	// Reading the commands again would end the beads that are still at work.
	if c.Phase.Column() == ticket.Build && len(c.Running) == 0 && c.Phase != ticket.PhaseDeploy && c.Phase != ticket.PhasePostDeployment || stop.Step == flow.Prepare || stop.Step == flow.FinalCommit {
		c.Retries++
	}
}

// handBack keeps the user's edits. An unfinished bead goes on from those in its worktree, and those in the ticket's
// own land as a bead, unless one is at work there.
func (c *change) handBack() error {
	c.release()
	prompts, err := c.prompts()
	ownDeskHeld := false
	for _, bead := range c.Beads() {
		if state := c.Steps[c.BeadStep(bead.ID)]; err == nil && state != nil && state.Berth != nil {
			ownDeskHeld, err = ownDeskHeld || state.Berth.Desk == ticket.OwnDesk, prompts.HandBack(state)
		}
	}
	if err != nil || ownDeskHeld {
		return err
	}
	return c.Append(ticket.HandedBack, "Edits made by hand", "")
}

func (c *change) prompts() (step.Prompts, error) {
	project, err := c.tx.Project(c.ProjectID)
	return step.Place{Project: project}.Prompts(), err
}
