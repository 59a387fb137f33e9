package git

import "testing"

func TestMergeLocal(t *testing.T) {
	for name, test := range map[string]struct{ before, code, mention, check, want string }{
		"fast-forward":    {":", "", "", "git status --porcelain; cat a.txt; git rev-list --count HEAD", "ticket\n2"},
		"base has moved":  {"touch c; save", "", "", "cat a.txt c; git log -1 --format=%s", "ticket\nMerge it"},
		"not checked out": {"git switch -qc other", "", "", "cat a.txt; git show develop:a.txt", "one\nticket"},
		"checked out elsewhere": {
			"git switch -qc other; git worktree add -q ~/second develop", "", "",
			"cat a.txt ~/second/a.txt", "one\nticket",
		},
		"other work": {
			"touch staged loose; git add staged; git config pull.ff false; git config merge.ff false", "", "",
			"git status --porcelain", "A  staged\n?? loose",
		},
		"hooks":     {"git config core.hooksPath hooks", "", "", "test -x hooks/post-merge; git status --porcelain", ""},
		"edited":    {"git config merge.autoStash true; echo mine >a.txt", CodeUncommittedWork, "a.txt", "cat a.txt", "mine"},
		"untracked": {"echo mine >'新 c'", CodeUncommittedWork, "新 c", "cat 新*", "mine"},
		"ignored":   {"echo mine >.env", CodeUncommittedWork, ".env", "cat .env", "mine"},
		"rebasing":  {"GIT_SEQUENCE_EDITOR='echo break >' git rebase -qi HEAD", CodeUncommittedWork, "rebase", "git show develop:a.txt", "one"},
		"conflict":  {"echo mine >a.txt; save", CodeConflict, "a.txt", "git status --porcelain; cat a.txt", "mine"},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t)
			commit := f.sh(f.Root, `git switch -qc ticket; echo ticket | tee a.txt .env >'新 c'; git add -f .env; mkdir hooks
				printf '#!/bin/sh\ntouch ran' >hooks/post-merge; chmod +x hooks/*; save; git rev-parse HEAD; git switch -q develop`)
			f.sh(f.Root, test.before)
			head, err := f.MergeLocal(f.Context(), "develop", "", commit, "Merge it")
			if test.code != "" {
				f.refused(err, test.code, test.mention)
			} else {
				f.expect(f.Root, "git rev-parse develop", f.ok(head, err))
				f.same(f.ok(f.MergeLocal(f.Context(), "develop", "", commit, "Merge it")), head)
			}
			f.expect(f.Root, test.check, test.want)
		})
	}
}

func TestMergingIntoAParentTicketKeepsItsLooseFiles(t *testing.T) {
	f := setUp(t)
	parent, dir := f.worktree("parent")
	child, childDir := f.worktree("child")
	f.sh(childDir, "echo child >a.txt")
	commit := f.commit(child)
	f.sh(dir, "echo mine >a.txt; touch loose")
	_, err := f.MergeLocal(f.Context(), parent.Branch, "", commit, "Merge")
	f.refused(err, CodeUncommittedWork, "a.txt")
	f.sh(dir, "git checkout a.txt")
	f.same(f.ok(f.MergeLocal(f.Context(), parent.Branch, "", commit, "Merge")), commit)
	f.expect(dir, "cat a.txt; git status --porcelain", "child\n?? loose")
}

func TestMergingAtATipRefusesALaterOne(t *testing.T) {
	f := setUp(t)
	seen := f.sh(f.Root, "git rev-parse HEAD")
	commit := f.sh(f.Root, "git switch -qc ticket; echo ticket >a.txt; save; git rev-parse HEAD; git switch -q develop")
	later := f.sh(f.Root, "touch c; save; git rev-parse HEAD")
	_, err := f.MergeLocal(f.Context(), "develop", seen, commit, "Merge")
	f.refused(err, CodeMoved, "develop")
	f.expect(f.Root, "git rev-parse develop", later)
	f.ok(f.MergeLocal(f.Context(), "develop", later, commit, "Merge"))
}
