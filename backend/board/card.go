package board

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// Tone is the colour that a state is drawn in.
type Tone string

// The tones.
const (
	Plain     Tone = "plain"
	Attention Tone = "attention"
	Moving    Tone = "moving"
	Danger    Tone = "danger"
)

// Values lists every tone.
func (Tone) Values() []Tone { return []Tone{Plain, Attention, Moving, Danger} }

// Card is a ticket as the board and the command line show it.
type Card struct {
	Key      string       `json:"key"`
	Project  string       `json:"project"`
	Title    string       `json:"title"`
	Kind     ticket.Kind  `json:"kind"`
	Depth    ticket.Depth `json:"depth"`
	Lane     ticket.Lane  `json:"lane"`
	Priority int          `json:"priority"`
	Labels   []string     `json:"labels"`
	// Issue is the issue that it was started from.
	Issue *ticket.IssueRef `json:"issue"`
	// LaneLock says why the lane cannot change now; it is empty when it can.
	LaneLock string `json:"lane_lock"`

	Column     ticket.Column `json:"column"`
	Phase      ticket.Phase  `json:"phase"`
	PhaseTitle string        `json:"phase_title"`
	Chip       Chip          `json:"chip"`
	// ChipLabel is the badge's word: "Draft" for a draft that needs nothing, and empty in Done.
	ChipLabel string `json:"chip_label"`
	Tone      Tone   `json:"tone"`
	NeedsYou  bool   `json:"needs_you"`
	Running   bool   `json:"running"`
	// Caption says what it is doing, holds or waits for. Until is when a wait lifts.
	Caption string    `json:"caption"`
	Until   time.Time `json:"until,omitzero"`
	// Relation says whose branch it builds on, or what it is part of.
	Relation string `json:"relation"`
	// Remark is a second line, such as the blockers of a draft.
	Remark    string       `json:"remark"`
	Beads     int          `json:"beads"`
	BeadsDone int          `json:"beads_done"`
	ETA       string       `json:"eta"`
	Usage     ticket.Usage `json:"usage"`
	// Verdict is "2 checks passed" or "Unverified", from Review on.
	Verdict  string `json:"verdict"`
	Verified bool   `json:"verified"`
	// Proof counts the readings of its criteria, as in "2 proven, 1 passing only".
	Proof string `json:"proof"`

	Branch         string `json:"branch"`
	Base           string `json:"base"`
	Worktree       string `json:"worktree"`
	PullRequest    int    `json:"pull_request"`
	PullRequestURL string `json:"pull_request_url"`
	// Conflicts are those that its branch would have with other live branches, or with the base.
	Conflicts []ticket.Clash `json:"conflicts"`
	// NotLanded says why Land all has left it out.
	NotLanded string `json:"not_landed"`
	// Pull is set while the ticket rests on its pull request.
	Pull *Pull `json:"pull"`

	Actions  []Action  `json:"actions"`
	Controls []Control `json:"controls"`
	// OpenLabel names the card's button that opens the workspace on what needs the user; it is empty otherwise.
	OpenLabel string       `json:"open_label"`
	Error     *fault.Error `json:"error"`
	Archived  bool         `json:"archived"`
	UpdatedAt time.Time    `json:"updated_at"`
}

// Scene is what a card depends on beside its ticket.
type Scene struct {
	Project string
	Base    string
	Playing bool
	// Hosted says that an engine is running, so that a queued ticket will start.
	Hosted bool
	// SlotFree says that a queued ticket is only between two steps.
	SlotFree bool
	// DraftsWait says why a playing Loop has not started its drafts.
	DraftsWait string
	// Quick and Slow bound how long this project's tickets usually keep busy; they are zero without a history.
	Quick, Slow time.Duration
}

var openLabels = map[Chip]string{Gate: "Review", Question: "Answer", ToolApproval: "Review", Failed: "See why", CostCeiling: "Review", ReadyToConfirm: "Review"}

