package step

import (
	"context"

	"ropewalk/backend/artifact"
	"ropewalk/backend/sandbox"
	"ropewalk/backend/ticket"
)

// ListCommands words the project's commands for an approval.
func ListCommands(commands ticket.Commands) []string {
	lines := []string{}
	for _, command := range commands.Setup {
		lines = append(lines, "setup: "+command)
	}
	lines = append(lines, listChecks(commands.Checks)...)
	for _, command := range commands.HookChecks {
		lines = append(lines, "before the commit: "+command)
	}
	return lines
}

func listChecks(checks []ticket.Check) []string {
	lines := []string{}
	for _, check := range checks {
		if check.Name == ticket.Shorten(check.Command, 60) {
			lines = append(lines, check.Command)
		} else {
			lines = append(lines, check.Name+": "+check.Command)
		}
	}
	return lines
}

// ProjectGates returns the stops that every ticket of the project meets until the user allows them once.
func ProjectGates(project ticket.Project, repositoryCommands string, commands ticket.Commands) []*ticket.Stop {
	var stops []*ticket.Stop
	if status := sandbox.Detect(); status.Mechanism == sandbox.None && !project.Grants.Has(ticket.GateSandbox, sandbox.None) {
		stops = append(stops, &ticket.Stop{
			Reason: ticket.ForGate, Gate: ticket.GateSandbox, Subject: sandbox.None, Title: "No sandbox works here", Items: status.Exposed,
			Text: "Agents and checks would run with all of your own rights. " + status.Remedy,
		})
	}
	if repositoryCommands != "" && !project.Grants.Has(ticket.GateTrust, repositoryCommands) {
		stops = append(stops, &ticket.Stop{
			Reason: ticket.ForGate, Gate: ticket.GateTrust, Subject: repositoryCommands, Title: "Commands not yet trusted", Items: ListCommands(commands),
			Text: "The repository's .ropewalk.yaml names commands to run. Trust them once for this project; you are asked again if they change.",
		})
	}
	return stops
}

func (j *Job) setupPlan(ctx context.Context) (Outcome, error) {
	commands, fromRepository := j.config.Commands, j.config.RepositoryCommands
	if stops := ProjectGates(j.Project, fromRepository, commands); len(stops) > 0 {
		return Outcome{Stop: stops[0]}, nil
	}
	subject, approved := artifact.Hash(commands), j.Ticket.Grants
	if j.Ticket.StopsAt(ticket.GateSetup) && !approved.Has(ticket.GateSetup, subject) && !approved.Has(ticket.GateTrust, fromRepository) {
		text := "These commands will run in the ticket's worktree."
		if len(commands.Checks) == 0 {
			text = "This project has no checks, so the result will read Unverified. Name some in the project's settings or in .ropewalk.yaml."
		}
		return gate(ticket.GateSetup, subject, "Setup plan", text, ListCommands(commands)...)
	}
	hooks, err := j.Repo().Hooks(ctx)
	return Outcome{Document: artifact.SetupPlan{Commands: commands, Hooks: hooks}}, err
}
