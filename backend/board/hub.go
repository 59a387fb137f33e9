package board

// Counters are the figures of the hub bar.
type Counters struct {
	NeedsYou  int `json:"needs_you"`
	Advancing int `json:"advancing"`
	InLoop    int `json:"in_loop"`
}

// Filter narrows the board to the cards behind one counter.
type Filter string

// The filters.
const (
	Everything    Filter = ""
	OnlyNeedsYou  Filter = "needs_you"
	OnlyAdvancing Filter = "advancing"
	OnlyInLoop    Filter = "in_loop"
)

// Values lists every filter.
func (Filter) Values() []Filter { return []Filter{Everything, OnlyNeedsYou, OnlyAdvancing, OnlyInLoop} }

// Keeps reports whether a card passes the filter.
func (f Filter) Keeps(chip Chip, inLoop bool) bool {
	switch f {
	case OnlyNeedsYou:
		return chip.NeedsYou()
	case OnlyAdvancing:
		return chip == Advancing
	case OnlyInLoop:
		return inLoop
	case Everything:
	}
	return true
}

// Counter is one figure of the hub bar, with the words that follow it.
type Counter struct {
	Filter Filter `json:"filter"`
	Count  int    `json:"count"`
	Label  string `json:"label"`
}

// Hub is the bar above the board.
type Hub struct {
	Playing bool   `json:"playing"`
	State   string `json:"state"`
	// Button, Hint and Disabled describe Play Loop or Pause Loop.
	Button   string    `json:"button"`
	Hint     string    `json:"hint"`
	Disabled bool      `json:"disabled"`
	Counters []Counter `json:"counters"`
}

// HubOf words the hub bar.
func HubOf(counts Counters, playing bool) Hub {
	hub := Hub{
		Playing: playing, State: "Loop paused", Button: "Play Loop",
		Hint: "Run everything in the Loop: enrolled tickets first, then Loop drafts by priority and age.",
	}
	switch {
	case playing:
		hub.State, hub.Button = "Loop playing", "Pause Loop"
		hub.Hint = "Start nothing new. Running agents finish their turn."
	case counts.InLoop == 0:
		hub.State, hub.Disabled = "Loop idle", true
		hub.Hint = "Nothing is in the Loop yet. Set a draft's or a ticket's lane to Loop to enrol it."
	}
	needs := "needs you"
	if counts.NeedsYou != 1 {
		needs = "need you"
	}
	hub.Counters = []Counter{
		{OnlyNeedsYou, counts.NeedsYou, needs}, {OnlyAdvancing, counts.Advancing, "advancing"}, {OnlyInLoop, counts.InLoop, "in the Loop"},
	}
	return hub
}
