package main

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"ropewalk/backend/store"
)

// effect is something that rope does to the world. Its name is the same in every life of the ticket.
type effect struct {
	name string
	// lasting effects end at a later system call than the one that they begin with.
	lasting bool
	// happens is called unless rope is killed first.
	happens func()
}

// effects finds them among the system calls of one launch.
type effects struct {
	command, data string
	// accepted counts, for each model call, how often its agent was told that its result is accepted.
	accepted map[string]int

	database *sql.DB
	closed   bool
	place    string
	counts   map[string]int
	// saving is the transaction that is being written, and requests are those that GitHub has yet to answer.
	saving   string
	requests map[uint64]string
	// callers are the model calls whose submit is being read, by connection.
	callers map[uint64]string
}

func newEffects(command, data string, accepted map[string]int) *effects {
	return &effects{command: command, data: data, accepted: accepted, counts: map[string]int{}, requests: map[uint64]string{}, callers: map[uint64]string{}}
}

// close lets go of the database, so that the next launch finds it as a crash leaves it.
func (e *effects) close() {
	if e.closed = true; e.database != nil {
		_ = e.database.Close()
	}
}

// named numbers an effect among its like, within the steps that are running.
func (e *effects) named(what string) string {
	if e.closed {
		return what
	} else if e.database == nil {
		e.database, _ = sql.Open("sqlite", "file:"+filepath.Join(e.data, store.FileName)+"?mode=ro") // It only notes the name.
	}
	if e.command != "resume" {
		// While rope has the file to itself, the place stays what it was.
		_ = e.database.QueryRow(`SELECT coalesce(data ->> 'running', 'past ' || (SELECT name FROM artifacts ORDER BY rowid DESC LIMIT 1), '') FROM tickets`).Scan(&e.place)
	}
	what = fmt.Sprintf("rope %s %s: %s", e.command, strings.ReplaceAll(e.place, `"`, ""), what)
	e.counts[what]++
	return fmt.Sprintf("%s #%d", what, e.counts[what])
}

var (
	// readers are the git commands that change nothing.
	readers = strings.Fields(`cat-file check-ignore config diff diff-tree for-each-ref log ls-files ls-remote ls-tree merge-base remote
		rev-list rev-parse show status var version --version`)
	change  = regexp.MustCompile(`^(POST|PUT|PATCH|DELETE) /api/\S*?(\w+) HTTP`)
	caller  = regexp.MustCompile(`"sim/caller":"(.*?)"`)
	varying = regexp.MustCompile(`SHOP-\d+-\w+|objects/.*|\d+`)
)

// ofProgram passes over agents, whose effects are their prompts and their results.
func (e *effects) ofProgram(args []string) effect {
	git := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--git-dir=") })
	if git < 0 {
		// A lone colon is the test of the sandbox.
		if slices.Contains(args, "--unshare-pid") && args[len(args)-3] == "-c" && args[len(args)-2] != ":" {
			return effect{name: e.named(fmt.Sprintf("run %.30q", varying.ReplaceAllString(args[len(args)-2], "*")))}
		}
		return effect{}
	}
	for git++; args[git] == "-c"; {
		git += 2
	}
	// These write only to a scratch folder. What rope takes from there is an effect of its own.
	scratch := strings.HasPrefix(args[git], "session-") || args[git] == "update-index" || args[git] == "read-tree" && !slices.Contains(args, "-u")
	if scratch || slices.Contains(readers, args[git]) {
		return effect{}
	}
	return effect{name: e.named("git " + args[git])}
}

func (e *effects) begunBy(in inside) effect {
	switch in.number {
	case unix.SYS_PWRITE64:
		if e.saving == "" && strings.HasSuffix(in.file(0), "-wal") {
			e.saving = e.named("save")
			return effect{name: e.saving, lasting: true}
		}
	case unix.SYS_WRITE:
		return e.ofMessage(in.args[0], in.memory(1, in.args[2]))
	case unix.SYS_OPENAT:
		if in.args[2]&unix.O_CREAT != 0 {
			return e.ofFile("create", in.path(0))
		}
	case unix.SYS_MKDIRAT:
		return e.ofFile("create", in.path(0))
	case unix.SYS_UNLINKAT:
		if in.args[2]&unix.AT_REMOVEDIR == 0 {
			return e.ofFile("remove", in.path(0))
		}
	case unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2:
		return e.ofFile("replace", in.path(2))
	}
	return effect{}
}

func (e *effects) ofMessage(connection uint64, text string) effect {
	if request := change.FindStringSubmatch(text); request != nil {
		e.requests[connection] = e.named("GitHub " + request[1] + " " + request[2])
		return effect{name: e.requests[connection], lasting: true}
	} else if strings.Contains(text, `"method":"session/prompt"`) {
		return effect{name: e.named("prompt")}
	} else if strings.HasPrefix(text, "HTTP/") && strings.Contains(text, "Accepted. End your turn") {
		return effect{name: e.named("accept"), happens: func() { e.accepted[e.callers[connection]]++ }}
	}
	return effect{}
}

// ofFile counts the files of worktrees, of the repository and of logs. No later step reads git's scratch folders.
func (e *effects) ofFile(verb, path string) effect {
	path, onDisk := strings.CutPrefix(path, filepath.Dir(e.data)+"/")
	kept := strings.HasPrefix(path, "shop/") || strings.HasPrefix(path, "data/worktrees/") || strings.HasPrefix(path, "data/logs/")
	if !onDisk || !kept || strings.Contains(path, "/session-") || verb == "create" && (strings.Contains(path, "objects/") || strings.HasSuffix(path, ".visible")) {
		return effect{}
	}
	return effect{name: e.named(verb + " " + varying.ReplaceAllString(path, "*"))}
}

// endedBy names the lasting effect that a system call has ended, if any.
func (e *effects) endedBy(in inside, result int64) (name string) {
	switch connection := in.args[0]; {
	case in.number == unix.SYS_FSYNC && strings.HasSuffix(in.file(0), "-wal"):
		name, e.saving = e.saving, ""
	case in.number == unix.SYS_READ && result > 0:
		if found := caller.FindStringSubmatch(in.memory(1, uint64(result))); found != nil {
			e.callers[connection] = found[1]
		}
		name = e.requests[connection]
		delete(e.requests, connection)
	}
	return name
}
