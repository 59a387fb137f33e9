package engine

import (
	"cmp"

	"ropewalk/backend/board"
	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

// AddProject saves a new project, whose key must be free.
func (e *Engine) AddProject(project *ticket.Project) error {
	return e.locked(func(tx *transaction) error {
		projects, err := tx.Projects()
		if err := cmp.Or(err, KeyTaken(project.Key, projects)); err != nil {
			return err
		}
		project.CreatedAt = tx.now
		tx.news = append(tx.news, item{everything: true})
		return tx.SaveProject(project)
	})
}

// KeyTaken refuses a key that one of the projects has, open or closed.
func KeyTaken(key string, projects []ticket.Project) error {
	for _, other := range projects {
		if other.Key == key {
			return fault.New(fault.Invalid, "The key %s belongs to the project %s.", key, other.Name).WithRemedy("Choose another.")
		}
	}
	return nil
}

// EditProject changes a project.
func (e *Engine) EditProject(id int64, edit func(*ticket.Project) error) error {
	return e.locked(func(tx *transaction) error { return tx.editProject(id, edit) })
}

func (tx *transaction) editProject(id int64, edit func(*ticket.Project) error) error {
	project, err := tx.Project(id)
	if err == nil {
		err = edit(&project)
	}
	if err != nil {
		return err
	}
	tx.news = append(tx.news, item{everything: true})
	return tx.SaveProject(&project)
}

// AllowUnsandboxed answers the sandbox's gate for a project, or changes the answer for its later runs.
func (e *Engine) AllowUnsandboxed(projectID int64, subject string, profile ticket.Permissions) error {
	return e.locked(func(tx *transaction) error { return tx.allow(projectID, "", ticket.GateSandbox, subject, profile) })
}

// allow grants a subject for the whole project. The profile is how agents run, if the gate is that of the sandbox.
func (tx *transaction) allow(projectID int64, except string, gate ticket.Gate, subject string, profile ticket.Permissions) error {
	err := tx.editProject(projectID, func(project *ticket.Project) error {
		if gate == ticket.GateSandbox {
			project.Unsandboxed = profile
		}
		// Only the latest counts, so commands that change back are asked about again too.
		delete(project.Grants, gate)
		project.Grants.Add(gate, subject)
		return nil
	})
	if err != nil {
		return err
	}
	return tx.liftAlike(projectID, except, board.Gate, func(stop *ticket.Stop) bool { return stop.At(gate) })
}
