package step

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"ropewalk/backend/artifact"
	"ropewalk/backend/git"
	"ropewalk/backend/ticket"
)

var testPatterns = sync.OnceValue(func() (p struct{ file, source, declared, skip, config *regexp.Regexp }) {
	p.file = regexp.MustCompile(`(?i:(^|[/._-])(tests?|specs?|testdata|fixtures?|e2e|conftest|regressions?|snapshots?)([/._-]|$))|[a-z](Tests?|Spec|IT)\.\w+$`)
	p.source = regexp.MustCompile(`\.(go|rs|py|rb|[cm]?[jt]sx?|java|kt|scala|cs|c|cc|cpp|h|hpp|swift|php|exs?|dart|zig|vue|svelte)$`)
	p.declared = regexp.MustCompile(`func (Test\w+)\(|def (test_?\w*)\(|\b(?:it|test)(?:\.\w+)?[( ]\s*['"` + "`" + `](.+?)['"` + "`" + `]|(?:#\[(?:\w+::)?test\]|@Test|\[Fact\])[^(]*?(\w+)\(`)
	p.skip = regexp.MustCompile(`\.Skip(f|Now)?\(|\b(it|test|describe|t)\.(skip|todo|only|fixme)\b|\bx(it|describe|test)\(|\bskip: *(true|['"])|` +
		`mark\.(skip|xfail)|(pytest|unittest)\.skip|#\[ignore|@(Disabled|Ignore)\b|^//go:build ignore`)
	p.config = regexp.MustCompile(`^((jest|vitest|playwright|karma|eslint)\.conf.*|\.(mocharc|eslintrc|golangci).*|pytest\.ini|tox\.ini|conftest\.py|` +
		`biome\.jsonc?|tsconfig.*\.json|phpunit\.xml.*|\.rspec|\.ropewalk\.yaml)$`)
	return p
})

func looksLikeTest(file string) bool { return testPatterns().file.MatchString(file) }

func looksLikeSource(file string) bool {
	return !looksLikeTest(file) && testPatterns().source.MatchString(file)
}

// Test files are compared one by one up to this many; past that, the flag says so.
const mostCompared = 300

// flagWeakening names what would make green checks mean less: tests that are gone or skipped, and edited check scripts.
func (j *Job) flagWeakening(ctx context.Context, proof artifact.Proof, changes []git.FileChange) (flags []string) {
	read := func(object, file string) string {
		text, _ := j.Repo().ReadFile(ctx, object, file) // A file that is not there has no tests.
		return string(text)
	}
	gone, present, compared := map[string]string{}, map[string]bool{}, 0
	for _, change := range changes {
		old := change.Path
		if change.OldPath != "" {
			old = change.OldPath
		}
		if j.isCheckScript(change, func(object string) string { return read(object, change.Path) }, proof) {
			flags = append(flags, "A check script or its settings changed: "+change.Path)
		}
		if !looksLikeTest(old) && path.Ext(old) != ".rs" || change.Binary {
			continue
		}
		if compared++; compared > mostCompared {
			continue
		}
		before, after := read(proof.Base, old), read(proof.Tree, change.Path)
		for _, name := range declaredTests(after) {
			present[name] = true
		}
		for _, name := range declaredTests(before) {
			gone[name] = old
		}
		if skip := testPatterns().skip; len(skip.FindAllStringIndex(after, -1)) > len(skip.FindAllStringIndex(before, -1)) {
			flags = append(flags, "A test is newly skipped in "+change.Path)
		}
		if looksLikeTest(old) && (change.Status == git.Deleted && len(declaredTests(before)) == 0 || !looksLikeTest(change.Path)) {
			flags = append(flags, "A test file is gone: "+old)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(gone)) {
		if !present[name] {
			flags = append(flags, fmt.Sprintf("A test was deleted or renamed: %s, in %s", ticket.Shorten(name, 120), gone[name]))
		}
	}
	if compared > mostCompared {
		flags = append([]string{fmt.Sprintf("%d test files changed, of which only the first %d were compared.", compared, mostCompared)}, flags...)
	}
	return firstOf(flags)
}

func declaredTests(text string) (names []string) {
	for _, match := range testPatterns().declared.FindAllStringSubmatch(text, -1) {
		names = append(names, strings.Join(match[1:], ""))
	}
	return names
}

// isCheckScript reports whether a changed file decides what the project's checks do.
func (j *Job) isCheckScript(change git.FileChange, read func(object string) string, proof artifact.Proof) bool {
	var words []string
	for _, line := range append(listChecks(j.commands().Checks), j.commands().HookChecks...) {
		words = append(words, shellWords(line)...)
	}
	uses := func(programs ...string) bool {
		return slices.ContainsFunc(programs, func(program string) bool { return slices.Contains(words, program) })
	}
	switch name := path.Base(change.Path); {
	case testPatterns().config.MatchString(name):
		return true
	case change.Status == git.Added:
		return false
	case name == "package.json":
		var before, after struct{ Scripts map[string]string }
		_, _ = json.Unmarshal([]byte(read(proof.Base)), &before), json.Unmarshal([]byte(read(proof.Tree)), &after)
		maps.DeleteFunc(before.Scripts, func(name, script string) bool { return after.Scripts[name] == script })
		return uses("npm", "pnpm", "yarn", "bun") && len(before.Scripts) > 0
	case strings.EqualFold(name, "makefile") || strings.EqualFold(name, "justfile") || name == "Rakefile":
		return uses("make", "just", "rake")
	}
	return isScript(change.Path) && uses(change.Path, "./"+change.Path)
}
