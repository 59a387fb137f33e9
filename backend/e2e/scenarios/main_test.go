//go:build unix

package scenarios

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"ropewalk/backend/e2e/agents"
)

// pathVariable carries the stories' PATH into the isolated copy of this test, which builds and installs nothing.
const pathVariable = "ROPEWALK_SCENARIO_PATH"

var racing = flag.Bool("races", false, "build rope with the race detector, and fail a story in which that reports")

func TestMain(m *testing.M) {
	flag.Parse()
	if err := prepare(); err != nil {
		log.Fatal(err)
	}
	os.Exit(m.Run())
}

func prepare() error {
	if os.Getenv(pathVariable) != "" {
		// A real agent's story compiles Go's own packages from an empty cache.
		*patience *= 5
		return agents.Isolate()
	}
	if err := build(binDir()+"/", "1.0.0-scenario", "rope", "ropewalk-sim"); err != nil {
		return err
	}
	if err := build(filepath.Join(binDir(), "rope-other"), "2.0.0-scenario", "rope"); err != nil {
		return err
	}
	path := searchPath()
	if *racing {
		*patience *= 5
	}
	if named("installed") {
		// It builds the whole app from empty caches.
		*patience *= 30
	}
	if named("toolchains") {
		pnpm, err := agents.InstallPnpm()
		if err != nil {
			return err
		}
		// Its Go module compiles Go's own packages from an empty cache.
		path, *patience = pnpm+":"+path, *patience*5
	}
	if len(realAgents()) == 0 {
		return os.Setenv(pathVariable, path)
	}
	for _, name := range realAgents() {
		if err := agents.Install(name); err != nil {
			return err
		}
	}
	return agents.Isolate(pathVariable+"="+path, "ROPEWALK_REAL_AGENTS="+os.Getenv("ROPEWALK_REAL_AGENTS"))
}

// binDir outlives the run, so that Go links only what has changed.
func binDir() string {
	dir, _ := filepath.Abs("../../../build/tools/scenarios")
	if *racing {
		return dir + "-race"
	}
	return dir
}

func build(output, version string, commands ...string) error {
	args := []string{"build", "-buildvcs=false", "-ldflags=-s -w -X ropewalk/backend/control.Version=" + version, "-o", output}
	cgo := "CGO_ENABLED=0"
	if *racing {
		args, cgo = append(args, "-race"), "CGO_ENABLED=1"
	}
	for _, name := range commands {
		args = append(args, "ropewalk/backend/cmd/"+name)
	}
	command := exec.CommandContext(context.Background(), "go", args...)
	command.Env = append(os.Environ(), cgo)
	if printed, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("building %v: %w\n%s", commands, err, printed)
	}
	return nil
}

func searchPath() string {
	folders := []string{binDir()}
	for _, tool := range []string{"go", "node", "git"} {
		if path, err := exec.LookPath(tool); err == nil {
			folders = append(folders, filepath.Dir(path))
		}
	}
	return strings.Join(append(folders, "/usr/bin", "/bin"), ":")
}

func realAgents() []string {
	return slices.DeleteFunc(agents.Names(), func(name string) bool {
		return os.Getenv("ROPEWALK_REAL_AGENTS") != "1" && !named("real-"+name)
	})
}

// named reports whether -run asks for a story that runs only on demand.
func named(story string) bool { return strings.Contains(flag.Lookup("test.run").Value.String(), story) }

// condition holds [named] when -run picks stories by name, so that their slow parts run only on demand.
func condition(name string) (bool, error) {
	if name != "named" {
		return false, fmt.Errorf("there is no condition %q", name)
	}
	return strings.Contains(flag.Lookup("test.run").Value.String(), "/"), nil
}

// dependOnSources is for Go's test cache, which sees only the files that a test opens, and not what the binaries were built from.
func dependOnSources(t *testing.T) {
	if err := filepath.WalkDir("../..", func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
		t.Fatal(err)
	}
}

func TestScenario(t *testing.T) {
	dependOnSources(t)
	t.Parallel()
	files, err := filepath.Glob("testdata/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files = slices.DeleteFunc(files, func(file string) bool {
		name, isReal := strings.CutPrefix(strings.TrimSuffix(filepath.Base(file), ".txtar"), "real-")
		name, _, _ = strings.Cut(name, "-")
		return isReal && !slices.Contains(realAgents(), name) || (name == "toolchains" || name == "installed") && !named(name)
	})
	testscript.Run(t, testscript.Params{Files: files, Setup: setUp, Cmds: commands(), Condition: condition, RequireUniqueNames: true})
}
