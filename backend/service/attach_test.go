package service

import (
	"os/exec"
	"testing"
	"time"

	"ropewalk/backend/api"
	"ropewalk/backend/ticket"
)

func TestAttachingAgainKeepsWhatTheProjectHadLearnt(t *testing.T) {
	must := func(_ any, err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	shop, ctx := t.TempDir(), t.Context()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("SHELL", "")
	must(exec.CommandContext(ctx, "sh", "-ec", `cd "$0"; git init -q; git -c user.name=Owner -c user.email=owner@example.com commit --allow-empty -qm Open`, shop).Output())
	s, err := Open(ctx, Options{Data: t.TempDir()})
	must(nil, err)
	defer func() { must(nil, s.Close()) }()
	must(s.Attach(ctx, api.AttachRequest{Path: shop, Key: "SHOP"}))
	must(s.SaveSetupPlan(ctx, api.SaveSetupRequest{Project: "SHOP", YAML: "checks: [{name: test, command: make}]"}))
	must(nil, s.engine.EditProject(1, func(project *ticket.Project) error {
		project.Offer("Use the date helper.", "SHOP-1", time.Now())
		project.Reds, project.Unsandboxed = []ticket.Red{{Accepted: true}}, ticket.EditsOnly
		return nil
	}))
	for _, choice := range []api.Earlier{api.Restore, api.Clear, api.Fresh} {
		must(s.CloseProject(ctx, api.ProjectRef{Project: "SHOP"}))
		must(s.Attach(ctx, api.AttachRequest{Path: shop, Earlier: choice}))
		project, err := s.project(ctx, "SHOP")
		must(nil, err)
		for part, kept := range map[string]bool{
			"setup plan": len(project.Plans) > 0, "approvals": len(project.Grants) > 0, "lessons": len(project.Lessons) > 0,
			"red checks": len(project.Reds) > 0, "choice without a sandbox": project.Unsandboxed != "",
		} {
			if kept != (choice != api.Fresh) {
				t.Errorf("%s: keeping its %s is %t", choice, part, kept)
			}
		}
	}
}
