package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"ropewalk/backend/e2e/window"
	"ropewalk/backend/step"
	"ropewalk/backend/ticket"
)

func worktree(b *bench) {
	const files, rounds = 20_000, 5
	d := window.NewDesk(b)
	for number := range files {
		d.Write(fmt.Sprintf("big/part%d/sub%d/file%d.txt", number%50, number%11, number), strings.Repeat(fmt.Sprintln("line of file", number), 20+number%200))
	}
	d.Run("git", "config", "--global", "gc.auto", "0")
	root := d.Repository("big", "true")
	d.Run("git", "-C", root, "gc", "--quiet")
	// The git package runs in this process, and must not read the user's own settings.
	for name, value := range map[string]string{"HOME": d.Path("home"), "XDG_CONFIG_HOME": d.Path("home/.config"), "GIT_CONFIG_NOSYSTEM": "1"} {
		if before, was := os.LookupEnv(name); was {
			defer os.Setenv(name, before)
		} else {
			defer os.Unsetenv(name)
		}
		d.Check(os.Setenv(name, value))
	}
	place := step.Place{Data: d.Data, Project: ticket.Project{Path: root, GitDir: root + "/.git"}, Ticket: &ticket.Ticket{Tag: "BIG-1"}}
	times := map[string][]float64{}
	timed := func(name string, work func()) { times[name] = append(times[name], medianTime(1, work)) }
	for round := range rounds {
		place.Desk = round + 1
		ours, theirs := place.Worktree(), d.Path(fmt.Sprint("plain", round))
		timed("floor", func() { d.Run("git", "-C", root, "worktree", "add", "--quiet", "--detach", theirs, "main") })
		timed("new", func() { d.Check(ours.Ensure(context.Background(), "main")) })

		// Its first bead takes a while, and ends with a capture. Meanwhile another lands ten files.
		time.Sleep(time.Second)
		_, err := ours.Capture(context.Background())
		d.Check(err)
		d.Check(ours.Advance(context.Background(), "main"))
		d.Run("sh", "-ec", `cd "$0"; for n in 0 1 2 3 4 5 6 7 8 9; do echo more >> part$n/sub$n/file$n.txt; done; git commit -qam Land`, root)
		timed("reused", func() { d.Check(ours.Follow(context.Background(), "main", "Moving on")) })
		d.Run("cmp", root+"/part9/sub9/file9.txt", place.Folder()+"/part9/sub9/file9.txt")
	}
	floor := percentile(times["floor"], 50)
	for _, c := range []struct {
		name   string
		target float64
	}{{"new", 1.2}, {"reused", 0.3}} {
		took := percentile(times[c.name], 50)
		b.report(result{
			Case: c.name, Value: took / floor, Unit: "x git worktree add", Target: c.target, Parts: figures{"ms": took, "floor ms": floor},
			Method: fmt.Sprintf("a bead's worktree of %d files, until its files are those of the branch; medians of %d, taking turns with git", files, rounds),
		})
	}
}
