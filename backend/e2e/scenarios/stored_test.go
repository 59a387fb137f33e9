//go:build unix

package scenarios

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"ropewalk/backend/ticket"
)

var storeAs = flag.String("store", "", "write this version's data folder as testdata/stored/NAME.tar.xz")

// TestStoredData opens the data folder of every released version. A kept archive is never changed or removed.
func TestStoredData(t *testing.T) {
	script, pattern := "open", "*"
	if *storeAs != "" {
		script, pattern = "save", *storeAs
	}
	pattern, _ = filepath.Abs("testdata/stored/" + pattern + ".tar.xz")
	archives, _ := filepath.Glob(pattern)
	switch {
	case *storeAs != "" && len(archives) > 0:
		t.Fatalf("%s is kept already", pattern)
	case *storeAs != "":
		archives = []string{pattern}
	case len(archives) == 0:
		t.Fatal("no data folder is kept")
	}
	dependOnSources(t)
	t.Parallel()
	for _, archive := range archives {
		t.Run(strings.TrimSuffix(filepath.Base(archive), ".tar.xz"), func(t *testing.T) {
			// Both scripts get a $WORK of one length, so that one can replace the other inside any file, the database too.
			root := "/tmp/ropewalk-" + rand.Text()[:8]
			t.Cleanup(func() { _ = os.RemoveAll(root) })
			if err := os.Mkdir(root, 0o700); err != nil {
				t.Fatal(err)
			}
			testscript.Run(t, testscript.Params{
				Files: []string{"testdata/stored/" + script + ".txtar"}, WorkdirRoot: root, Cmds: commands(),
				Setup: func(env *testscript.Env) error {
					env.Setenv("ARCHIVE", archive)
					return setUp(env)
				},
			})
		})
	}
}

// memento is what a version said about its own data folder.
type memento struct {
	Work, GitHub string
	// Answers holds what rope printed, by its arguments.
	Answers map[string]any
}

// questions lists what is asked of each ticket, with the fields that hold stored data and not the wording of the day.
var questions = map[string][]string{
	"show %s": {
		"title", "kind", "depth", "lane", "priority", "labels", "column", "phase", "chip", "needs_you", "branch", "base", "worktree",
		"pull_request_url", "usage", "error", "draft", "stop", "bead_list", "criteria", "artifacts", "comments", "runs", "timeline",
	},
	"logs %s": nil, "snapshots %s": nil, "diff %s": {"patch"}, "proof %s": {"proof", "checks"}, "qa %s": {"current", "earlier"},
	"read %s interview": {"versions"}, "read %s spec": {"versions"}, "read %s diagnosis": {"versions"}, "read %s blueprint": {"versions"},
}

type storedCard struct {
	Key, Base, Caption string
	Kind               ticket.Kind
	Phase              ticket.Phase
	Actions            []string
}

func (s story) stored(args []string) {
	map[string]func(){"save": s.saveData, "unpack": s.unpackData, "compare": s.compareData, "finish": s.finishAll}[args[0]]()
}

func (s story) ask(line string, answer any) error {
	printed, err := s.output(strings.Fields("rope " + line + " --json")...)
	if err != nil {
		return err
	}
	return json.Unmarshal(printed, answer)
}

func (s story) cards() (cards []storedCard) {
	s.Check(s.ask("list --archived", &cards))
	return cards
}