// CardOf draws a ticket.
func CardOf(t *ticket.Ticket, scene Scene) Card {
	chip, stop := ChipOf(t, scene.Playing), StopOf(t)
	card := Card{
		Key: t.Key, Project: scene.Project, Title: t.Title, Kind: cmp.Or(t.Summary.Kind, t.Kind), Depth: cmp.Or(t.Summary.Depth, t.Depth), Lane: t.Lane,
		Priority: t.Priority, Labels: append([]string{}, t.Labels...), LaneLock: LaneLock(t, scene.Playing), Issue: t.Issue,
		Column: t.Phase.Column(), Phase: t.Phase, PhaseTitle: t.Phase.Title(),
		Chip: chip, ChipLabel: ticket.Capital(string(chip)), Tone: toneOf(chip), NeedsYou: chip.NeedsYou(),
		Running: len(t.Running) > 0, Caption: caption(t, chip, scene), OpenLabel: openLabels[chip],
		Beads: t.Summary.Beads, BeadsDone: t.Summary.BeadsDone, Usage: t.Usage,
		Branch: t.Branch, Base: cmp.Or(t.Base, scene.Base), Worktree: t.Worktree,
		PullRequest: t.Summary.PullRequest, PullRequestURL: t.Summary.URL, Pull: pullOf(t),
		Conflicts: append([]ticket.Clash{}, t.Sweep.Clashes...), NotLanded: t.Lineup.Refusal,
		Actions: []Action{}, Controls: Controls(t, scene.Playing), Archived: t.Archived, UpdatedAt: t.UpdatedAt,
	}
	for _, control := range card.Controls {
		if control.Disabled == "" && !slices.Contains(card.Actions, control.Action) {
			card.Actions = append(card.Actions, control.Action)
		}
	}
	if stop != nil {
		card.Until = stop.Until
		if stop.Reason == ticket.ForFailure {
			card.Error = stop.Error
		}
	}
	if card.Pull != nil && card.Pull.Stale != "" {
		card.Remark = "Stale: " + card.Pull.Stale
	}
	if t.Lineup.Turn && !t.Summary.Merged {
		card.Remark = "Landing on " + t.Base
	}
	if card.NeedsYou && len(t.Waits) > 0 && !stop.At(ticket.GateBlocker) {
		card.Remark = cmp.Or(card.Remark, waitsFor(t))
	}
	if t.IsDraft() && !card.NeedsYou {
		card.ChipLabel, card.Remark = "Draft", waitsFor(t)
		if scene.Playing && QueueOf(t) == ForPromotion {
			card.Remark = scene.DraftsWait
		}
	}
	card.Relation = relation(t)
	if t.Ending != ticket.EndCancel && !t.Kind.Operational() && (card.Column == ticket.Review || card.Column == ticket.Done) {
		card.Verdict, card.Verified, card.Proof = artifact.ChecksLine(t.Summary.Checks, t.Summary.Accepted), t.Summary.Checks > 0, t.Summary.Proof
		if card.Proof != "" && t.Hold == ticket.TakenOver {
			card.Proof += ", before you took over"
		}
	}
	if chip.Moving() && (len(t.Running) > 0 || t.Ready.Slot) && scene.Slow > t.Busy {
		card.ETA = eta(scene.Quick-t.Busy, scene.Slow-t.Busy)
	}
	return card
}

func toneOf(chip Chip) Tone {
	switch {
	case chip == Failed:
		return Danger
	case chip.NeedsYou():
		return Attention
	case chip.Moving():
		return Moving
	}
	return Plain
}

func eta(quick, slow time.Duration) string {
	low, high := max(1, int(quick.Minutes())), int(slow.Minutes())+1
	switch {
	case slow < time.Minute:
		return "under 1 min"
	case low >= high:
		return fmt.Sprintf("%d min", high)
	}
	return fmt.Sprintf("%d–%d min", low, high)
}

func relation(t *ticket.Ticket) string {
	switch {
	case t.Deployed != "":
		return "Deployed by " + t.Deployed
	case t.Footing.Key != "" && t.Footing.Key != t.Parent && t.Footing.Commit != "" && !t.IsFinal():
		return "Stacked on " + t.Footing.Key
	case t.Parent != "":
		return "Child of " + t.Parent
	case t.Kind == ticket.Carrier:
		return "Carries " + t.CarrierBranch
	}
	return ""
}

func waitsFor(t *ticket.Ticket) string {
	switch open := len(t.Family.Open); {
	case t.AwaitsTurn():
		return "Lands after " + t.Lineup.After
	case len(t.Waits) > 0:
	case t.AwaitsChildren() && open == 0:
		return "Waits for a child: name it as a ticket's parent"
	case t.AwaitsChildren():
		return "Waits for " + strings.Join(ticket.FirstOf(t.Family.Open, 3), ", ")
	default:
		return ""
	}
	keys := make([]string, len(t.Waits))
	for i, wait := range t.Waits {
		keys[i] = wait.Key
	}
	return "Waits for " + strings.Join(keys, ", ")
}

// LaneLock says why the lane cannot change now, if so.
func LaneLock(t *ticket.Ticket, playing bool) string {
	switch {
	case t.IsFinal():
		return "A finished ticket is read-only."
	case t.Hold == ticket.TakenOver:
		return "You have taken this ticket over. Hand it back to change the lane."
	case ChipOf(t, playing).Moving() || len(t.Running) > 0:
		return "The lane is locked while this ticket runs. Stop it to change the lane."
	}
	return ""
}
