package step

import (
	"strings"
	"testing"
)

func TestOnlyAListOfDependenciesCallsForAnotherSetup(t *testing.T) {
	for want, files := range []string{
		"src/clock.ts block.go ui/Unlock.tsx lock.py file-lock.ts",
		"yarn.lock web/package-lock.json pnpm-lock.yaml bun.lockb packages.lock.json gradle.lockfile pylock.toml npm-shrinkwrap.json",
	} {
		for file := range strings.FieldsSeq(files) {
			if namesDependencies(file) != (want == 1) {
				t.Errorf("%s: got %v", file, want == 0)
			}
		}
	}
}

func TestACheckThatEndsAtItsFirstFailureIsRecognised(t *testing.T) {
	for _, c := range []struct {
		command, output string
		want            bool
	}{
		{"go test ./... && go vet ./...", "", true},
		{"cd web && node --test", "not ok 1 - a && b", false},
		{"npm test", "> shop@1.0.0 test\n> jest && eslint .\n", true},
		{"npm test", "> shop@1.0.0 test\n> jest\n", false},
		{"make check", "make: *** [Makefile:2: test] Error 1", true},
		{".venv/bin/pytest -x tests", "", true},
		{"pnpm -r test", "", true},
		{"pnpm -r --no-bail test", "", false},
	} {
		if mayEndEarly(c.command, c.output) != c.want {
			t.Errorf("%+v", c)
		}
	}
}