func (s story) saveData() {
	kept := memento{Work: s.work, GitHub: strings.TrimPrefix(s.Getenv("GITHUB_URL"), "http://"), Answers: map[string]any{}}
	note := func(line string, fields ...string) {
		var answer any
		if s.ask(line, &answer) != nil {
			return // A ticket has only some of the documents.
		}
		if object, ok := answer.(map[string]any); ok && fields != nil {
			part := map[string]any{}
			for _, name := range fields {
				s.Check(same(line+" has "+name, slices.Contains(slices.Collect(maps.Keys(object)), name), true))
				part[name] = object[name]
			}
			answer = part
		}
		kept.Answers[line] = answer
	}
	note("export", "project", "tickets", "images")
	note("setup", "versions")
	cards := s.cards()
	for _, card := range cards {
		for question, fields := range questions {
			note(fmt.Sprintf(question, card.Key), fields...)
		}
	}
	for _, phase := range ticket.PhaseDraft.Values() {
		if !slices.ContainsFunc(cards, func(card storedCard) bool { return card.Phase == phase }) {
			s.Fatalf("no ticket is in the phase %s: %v", phase, cards)
		}
	}
	text, err := json.Marshal(kept)
	s.Check(errors.Join(err, write(s.path("memento.json"), string(text))))
	s.exec("tar", "-cJf", s.Getenv("ARCHIVE"), "--owner=0", "--group=0", "--numeric-owner", "-C", s.work, "memento.json", "data", "shop", "github")
}

func (s story) memento() (kept memento) {
	s.Check(json.Unmarshal([]byte(s.ReadFile(s.path("memento.json"))), &kept))
	return kept
}

// unpackData puts the files back as they were, but for the story's folder and the stand-in's port.
func (s story) unpackData() {
	s.exec("sh", "-ec", `cd $WORK; rm -r data shop; tar -xJf "$0" --no-same-owner`, s.Getenv("ARCHIVE"))
	kept := s.memento()
	for old, now := range map[string]string{kept.Work: s.work, kept.GitHub: s.serveGitHub()} {
		s.Check(same("the length of "+now, len(now), len(old)))
		s.Check(filepath.WalkDir(s.work, func(path string, entry fs.DirEntry, err error) error {
			if content, _ := os.ReadFile(path); err == nil && entry.Type().IsRegular() && bytes.Contains(content, []byte(old)) {
				return os.WriteFile(path, bytes.ReplaceAll(content, []byte(old), []byte(now)), 0o600)
			}
			return err
		}))
	}
}

func (s story) compareData() {
	for line, then := range s.memento().Answers {
		var now any
		s.Check(s.ask(line, &now))
		s.Check(holds("rope "+line+": ", now, then))
	}
}

// drawnAnew names the inner fields that are not stored, and that a later version may put differently.
var drawnAnew = []string{"yaml", "diff"}

// holds reports what a later answer has lost or changed. It may have more fields.
func holds(path string, now, then any) (lost error) {
	switch then := then.(type) {
	case map[string]any:
		object, _ := now.(map[string]any)
		for name, value := range then {
			if !slices.Contains(drawnAnew, name) {
				lost = errors.Join(lost, holds(path+"."+name, object[name], value))
			}
		}
	case []any:
		list, _ := now.([]any)
		if len(list) != len(then) {
			return same(path+".len", len(list), len(then))
		}
		for i, value := range then {
			lost = errors.Join(lost, holds(fmt.Sprintf("%s.%d", path, i), list[i], value))
		}
	default:
		return same(path, text(now), text(then))
	}
	return lost
}

// finishAll says yes to every stop, until all tickets have ended.
func (s story) finishAll() {
	onward := []string{"requeue", "resume", "retry", "recommended", "answer Three", "skip-qa", "approve", "finish", "start"}
	const mostRounds = 12
	for round := 0; ; round++ {
		left := slices.DeleteFunc(s.cards(), func(card storedCard) bool { return card.Phase.Column() == ticket.Done })
		if len(left) == 0 {
			return
		} else if round == mostRounds {
			s.Fatalf("these have not ended: %v", left)
		}
		for _, card := range left {
			presses := onward
			if card.Base != "trunk" || card.Kind == ticket.Carrier { // A carrier waits for a child that has merged.
				presses = append([]string{"merge"}, onward...)
			}
			for _, press := range presses {
				if words := strings.Fields(press); slices.Contains(card.Actions, strings.ReplaceAll(words[0], "-", "_")) {
					s.exec(slices.Concat([]string{"rope", words[0], card.Key}, words[1:])...)
					break
				}
			}
		}
		s.exec("rope", "run", "--until-idle")
	}
}
