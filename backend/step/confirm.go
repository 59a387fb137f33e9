package step

import (
	"context"
	"fmt"
	"slices"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/forge"
	"ropewalk/backend/git"
	"ropewalk/backend/ticket"
)

// ConfirmStop is the stop of finished work, which names what stands in its way.
func ConfirmStop(r flow.Record) *ticket.Stop {
	proposal := artifact.Get[artifact.Proposal](r.Artifacts, flow.Propose)
	stop := &ticket.Stop{Reason: ticket.ForGate, Step: flow.Confirm, Gate: ticket.GateConfirm, Subject: proposal.Commit, Title: proposal.Handoff()}
	switch due := r.Due(); {
	case r.Ticket.Kind == ticket.Carrier && r.HeadMoved():
		stop.Title += " has new commits"
		stop.Text = "Its branch has moved since it was checked. Choose Look again to check it as it is now."
	case r.Ticket.Kind == ticket.Carrier && r.Watch.CI() == ticket.CIFailing:
		stop.Title += ": red CI"
		stop.Text = "Nothing is built on a carrier. File a child that mends this."
	case r.HeadMoved():
		stop.Title = "Someone else pushed to " + stop.Title
		stop.Text = "Ropewalk neither merges nor replaces their commits. Look at them, and merge on GitHub if they are right."
	case r.InMergeQueue():
		stop.Title += ": handed to the merge queue"
		stop.Text = "GitHub may still merge it. To prevent that, take it out of the queue there."
	case due.Any():
		stop.Text = "Still to repair: " + due.String() + "."
		if stop.Title += ": " + due.String(); r.Watch.Rounds >= r.Settings.FollowUpRounds && r.Watch.Rounds > 0 {
			stop.Title += ", after " + ticket.Count(r.Watch.Rounds, "round")
			stop.Text += " Its follow-up rounds are used up. Allow one more, request changes, or take over."
		}
	case r.SightingIsCurrent() && r.Watch.CI() == ticket.CIFailing:
		stop.Title += ": CI is still red"
		stop.Text = "The repair changed nothing. Run CI again on GitHub, request changes, or take over."
	}
	return stop
}

// confirm waits for the user's word, then merges the reviewed commit and no other.
func (j *Job) confirm(ctx context.Context) (Outcome, error) {
	proposal, t := *artifact.Get[artifact.Proposal](j.Artifacts, flow.Propose), j.Ticket
	autoMerge := t.Settings.AutoMerge && t.Lane != ticket.Manual && j.tested().Passed() > 0 && t.Summary.Flags == 0 && t.MergesAfter() == "" && t.Ending == "" && !t.InLine()
	repairing := t.Watch.Repairing && t.Ending == ""
	switch {
	case t.Ending == ticket.EndOpen:
		return made(artifact.Delivery{})
	case t.Ending != ticket.EndMerge && !autoMerge && !repairing && !t.Lineup.Turn:
		return j.askUser(func(*ticket.Watch) {}), nil
	}
	var client *forge.Client
	var outcome Outcome
	var err error
	if proposal.Number != 0 {
		client, err = j.Connect(ctx, j.config.GitHubHosts)
	}
	switch {
	case err != nil:
	case repairing:
		outcome, err = j.followUp(ctx, client, proposal)
	case t.Lineup.Turn && t.Ending == "":
		outcome, err = j.mergeInLine(ctx, client, proposal)
	case autoMerge && client != nil:
		outcome, err = j.autoMerge(ctx, client, proposal)
	default:
		outcome, err = j.merge(ctx, client, proposal)
	}
	if err == nil {
		return outcome, nil
	}
	if fault.Is(err, forge.CodeMergeHeld) || fault.Is(err, forge.CodeAwaitsReview) || fault.Is(err, forge.CodeQueued) {
		return j.waitToMerge(fault.From(err), proposal), nil
	}
	if outcome, passing := j.waitForForge(client, err); passing && outcome.Stop.Reason == ticket.ForTime {
		return outcome, nil
	}
	return j.refused(fault.From(err), repairing), nil
}

