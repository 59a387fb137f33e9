package engine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
	"ropewalk/backend/transfer"
)

// Propose files a draft for the user's own agent. It is always Manual, so only the user starts it.
func (e *Engine) Propose(projectID int64, draft ticket.Draft) (key string, err error) {
	draft.Lane, draft.Overrides = ticket.Manual, nil
	err = e.locked(func(tx *transaction) error {
		key, err = tx.file(projectID, draft, ticket.Agent, func(*change) error { return nil })
		return err
	})
	return key, err
}

// Restore adds an export's tickets to a project, all or none, and pauses its Loop. A project without an id is new.
func (e *Engine) Restore(project ticket.Project, entries []transfer.Entry, edit func(*ticket.Project)) error {
	return e.locked(func(tx *transaction) (err error) {
		if project.ID == 0 {
			project.CreatedAt = tx.now
		} else if project, err = tx.Project(project.ID); err != nil {
			return err
		}
		edit(&project)
		if err := tx.SaveProject(&project); err != nil {
			return err
		}
		for i := range entries {
			entry := &entries[i]
			if _, err := tx.Ticket(entry.Key); err == nil {
				return fault.New(fault.Refused, "The project already has a ticket %s, so nothing was imported.", entry.Key).
					WithRemedy("Restore an export into a project without tickets.")
			}
			entry.ProjectID, entry.Tag = project.ID, newTag(entry.Key)
			if err := tx.AddEntry(entry); err != nil {
				return err
			}
		}
		for i := range entries {
			if err := tx.link(&entries[i].Ticket); err != nil {
				return err
			}
		}
		tx.news = append(tx.news, item{everything: true})
		tx.afterwards(func() { delete(e.playing, project.ID) })
		return nil
	})
}

// link works out what a restored ticket waits for. A ticket that did not come along counts as deleted, so the user is asked.
func (tx *transaction) link(t *ticket.Ticket) error {
	related := t.Related()
	if len(related) == 0 {
		return nil
	}
	for _, key := range related {
		other, err := tx.Ticket(key)
		switch missing := fault.Is(err, fault.NotFound); {
		case err != nil && !missing:
			return err
		case missing || other.ProjectID != t.ProjectID:
			t.Unrelate(key)
			t.Waits = append(t.Waits, ticket.Wait{Key: key, Abandoned: true})
		case !other.Delivered():
			t.Waits = append(t.Waits, ticket.Wait{Key: key, Abandoned: other.IsFinal()})
		}
	}
	if t.IsFinal() {
		t.Waits = nil
	}
	if err := tx.SaveRelations(t); err != nil {
		return err
	}
	return tx.SaveTicket(t)
}

// startImported begins an imported ticket anew once the user lets it move. It keeps the planning documents, and asks
// about them again. Approvals, commands and commits from elsewhere stay in its history, where no step reads them.
func (c *change) startImported() error {
	if !c.Imported || c.IsFinal() || c.Ending == ticket.EndCancel || c.Hold == ticket.Stopped {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(c.Artifacts)) {
		topic, step, _ := strings.Cut(name, ".")
		planned := slices.Contains([]string{flow.Qualify, string(artifact.OfInterview), string(artifact.OfSpec), string(artifact.OfBlueprint)}, topic)
		if planned && step != flow.Approve {
			continue
		}
		delete(c.Artifacts, name)
		if err := c.tx.RenameArtifact(c.ID, name, fmt.Sprintf("imported-%d/%s", c.tx.now.UnixMilli(), name)); err != nil {
			return err
		}
	}
	c.event(ticket.Noted, ticket.App, "Imported, so it is built again from its plan")
	c.Imported, c.Branch, c.Steps, c.Added, c.Wording, c.Summary = false, "", nil, nil, ticket.Wording{}, ticket.Summary{}
	if err := c.Repeat(); err != nil {
		return err
	}
	c.OpenGate(ticket.GateSpec)
	c.OpenGate(ticket.GateBlueprint)
	return cmp.Or(c.start(c.Hold), c.place())
}
