package step

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"path/filepath"
	"strings"

	"ropewalk/backend/agent"
	"ropewalk/backend/artifact"
	"ropewalk/backend/config"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

// TryBase runs the project's setup and checks on a commit, in a worktree that is gone afterwards. It returns what
// failed. The caller has made sure that the commands are trusted.
func (p Place) TryBase(ctx context.Context, resolved config.Resolved, commit string) (red artifact.Results, err error) {
	tag := p.Project.Key + "-trial-" + strings.ToLower(rand.Text()[:6])
	p.Ticket = &ticket.Ticket{Tag: tag, Worktree: filepath.Join(p.worktrees(), tag), Settings: resolved.Settings}
	p.Hidden = agent.Catalog{Custom: resolved.Agents, Data: p.Data}.CredentialPaths()
	log, err := runlog.Create(p.Log(0), func() {})
	if err != nil {
		return nil, err
	}
	defer func() {
		ctx := context.WithoutCancel(ctx)
		err = cmp.Or(err, errors.Join(log.Close(), p.RemoveFiles(ctx, "Trial"), p.Repo().DeleteRefs(ctx, p.Refs()), RemoveFolder(p.Logs())))
	}()
	if err := p.Worktree().Ensure(ctx, commit); err != nil {
		return nil, err
	}
	results, err := p.inOrder(ctx, log, resolved.Commands.Setup, resolved.Settings.SetupTimeout)
	if err == nil && len(results.Red()) == 0 {
		results, err = p.checks(ctx, log, resolved.Commands.Checks)
	}
	return results.Red(), err
}
