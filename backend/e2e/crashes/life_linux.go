package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"ropewalk/backend/board"
	"ropewalk/backend/sim/github"
	"ropewalk/backend/ticket"
)

// life is one ticket, from its filing to its merge, with a disk and a GitHub repository of its own.
type life struct {
	name string
	// strikes says whether to do harm at a point, and how much later.
	strikes func(point string) (bool, time.Duration)
	// fills makes the harm a full disk. Otherwise it is SIGKILL.
	fills bool

	harmed   []string
	accepted map[string]int
}

var disk = filepath.Join(os.Getenv("WORK"), "disk")

func (l *life) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(context.Background(), args[0], args[1:]...)
	command.Dir, command.Env = disk, append(os.Environ(), "ROPEWALK_HOME="+disk+"/data", "LIFE="+l.name, "SOURCE="+os.Getenv("ROPEWALK_HOME"))
	return command
}

func (l *life) shell(script string) (string, error) {
	printed, err := l.command("sh", "-ec", script).CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", script, err, printed)
	}
	return strings.TrimSpace(string(printed)), err
}

// live returns what the ticket has delivered and left behind.
func (l *life) live(budget int) (ending string, err error) {
	l.accepted = map[string]int{}
	if err := errors.Join(os.MkdirAll(disk, 0o700), unix.Mount("tmpfs", disk, "tmpfs", 0, ampleSize)); err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, unix.Unmount(disk, unix.MNT_DETACH)) }()
	if _, err := l.shell(fmt.Sprintf("BUDGET=%d; . $WORK/begin", budget)); err != nil {
		return "", err
	}
	for next := []string{"run", "--until-idle"}; next != nil; {
		harmed, err := l.launch(next...)
		switch {
		case err != nil:
		case harmed:
			next = []string{"resume", "--all"}
		case next[0] != "run":
			next = []string{"run", "--until-idle"}
		default:
			next, err = l.decide()
		}
		if err != nil {
			told, _ := l.shell("rope show SHOP-1 --history | tail -n 40; rope logs SHOP-1 | tail -n 30")
			return "", fmt.Errorf("%w\n%s", err, told)
		}
	}
	return l.ending()
}

// decide does what the owner would have had to do anyway. Any other stop is a fault.
func (l *life) decide() (command []string, err error) {
	shown, err := l.shell("rope show SHOP-1 --json")
	var card struct {
		Phase ticket.Phase
		Chip  board.Chip
		Stop  *ticket.Stop
	}
	switch err = errors.Join(err, json.Unmarshal([]byte(shown), &card)); {
	case err != nil || card.Phase == ticket.PhaseDone:
		return nil, err
	case card.Stop.At(ticket.GateConfirm) && card.Stop.Error == nil:
		return []string{"merge", "SHOP-1"}, nil
	case card.Stop.At(ticket.GateTrust) || card.Stop.At(ticket.GateSetup):
		return []string{"approve", "SHOP-1"}, nil
	}
	return nil, fmt.Errorf("the ticket reads %s in %s: %+v", card.Chip, card.Phase, card.Stop)
}

const ampleSize = "size=4g"

func resize(option string) error { return unix.Mount("", disk, "", unix.MS_REMOUNT, option) }

// fill shrinks the disk to what it holds, which is quicker than writing to it.
func fill() {
	for full := false; !full; {
		var space unix.Statfs_t
		if err := unix.Statfs(disk, &space); err != nil {
			fail(err)
		}
		full = resize(fmt.Sprint("nr_blocks=", space.Blocks-space.Bfree)) == nil
	}
}

// launch runs one command of rope, and does it harm once at most.
func (l *life) launch(args ...string) (harmed bool, err error) {
	output, err := os.Create(filepath.Join(os.Getenv("WORK"), "rope.log"))
	if err != nil {
		return false, err
	}
	defer output.Close()
	command := l.command(append([]string{os.Args[0], filtered, "rope", "--project", "SHOP"}, args...)...)
	command.Stdout, command.Stderr = output, output
	t := &trace{effects: newEffects(args[0], disk+"/data", l.accepted)}
	var late sync.WaitGroup
	harm := func() { _ = command.Process.Kill() }
	if l.fills {
		harm = fill
	}
	t.reach = func(point string) (killed bool) {
		if harmed {
			return false
		}
		var delay time.Duration
		if harmed, delay = l.strikes(point); !harmed {
			return false
		}
		l.harmed = append(l.harmed, point)
		if t.effects.close(); delay == 0 {
			harm()
			return !l.fills
		}
		late.Go(func() {
			time.Sleep(delay)
			harm()
		})
		return false
	}
	status, err := t.follow(command)
	late.Wait()
	t.effects.close()
	said, _ := os.ReadFile(output.Name())
	expected := status == 0 || harmed && !l.fills && status.Signal() == unix.SIGKILL ||
		harmed && l.fills && status.ExitStatus() == 1 && namesTheCause.Match(said)
	if err == nil && !expected {
		err = fmt.Errorf("rope %s ended with status %#x:\n%s", args[0], status, said)
	}
	return harmed, errors.Join(err, resize(ampleSize), command.Process.Release())
}

var namesTheCause = regexp.MustCompile(`is full|no space left`)

func (l *life) ending() (string, error) {
	var pulls []github.Pull
	listed, err := os.ReadFile(filepath.Join(os.Getenv("GITHUB"), "pulls.json"))
	if err := errors.Join(err, json.Unmarshal(listed, &pulls)); err != nil {
		return "", err
	}
	pulls = slices.DeleteFunc(pulls, func(pull github.Pull) bool { return pull.Repository != "acme/"+l.name })
	if len(pulls) != 1 || !pulls[0].Merged || pulls[0].Commits != 1 {
		return "", fmt.Errorf("want one merged pull request of one commit, not %+v", pulls)
	}
	for call, times := range l.accepted {
		if times > 1 {
			return "", fmt.Errorf("the finished model call %q was made %d times", call, times)
		}
	}
	return l.shell(". $WORK/end")
}
