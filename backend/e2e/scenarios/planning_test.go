//go:build unix

package scenarios

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var updateGolden = flag.Bool("update", false, "rewrite the golden prompts")

func (s story) planning(args []string) {
	name := append(args, "agent.yaml")[0]
	script, _ := os.ReadFile(s.path(name))
	own := strings.TrimPrefix(string(script), defaultAgent)
	if !strings.Contains(own, "runs:") {
		own += "runs:\n"
	}
	s.Check(write(s.path(name), own+s.ReadFile(filepath.Join(s.Getenv("FIXTURES"), "planning", "runs.yaml"))))
}

// golden compares the prompts that a ticket's agents saved with those in a fixture folder.
func (s story) golden(args []string) {
	saved, err := filepath.Glob(s.path("data/tmp/" + args[0] + "-*/ropewalk-sim/*.txt"))
	s.Check(err)
	folder := filepath.Join(s.Getenv("FIXTURES"), args[1])
	for _, file := range saved {
		prompt := regexp.MustCompile(`[0-9a-f]{40}`).ReplaceAllString(s.ReadFile(file), "COMMIT") + "\n"
		kept := filepath.Join(folder, strings.TrimSuffix(filepath.Base(file), ".txt")+".md")
		if *updateGolden {
			s.Check(write(kept, prompt))
		} else if s.ReadFile(kept) != prompt {
			s.Fatalf("%s differs; run this test with -update, and read the change. The prompt is:\n%s", kept, prompt)
		}
	}
	if kept, _ := os.ReadDir(folder); len(kept) != len(saved) || len(saved) == 0 {
		s.Fatalf("%d prompts were sent, and %s holds %d", len(saved), folder, len(kept))
	}
}
