package engine

import (
	"time"

	"github.com/shirou/gopsutil/v4/disk"

	"ropewalk/backend/fault"
	"ropewalk/backend/flow"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

// leastRoom is the free space below which a disk counts as full. A write that fails leaves a little behind.
const leastRoom = 8 << 20

// requireRoom refuses if the disk of the data folder, or of a repository, is full. It needs the lock.
func (e *Engine) requireRoom(repository string) error {
	for _, folder := range []string{e.Data, e.fullFolder, repository} {
		// Some network file systems report no size at all.
		if space, err := disk.Usage(folder); err == nil && space.Total > 0 && space.Free < leastRoom {
			e.fullFolder = folder
			return fault.New(codeDiskFull, "The disk that holds %s is full.", folder).WithRemedy("Free some space. Nothing is lost.")
		}
	}
	e.fullFolder = ""
	return nil
}

const codeDiskFull = "disk_full"

// requireRoom also marks the job, since any of its commands may have failed for want of space.
func (j *job) requireRoom() error {
	err := j.engine.requireRoom(j.place.Project.GitDir)
	if err != nil {
		j.starved = true
		j.engine.troubled(err)
	}
	return err
}

// awaitRoom lets go of the lock while it waits. Nothing announces free space, so it has to look.
func (j *job) awaitRoom() {
	for !j.superseded && j.requireRoom() != nil {
		j.engine.mu.Unlock()
		time.Sleep(250 * time.Millisecond)
		j.engine.mu.Lock()
	}
}

// trusted waits out a full disk, and then has the step done again at no cost: its red check or its failed attempt may
// be the disk's doing. Its agent's result is kept apart, and a deploy command must not run twice.
func (j *job) trusted(outcome step.Outcome) step.Outcome {
	if j.awaitRoom(); j.unsaved != (ticket.Usage{}) {
		j.spend()
	}
	if j.starved && (j.task.Step != flow.Deploy || outcome.Document == nil) {
		return step.Outcome{Note: "The disk was full, so this step is taken up again."}
	}
	return outcome
}
