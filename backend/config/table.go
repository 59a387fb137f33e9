package config

import (
	"slices"
	"time"

	"ropewalk/backend/ticket"
)

const (
	groupAgents   = "Agents"
	groupPlanning = "Planning and review"
	groupGates    = "Gates and delivery"
	groupCommands = "Commands"
	groupCeilings = "Ceilings"
	groupRetries  = "Retries"
	groupTimeouts = "Timeouts"
	groupApp      = "App"
)

// newTable lists every setting, binds each to its field of r, and sets that field to the default.
func newTable(r *Resolved) table {
	s := &r.Settings
	const patience = 20 * time.Minute
	policies := []ticket.HookPolicy{ticket.HooksValidate, ticket.HooksRun, ticket.HooksIgnore}
	reviews := []ticket.ReviewPolicy{ticket.ReviewAuto, ticket.ReviewOn, ticket.ReviewOff}
	return slices.Concat(
		group(groupAgents,
			anywhere("implementer", "Implementer", seat(&s.Implementer, "First agent found"),
				"The agent, model and effort level that does the work."),
			anywhere("reviewer", "Reviewer", seat(&s.Reviewer, "Another seat if there is one"),
				"The seat that reviews the finished work."),
			anywhere("interviewer", "Interviewer", seat(&s.Interviewer, "The implementer"),
				"The seat that interviews you."),
			anywhere("council", "Council", seats(&s.Council),
				"The seats that draft and vote beside the implementer at Council depth: 2 to 10 with the implementer."),
			userOnly("agent_budget", "Agent budget", count(&r.AgentBudget, 4, 1, 256),
				"How many agents run at once, across all projects."),
			anywhere("parallel_beads", "Parallel beads", count(&s.ParallelBeads, 4, 1, 16),
				"How many beads of one ticket are built at once, each in a worktree of its own."),
			userOnly("agents", "Agent commands", agents(&r.Agents),
				"Your own ACP agents, or another way to start a known one."),
		),
		group(groupPlanning,
			anywhere("quorum", "Quorum", count(&s.Quorum, 2, 1, ticket.MostMembers),
				"How many valid drafts, and how many ballots, a council needs."),
			anywhere("council_grace", "Council grace", duration(&s.CouncilGrace, time.Minute),
				"How long the other members may still take once the quorum is met."),
			anywhere("max_questions", "Interview questions", count(&s.MaxQuestions, 20, 0, 100),
				"The most questions that an interview starts with."),
			anywhere("follow_up_percent", "Follow-up budget", percent(&s.FollowUpPercent, 20),
				"How many follow-ups an interview may add, as a share of the most questions."),
			anywhere("interview_passes", "Interview coverage passes", count(&s.InterviewPasses, 2, 1, 20),
				"The most times that an interview is audited against the ticket."),
			anywhere("spec_passes", "Spec coverage passes", count(&s.SpecPasses, 5, 1, 20),
				"The most times that a spec is audited against the answers, before its gaps go to you."),
			anywhere("blueprint_passes", "Blueprint coverage passes", count(&s.BlueprintPasses, 5, 1, 20),
				"The most times that a blueprint is audited against the spec, before its gaps go to you."),
			anywhere("requalify_limit", "Requalify limit", count(&s.RequalifyLimit, 1, 0, 10),
				"How many times a step may send a ticket back to be qualified, when what it was handed is missing or contradictory."),
			anywhere("review", "Review bugs and chores", choice(&s.Review, reviews),
				"Whether a bug or a chore is reviewed: auto reviews at every depth but Quick. A feature always is."),
			anywhere("review_rounds", "Review rounds", count(&s.ReviewRounds, 3, 1, 100),
				"How many rounds of review and fixes a ticket gets before it asks you."),
			anywhere("follow_up_rounds", "Follow-up rounds", count(&s.FollowUpRounds, 3, 0, 100),
				"How many times red CI, review comments or a moved base are repaired before the ticket asks you."),
		),
		group(groupGates,
			anywhere("gates", "Gates", choices(&s.Gates, ticket.OptionalGates()).fromRepository(union),
				"Where Auto and Loop tickets stop for your decision. Manual tickets stop at all of them."),
			anywhere("manual_qa", "Manual QA", toggle(&s.ManualQA, false),
				"Stop after the review, with a checklist for you to try by hand."),
			anywhere("auto_merge", "Auto-merge", toggle(&s.AutoMerge, false).fromRepository(neverOn),
				"Merge a finished ticket without asking. One that ran no check always asks."),
			anywhere("git_hooks", "Git hooks", choice(&s.GitHooks, policies),
				"At the final commit: validate runs the hook checks, run runs the real hooks, ignore runs neither."),
			anywhere("sign_off", "Sign off commits", toggle(&s.SignOff, false),
				"Add a Signed-off-by line to the final commit."),
		),
		group(groupCommands,
			perProject("setup", "Setup", commands(&r.Commands.Setup),
				"Shell commands that prepare a new worktree, in order. Setting this or the checks stands in for the setup plan."),
			perProject("probes", "Probes", commands(&r.Commands.Probes),
				"Quick shell commands that fail if setup has left a tool missing."),
			perProject("inputs", "Inputs", inputs(&r.Commands.Inputs),
				"Ignored files or folders to copy from your checkout into each worktree."),
			perProject("checks", "Checks", checks(&r.Commands.Checks),
				"Named shell commands that must pass before work counts as done. Setting this or the setup stands in for the setup plan."),
			perProject("hook_checks", "Hook checks", commands(&r.Commands.HookChecks),
				"Shell commands that stand in for the git hooks under the validate policy."),
			perProject("teardown", "Teardown", commands(&r.Commands.Teardown),
				"Shell commands that stop what setup started, before a worktree is removed."),
			perProject("dev", "Run app", command(&r.Commands.Dev),
				"The shell command that runs the app for you to try, on $PORT."),
		),
		group(groupCeilings,
			anywhere("ticket_cost_ceiling", "Cost per ticket", money(&s.TicketCostCeiling, 25).fromRepository(lower),
				"A ticket halts when it has cost this much."),
			anywhere("ticket_token_ceiling", "Tokens per ticket", tokens(&s.TicketTokenLimit, 5e6).fromRepository(lower),
				"The ceiling in uncached tokens, for agents that report no cost."),
			userOnly("day_cost_ceiling", "Cost per day", money(&r.DayCostCeiling, 200),
				"All work halts when a day has cost this much."),
			userOnly("day_token_ceiling", "Tokens per day", tokens(&r.DayTokenCeiling, 40e6),
				"The daily ceiling in uncached tokens, for agents that report no cost."),
			anywhere("max_steps", "Steps per run", count(&s.MaxSteps, 0, 0, 100_000).fromRepository(lower),
				"The most tool calls that one run may make; 0 is no cap."),
			userOnly("max_awaiting", "Tickets awaiting you", count(&r.MaxAwaiting, 10, 1, 100_000),
				"The Loop starts no more drafts while this many tickets need you."),
		),
		group(groupRetries,
			anywhere("bead_attempts", "Bead attempts", count(&s.BeadAttempts, 5, 1, 100),
				"How many fresh runs a bead gets before the ticket asks you."),
			anywhere("test_fix_rounds", "Test fix rounds", count(&s.TestFixRounds, 3, 0, 100),
				"How many fix beads a red test may make before the ticket asks you."),
			anywhere("structured_output_retries", "Output retries", count(&s.OutputRetries, 1, 0, 100),
				"How many times a run is retried when it ends without a valid result."),
			anywhere("provider_retry_limit", "Provider retries", count(&s.ProviderRetries, 10, 0, 1000),
				"How many provider or network faults a step rides out."),
			anywhere("provider_grace", "Provider grace window", duration(&s.ProviderGrace, time.Minute),
				"How long a provider gets to recover from a fault."),
		),
		group(groupTimeouts,
			anywhere("response_timeout", "Response timeout", duration(&s.ResponseTimeout, patience),
				"The longest that one planning or review run may take."),
			anywhere("iteration_timeout", "Iteration timeout", duration(&s.IterationTimeout, patience),
				"The longest that one attempt at a bead may take."),
			anywhere("setup_timeout", "Setup timeout", duration(&s.SetupTimeout, patience),
				"The longest that preparing a worktree may take."),
			anywhere("check_timeout", "Check timeout", duration(&s.CheckTimeout, patience),
				"The longest that one check may take."),
			anywhere("stall_timeout", "Stall timeout", duration(&s.StallTimeout, 10*time.Minute),
				"How long an agent may be silent before its run counts as stalled."),
		),
		group(groupApp,
			userOnly("keep_awake", "Keep Awake", toggle(&r.KeepAwake, true),
				"Block idle sleep while work is live or waits for a usage limit."),
			userOnly("notifications", "Notifications", toggle(&r.Notifications, true),
				"Raise a notification when a ticket needs you."),
			userOnly("editor", "Editor", argv(&r.Editor),
				"The command that opens a worktree when you take over."),
			userOnly("terminal", "Terminal", argv(&r.Terminal),
				"The command that opens a terminal in a worktree."),
			userOnly("log_preview", "Log preview length", count(&r.LogPreview, 4000, 1, 1_000_000),
				"How many characters of a long log entry show before it folds. The log keeps them all."),
			userOnly("github_hosts", "GitHub Enterprise hosts", hosts(&r.GitHubHosts),
				"Each git host that is a GitHub, with the base URL of its API."),
		),
	)
}