// askUser leaves the ticket ready to confirm, with no merge or repair under way.
func (j *Job) askUser(change func(*ticket.Watch)) Outcome {
	change(&j.Ticket.Watch)
	return Outcome{Stop: ConfirmStop(j.record()), Apply: func(r flow.Record) error {
		change(&r.Watch)
		r.Ending, r.Watch.Repairing, r.Watch.Held, r.State(j.Task.Name).Waits = "", false, "", 0
		return nil
	}}
}

// refused leaves the ticket as ready as it was, with the reason.
func (j *Job) refused(cause *fault.Error, repairing bool) Outcome {
	outdated := slices.Contains([]string{forge.CodeConflict, forge.CodeBehind, git.CodeConflict}, cause.Code)
	outcome := j.askUser(func(w *ticket.Watch) {
		if w.Outdated = w.Outdated || outdated; cause.Code == forge.CodeDequeued {
			w.Queued = ""
		}
	})
	title := "Not merged: "
	switch {
	case outdated && j.Ticket.Kind == ticket.Carrier:
		cause = cause.WithRemedy("Merge %s into %s yourself, then choose Look again.", j.Ticket.Base, j.Ticket.Branch)
	case outdated:
		cause = cause.WithRemedy("Choose Update from %s (`rope repair %s`), and merge once that is tested.", j.Ticket.Base, j.Ticket.Key)
	case repairing && cause.Code != forge.CodeClosed:
		title, cause = "Not repaired: ", &fault.Error{Code: CodeNotRepaired, Message: cause.Message, Remedy: cause.Remedy, Detail: cause.Detail}
	}
	outcome.Stop.Error, outcome.Stop.Title = cause, title+ticket.Shorten(cause.Message, 80)
	return outcome
}

// waitToMerge has no limit, since a review or a queue may take days.
func (j *Job) waitToMerge(why *fault.Error, proposal artifact.Proposal) Outcome {
	const shortest, longest = 15 * time.Second, 5 * time.Minute
	pause := shortest
	if j.Ticket.Watch.Held == why.Message {
		pause = min(max(time.Since(j.Ticket.UpdatedAt)/2, shortest), longest)
	}
	outcome := Outcome{
		Stop: &ticket.Stop{Reason: ticket.ForTime, Title: ticket.Shorten(why.Message, 90), Text: why.Message, Until: time.Now().Add(pause)},
		Apply: func(r flow.Record) error {
			if r.Watch.Held, r.State(j.Task.Name).Waits = why.Message, 0; why.Code == forge.CodeQueued {
				r.Watch.Queued = proposal.Commit
			}
			return nil
		},
	}
	if j.Ticket.Watch.Held != why.Message {
		outcome.Note = why.Message
	}
	return outcome
}

// autoMerge merges only what a person would, since GitHub itself lets a red check pass that no rule requires.
func (j *Job) autoMerge(ctx context.Context, client *forge.Client, proposal artifact.Proposal) (Outcome, error) {
	// For about this long after a push, CI may not have started yet.
	const startsWithin = time.Minute
	pull, seen, err := client.Survey(ctx, proposal.Number)
	if err != nil {
		return Outcome{}, err
	}
	j.Ticket.Watch.Sighting = seen
	young := time.Since(j.Artifacts[flow.Propose].At) < startsWithin
	switch ci := seen.CI(); {
	case pull.Merged || pull.Closed || j.Ticket.Watch.Queued == proposal.Commit:
	case ci == ticket.CIFailing || j.Ticket.Due().Any() || seen.Unread != "":
		return j.askUser(func(w *ticket.Watch) { w.See(seen) }), nil
	case ci == ticket.CIRunning || ci == ticket.CIUnfinished,
		young && !j.Ticket.HeadMoved() && !j.Ticket.SightingIsCurrent(),
		young && ci == ticket.NoCI && (j.Ticket.Watch.HasCI || j.Repo().Has(ctx, proposal.Commit, ".github/workflows")):
		return Outcome{}, fault.New(forge.CodeMergeHeld, "Pull request #%d merges once its CI has passed.", proposal.Number)
	}
	return j.merge(ctx, client, proposal)
}

