package ticket

// A ticket's worktrees are its desks. Those numbered from 1 serve beads that run beside others.
const (
	// OwnDesk is the worktree on the ticket's branch.
	OwnDesk = 0
	// BaseDesk is where checks are tried without the ticket's change.
	BaseDesk = -1
	// CleanDesk is where they are tried with it, apart from the ignored files that an agent has left.
	CleanDesk = -2
)

// Desk is what the app knows of one worktree.
type Desk struct {
	// At is the commit that its files start from, and SetUpAt the one that setup last ran on.
	At      string `json:"at,omitempty"`
	SetUpAt string `json:"set_up_at,omitempty"`
	// Patched names the submodules whose tracked files setup itself changes.
	Patched []string `json:"patched,omitempty"`
	// Droppings are the changes that the project's own commands made in it.
	Droppings []Dropping `json:"droppings,omitempty"`
	// Watching is the dropping of the commands that are running, or were cut short.
	Watching *Dropping `json:"watching,omitempty"`
}

// Dropping is a change between two trees that no agent made.
type Dropping struct {
	Before string `json:"before"`
	After  string `json:"after"`
	// AddedOnly keeps the edits to existing files, since a check may be a formatter.
	AddedOnly bool `json:"added_only,omitempty"`
}

// AddDropping joins one to the last if nothing came between them, so that a run of checks leaves one.
func (d *Desk) AddDropping(next Dropping) {
	if last := len(d.Droppings) - 1; last >= 0 && d.Droppings[last].After == next.Before && d.Droppings[last].AddedOnly == next.AddedOnly {
		d.Droppings[last].After = next.After
		return
	}
	d.Droppings = append(d.Droppings, next)
}

// Berth is the desk that a bead holds from its first attempt until it lands.
type Berth struct {
	Desk int `json:"desk"`
	// Base is the commit that the attempt builds on.
	Base string `json:"base,omitempty"`
}

// Desk returns a desk for changing.
func (t *Ticket) Desk(number int) *Desk {
	if t.Desks == nil {
		t.Desks = map[int]*Desk{}
	}
	if t.Desks[number] == nil {
		t.Desks[number] = &Desk{}
	}
	return t.Desks[number]
}

// HasSideDesks reports whether the ticket has worktrees beside its own.
func (t *Ticket) HasSideDesks() bool {
	_, own := t.Desks[OwnDesk]
	return len(t.Desks) > 1 || len(t.Desks) == 1 && !own
}

// On returns the berth with another base. It keeps nil.
func (b *Berth) On(base string) *Berth {
	if b == nil {
		return nil
	}
	return &Berth{b.Desk, base}
}
