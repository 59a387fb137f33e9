package git

import (
	"context"
	"fmt"
	"slices"
	"strings"

	gogit "github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/gosimple/slug"

	"ropewalk/backend/fault"
)

const (
	heads       = "refs/heads/"
	remoteHeads = "refs/remotes/"
	privateRefs = "refs/ropewalk/"
)

// Resolve returns the object that a revision names, looking through tags.
func (r Repo) Resolve(ctx context.Context, rev string) (string, error) {
	if commit, ok := r.readBranch(rev); ok {
		return commit, nil
	}
	return r.verify(ctx, rev, "^{}")
}

// readBranch spares a process where it can. go-git refuses some repositories, such as sparse and SHA-256 ones.
func (r Repo) readBranch(ref string) (string, bool) {
	name := plumbing.ReferenceName(ref)
	if !name.IsBranch() && !name.IsRemote() || name.Validate() != nil {
		return "", false
	}
	repository, err := gogit.PlainOpen(r.GitDir)
	if err != nil {
		return "", false
	}
	found, err := repository.Reference(name, true)
	if err != nil || found.Hash().IsZero() {
		return "", false
	}
	return found.Hash().String(), true
}

// TreeOf returns a commit's tree.
func (r Repo) TreeOf(ctx context.Context, commit string) (string, error) {
	return r.verify(ctx, commit, "^{tree}")
}

func (r Repo) verify(ctx context.Context, rev, peel string) (string, error) {
	object, err := r.git("rev-parse", "--verify", "--quiet", noOptions, rev+peel).text(ctx)
	if saidNo(err) {
		return "", fault.New(fault.NotFound, "The repository has no branch or commit called %q.", rev)
	}
	return object, err
}

// IsAncestor reports whether b is a, or descends from it.
func (r Repo) IsAncestor(ctx context.Context, a, b string) (bool, error) {
	err := r.git("merge-base", "--is-ancestor", noOptions, a, b).run(ctx)
	if saidNo(err) {
		return false, nil
	}
	return err == nil, err
}

// FreeBranch returns a name for a ticket's branch that is valid, and unused here and on the fetched remotes.
func (r Repo) FreeBranch(ctx context.Context, key, title string) (string, error) {
	local, err := r.git("for-each-ref", "--format=%(refname:lstrip=2)", heads).lines(ctx)
	if err != nil {
		return "", err
	}
	remote, err := r.git("for-each-ref", "--format=%(refname:lstrip=3)", remoteHeads).lines(ctx)
	if err != nil {
		return "", err
	}
	// Many file systems ignore case, and a branch cannot share its name with a folder of branches.
	taken := split(strings.ToLower(strings.Join(slices.Concat(local, remote), "\n")), '\n')
	stem := "ropewalk/"
	if slices.Contains(taken, "ropewalk") {
		stem = "ropewalk-"
	}
	stem += shortSlug(key + " " + title)
	name := stem
	clashes := func(branch string) bool { return branch == name || strings.HasPrefix(branch, name+"/") }
	for n := 2; slices.ContainsFunc(taken, clashes); n++ {
		name = fmt.Sprintf("%s-%d", stem, n)
	}
	return name, nil
}

func shortSlug(text string) string {
	const limit = 50
	words := slug.Make(text)
	if words == "" {
		return "ticket"
	}
	if len(words) <= limit {
		return words
	}
	if end := strings.LastIndexByte(words[:limit+1], '-'); end > limit/2 {
		return words[:end]
	}
	return words[:limit]
}

func checkRef(ref string) error {
	if !strings.HasPrefix(ref, "refs/") || plumbing.ReferenceName(ref).Validate() != nil {
		return fault.New(fault.Invalid, "%q is not a name that git allows.", strings.TrimPrefix(ref, heads))
	}
	return nil
}

// SetRef points a ref, given by its full name, at an object.
func (r Repo) SetRef(ctx context.Context, ref, object string) error {
	if err := checkRef(ref); err != nil {
		return err
	}
	return r.git("update-ref", noOptions, ref, object).run(ctx)
}

// DeleteBranch deletes a branch, unless it is checked out. A missing one counts as deleted.
func (r Repo) DeleteBranch(ctx context.Context, name string) error {
	if _, err := r.Resolve(ctx, heads+name); fault.Is(err, fault.NotFound) {
		return nil
	}
	done, err := r.takeTurn(ctx, registering)
	if err != nil {
		return err
	}
	defer done()
	return r.git("branch", "--delete", "--force", noOptions, name).run(ctx)
}

// DeleteRefs deletes the refs in a folder of the app's private refs.
func (r Repo) DeleteRefs(ctx context.Context, prefix string) error {
	if err := checkPrivate(prefix); err != nil {
		return err
	}
	orders, err := r.git("for-each-ref", "--format=delete %(refname)", prefix).output(ctx)
	if err != nil || len(orders) == 0 {
		return err
	}
	return r.git("update-ref", "--no-deref", "--stdin").fed(string(orders)).run(ctx)
}

func checkPrivate(prefix string) error {
	if prefix = strings.TrimSuffix(prefix, "/"); !strings.HasPrefix(prefix, privateRefs) {
		return fault.New(fault.Refused, "%q is not a folder of Ropewalk's own refs.", prefix)
	}
	return checkRef(prefix)
}

// CheckBranch refuses a name that git would not take for a branch, or might take for something else.
func CheckBranch(name string) error {
	if name == "HEAD" || strings.HasPrefix(name, "-") || strings.HasPrefix(name, "refs/") || checkRef(heads+name) != nil {
		return fault.New(fault.Invalid, "%q cannot be the name of a branch.", name).WithRemedy("Use a name such as release/2.0.")
	}
	return nil
}