// mergeInLine merges only what was checked on the base as it is now. It does not keep the line waiting for a person.
func (j *Job) mergeInLine(ctx context.Context, client *forge.Client, proposal artifact.Proposal) (Outcome, error) {
	const longestHold = time.Hour
	// A base that is gone is reported by the look that follows.
	seen, _ := j.Repo().Resolve(ctx, j.BaseRef(j.Ticket.Base, client != nil))
	if open, err := j.mayUpdate(ctx, client, proposal); err != nil {
		return Outcome{}, err
	} else if open {
		if update, err := j.planUpdate(ctx, client == nil); err != nil || update != nil {
			return Outcome{Apply: update}, err
		}
	}
	if client == nil {
		outcome, err := j.mergeLocally(ctx, proposal, seen)
		if fault.Is(err, git.CodeMoved) {
			return Outcome{}, nil // The step starts over, on the base as it is now.
		}
		return outcome, err
	}
	outcome, err := j.autoMerge(ctx, client, proposal)
	overdue := j.Ticket.Watch.Held != "" && time.Since(j.Ticket.UpdatedAt) > longestHold
	if fault.Is(err, forge.CodeAwaitsReview) || fault.Is(err, forge.CodeMergeHeld) && overdue {
		err = fault.New(fault.Refused, "%s", fault.From(err).Message)
	}
	return outcome, err
}

// mayUpdate is false for a proposal that has merged, is closed or holds another's commits, all of which merging then
// finds out. A merge queue checks one on the latest base by itself.
func (j *Job) mayUpdate(ctx context.Context, client *forge.Client, proposal artifact.Proposal) (bool, error) {
	if client == nil {
		tip, err := j.Repo().Resolve(ctx, j.BaseRef(j.Ticket.Base, false))
		if err != nil {
			return false, err
		}
		merged, err := j.Repo().IsAncestor(ctx, proposal.Commit, tip)
		return !merged, err
	}
	pull, err := client.Get(ctx, proposal.Number)
	return !pull.Merged && !pull.Closed && slices.Contains(j.Ticket.Pushed, pull.Head) && !j.Ticket.InMergeQueue(), err
}

// merge is local without a client.
func (j *Job) merge(ctx context.Context, client *forge.Client, proposal artifact.Proposal) (Outcome, error) {
	repo, t := j.Repo(), j.Ticket
	if client == nil {
		return j.mergeLocally(ctx, proposal, "")
	}
	pull, err := client.Merge(ctx, proposal.Number, proposal.Commit, t.Watch.Queued == proposal.Commit)
	if err != nil {
		return Outcome{}, err
	}
	head, err := repo.Fetch(ctx, j.Project.BaseRemote, t.Base)
	if err != nil {
		return Outcome{}, err
	}
	if arrived, _ := repo.IsAncestor(ctx, pull.MergeCommit, head); !arrived {
		return Outcome{}, fault.New(codeNotArrived, "GitHub reports the merge, but %s/%s does not hold it.", j.Project.BaseRemote, t.Base).
			WithRemedy("If it was merged into another branch, finish without merging.")
	}
	outcome := Outcome{Document: artifact.Delivery{Merged: true, Commit: head}}
	// GitHub's merge names no base, so one that has moved since the last look shows only now. A queue checks it by itself.
	if onto, err := repo.Resolve(ctx, pull.MergeCommit+"^"); err == nil && t.Lineup.Turn && !t.InMergeQueue() && onto != j.record().BaseCommit() {
		outcome.Note = fmt.Sprintf("It merged onto a later %s than it was checked on.", t.Base)
	}
	return outcome, nil
}

// mergeLocally refuses a base that is not at the tip, if one is given.
func (j *Job) mergeLocally(ctx context.Context, proposal artifact.Proposal, tip string) (Outcome, error) {
	message := fmt.Sprintf("Merge %s: %s", j.Ticket.Key, j.final().Title)
	// Once begun, a merge into the user's own files is not to be cut short by a stop.
	head, err := j.Repo().MergeLocal(context.WithoutCancel(ctx), j.Ticket.Base, tip, proposal.Commit, message)
	return Outcome{Document: artifact.Delivery{Merged: true, Commit: head}}, err
}
