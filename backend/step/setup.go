package step

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/config"
	"ropewalk/backend/flow"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/ticket"
	"ropewalk/backend/turn"
)

// PlanFor returns the setup plan that a ticket would get now: the project's own, unless its settings stand in for it.
func PlanFor(project ticket.Project, resolved config.Resolved) artifact.SetupPlan {
	if resolved.CommandsGiven {
		return artifact.SetupPlan{SetupDraft: artifact.SetupDraft{Commands: resolved.Commands}}
	}
	plan := project.Plan()
	draft := artifact.SetupDraft{Summary: plan.Summary, Commands: resolved.Commands.Over(plan.Commands)}
	return artifact.SetupPlan{SetupDraft: draft, Version: len(project.Plans), Bare: plan.Bare()}
}

// ProjectGates returns the stops that every ticket of the project meets until the user allows them once.
func ProjectGates(project ticket.Project, resolved config.Resolved) []*ticket.Stop {
	var stops []*ticket.Stop
	if status := sandbox.Detect(); status.Mechanism == sandbox.None && !project.Grants.Has(ticket.GateSandbox, sandbox.None) {
		stops = append(stops, &ticket.Stop{
			Reason: ticket.ForGate, Gate: ticket.GateSandbox, Subject: sandbox.None, Title: "No sandbox works here", Items: status.Exposed,
			Text: "Agents and checks would run with all of your own rights, so choose once what an agent may do unasked. " + status.Remedy,
		})
	}
	if given := resolved.RepositoryCommands; given != "" && !project.Grants.Has(ticket.GateTrust, given) {
		stops = append(stops, &ticket.Stop{
			Reason: ticket.ForGate, Gate: ticket.GateTrust, Subject: given, Title: "Commands not yet trusted", Items: resolved.Lines(),
			Text: "The repository's .ropewalk.yaml names commands to run. Trust them once for this project; you are asked again if they change.",
		})
	}
	if fresh := project.Unapproved(); !resolved.CommandsGiven && len(fresh) > 0 {
		text := "An agent drafted how to ready and check a worktree. Approve it once, and every ticket of this project uses it."
		if len(fresh) < len(project.Plan().Lines()) {
			text = "The setup plan has changed. Only these are new; you have approved the rest."
		}
		stops = append(stops, &ticket.Stop{
			Reason: ticket.ForGate, Gate: ticket.GateSetup, Subject: planSubject(len(project.Plans)), Topic: flow.SetupTopic,
			Title: "Setup plan: " + ticket.Count(len(fresh), "new item"), Text: text, Items: fresh,
		})
	}
	return stops
}

func planSubject(version int) string { return fmt.Sprint("setup-v", version) }

// requireSandbox keeps an agent from starting unconfined before the user has allowed that.
func (j *Job) requireSandbox() error {
	if stops := ProjectGates(j.Project, j.config); len(stops) > 0 && stops[0].Gate == ticket.GateSandbox {
		return &cutShort{Outcome{Stop: stops[0]}}
	}
	return nil
}

func (p Place) planTurn() string { return fmt.Sprint("setup plan ", p.Project.ID) }

// HoldPlan waits until no ticket is drafting the project's setup plan, and makes them wait until release.
func (p Place) HoldPlan(ctx context.Context) (release func(), err error) {
	return turn.Take(ctx, p.Data+" "+p.planTurn())
}

// draftSetup drafts the project's setup plan, if this ticket is the first to need one.
func (j *Job) draftSetup(ctx context.Context) (Outcome, error) {
	done, request, base := Outcome{Document: artifact.Receipt{}}, j.Ticket.Requests[flow.SetupTopic], j.record().BaseCommit()
	needed := func() bool {
		plan := j.Project.Plan()
		return !j.config.CommandsGiven && (len(j.Project.Plans) == request.Version || plan.Bare() && plan.Base != base)
	}
	if !needed() {
		return done, nil
	}
	if err := j.hold(ctx, j.planTurn()); err != nil || !needed() {
		return done, err
	}
	draft, err := j.writeSetup(ctx, request.Text)
	done.Plan = j.planVersion(draft, request.Text)
	return done, err
}

func (j *Job) writeSetup(ctx context.Context, comment string) (artifact.SetupDraft, error) {
	b := brief{Comment: comment}
	hooks, err := j.Repo().Hooks(ctx)
	if err == nil {
		b.Changed, err = j.Repo().IgnoredFiles(ctx)
	}
	if err != nil {
		return artifact.SetupDraft{}, err
	}
	b.Remarks, b.Changed = hooks, b.Changed[:min(len(b.Changed), 60)]
	if plan := j.Project.Plan(); len(j.Project.Plans) > 0 {
		b.Document = artifact.ToYAML(artifact.SetupDraft{Summary: plan.Summary, Commands: plan.Commands})
	}
	return converse(ctx, j, talk[artifact.SetupDraft]{
		title: "Draft the setup plan", seat: j.Ticket.Settings.Implementer, prompt: "setup", brief: b, check: artifact.SetupDraft.Check,
	})
}

func (j *Job) planVersion(draft artifact.SetupDraft, comment string) *ticket.PlanVersion {
	return &ticket.PlanVersion{
		Summary: draft.Summary, Commands: draft.Commands, By: ticket.Agent, Comment: comment, Base: j.record().BaseCommit(), At: time.Now(),
	}
}

// setupPlan fixes the ticket's commands, once the user has approved all of them.
func (j *Job) setupPlan(ctx context.Context) (_ Outcome, err error) {
	if stops := ProjectGates(j.Project, j.config); len(stops) > 0 {
		return Outcome{Stop: stops[0]}, nil
	}
	plan := PlanFor(j.Project, j.config)
	subject, topic := artifact.Hash(plan.Commands), ""
	if plan.Version > 0 {
		subject, topic = planSubject(plan.Version), flow.SetupTopic
	}
	approved := j.Ticket.Grants
	if j.Ticket.StopsAt(ticket.GateSetup) && !approved.Has(ticket.GateSetup, subject) && !approved.Has(ticket.GateTrust, j.config.RepositoryCommands) {
		text := "These commands will run in the ticket's worktree."
		if len(plan.Checks) == 0 {
			text = "This project has no checks yet. Without any, a result reads Unverified."
		}
		outcome, _ := gate(ticket.GateSetup, subject, "Setup plan", text, plan.Lines()...)
		outcome.Stop.Topic = topic
		return outcome, nil
	}
	plan.Hooks, err = j.Repo().Hooks(ctx)
	return Outcome{Document: plan, Founds: plan.Bare && j.Ticket.Kind.Builds() && !j.record().Building()}, err
}

func listChecks(checks []ticket.Check) []string {
	lines := []string{}
	for _, check := range checks {
		if line := check.Name + ": " + check.Command; check == named(check.Command) {
			lines = append(lines, check.Command)
		} else if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// knownChecks are the project's checks, as far as they are known yet.
func (j *Job) knownChecks() []ticket.Check {
	return cmp.Or(artifact.Get[artifact.SetupPlan](j.Artifacts, flow.SetupPlan), new(PlanFor(j.Project, j.config))).Checks
}
