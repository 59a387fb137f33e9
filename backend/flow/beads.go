package flow

import (
	"path"
	"slices"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/ticket"
)

// beads repeats a task for each bead. A planned one follows those that it names, and a fix follows all before it.
// The user's own edits follow none, since they are in the ticket's worktree already.
func beads(l *layout, task Task) (tasks []Task) {
	if !l.done(l.lastOf(blueprint)) {
		return []Task{task}
	}
	var earlier []string
	unrevised := task.Inputs
	for _, bead := range l.beads() {
		task.Name, task.Bead, task.Agent, task.fact, task.follows = l.BeadStep(bead.ID), bead, bead.NeedsAgent(), true, nil
		if task.Inputs = unrevised; bead.Revision > 0 {
			task.Inputs = artifact.Hash(bead.Revision)
		}
		if bead.Cause == ticket.Planned {
			for _, id := range bead.After {
				task.follows = append(task.follows, l.BeadStep(id))
			}
		} else if bead.Cause != ticket.HandedBack {
			task.follows = slices.Clone(earlier)
		}
		tasks, earlier = append(tasks, task), append(earlier, task.Name)
	}
	return tasks
}

// berthed returns the ready beads that may be at work together, each with its desk: those that have begun, and further
// ones up to the limit, as long as no two name the same file. A bead that is alone works in the ticket's own worktree.
func berthed(r Record, plan []Task) (working []Task) {
	var waiting []Task
	taken := map[int]bool{}
	for _, task := range plan {
		switch state := r.Steps[task.Name]; {
		case task.Step != Implement || !task.Ready:
		case task.Bead.Cause == ticket.HandedBack:
			return []Task{task}
		case state != nil && state.Berth != nil:
			task.Desk, taken[state.Berth.Desk] = state.Berth.Desk, true
			working = append(working, task)
		default:
			waiting = append(waiting, task)
		}
	}
	begun := len(working)
	for _, task := range waiting {
		clashes := slices.ContainsFunc(working, func(other Task) bool { return Overlap(task.Bead, other.Bead) })
		if clashes || taken[ticket.OwnDesk] || len(working) >= max(1, r.Settings.ParallelBeads) {
			continue
		}
		task.Desk = 1
		for taken[task.Desk] {
			task.Desk++
		}
		taken[task.Desk], working = true, append(working, task)
	}
	if begun == 0 && len(working) == 1 {
		working[0].Desk = ticket.OwnDesk
	}
	return working
}

// Overlap reports whether two beads may touch the same file. One that names none may touch any.
func Overlap(a, b ticket.Bead) bool {
	// Letter case is ignored, as some file systems do, and a pattern stands for its folder.
	folder := func(file string) string {
		if wild := strings.IndexByte(file, '*'); wild >= 0 {
			file = path.Dir(file[:wild+1])
		}
		return strings.TrimSuffix(path.Join("/", strings.ToLower(strings.ReplaceAll(file, `\`, "/"))), "/") + "/"
	}
	return len(a.Files) == 0 || len(b.Files) == 0 || slices.ContainsFunc(a.Files, func(one string) bool {
		return slices.ContainsFunc(b.Files, func(other string) bool {
			return strings.HasPrefix(folder(one), folder(other)) || strings.HasPrefix(folder(other), folder(one))
		})
	})
}
