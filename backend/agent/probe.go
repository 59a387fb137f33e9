package agent

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"ropewalk/backend/fault"
	"ropewalk/backend/sandbox"
)

// StartLimit is how long an agent may take to open a conversation. OpenCode needs 40 s on a busy machine.
const StartLimit = 2 * time.Minute

// The values of Probe.SignedIn.
const (
	SignedIn      = "yes"
	SignedOut     = "no"
	SignInUnknown = "unknown"
)

// Probe is what an agent tells without being prompted.
type Probe struct {
	SignedIn string   `json:"signed_in"`
	Models   []Choice `json:"models"`
	// Efforts are those of the agent's default model.
	Efforts []Choice `json:"efforts"`
}

// NotReady is the fault of an agent that started but never opened a conversation.
func (a Agent) NotReady() error {
	return fmt.Errorf("%w%.0w", fault.New(CodeDispatch, "%s started, but did not answer.", a.Title).
		WithRemedy("Check that its command starts an ACP agent; many programs need a flag such as --acp."), os.ErrDeadlineExceeded)
}

// EmptySite is a place to try the agent, away from any repository.
func (a Agent) EmptySite() (site sandbox.Site, remove func(), err error) {
	scratch, err := os.MkdirTemp("", "ropewalk-probe-")
	if err != nil {
		return site, nil, err
	}
	remove = func() { _ = os.RemoveAll(scratch) }
	site = sandbox.Site{
		Worktree: filepath.Join(scratch, "work"), Temp: filepath.Join(scratch, "temp"), Cache: filepath.Join(scratch, "cache"), Data: a.data,
	}
	if err = os.Mkdir(site.Worktree, 0o700); err != nil {
		remove()
	}
	return site, remove, err
}

// Probe starts the agent in an empty folder and opens a conversation. It sends no prompt, so it costs nothing.
func (c Catalog) Probe(ctx context.Context, name string) (Probe, error) {
	probe := Probe{SignedIn: SignInUnknown, Models: []Choice{}, Efforts: []Choice{}}
	a, err := c.Find(name)
	if err != nil {
		return probe, err
	}
	site, remove, err := a.EmptySite()
	if err != nil {
		return probe, err
	}
	defer remove()
	ctx, cancel := context.WithTimeoutCause(ctx, StartLimit, a.NotReady())
	defer cancel()
	p, err := a.Start(ctx, Options{Site: site})
	if err == nil {
		defer p.Close()
		err = p.Open(ctx, nil)
	}
	if fault.Is(err, CodeSignIn) {
		probe.SignedIn = SignedOut
		return probe, nil
	} else if err != nil {
		return probe, err
	}
	_, models := p.offer.find(modelOption)
	_, efforts := p.offer.find(effortOption)
	return Probe{p.signInState(ctx), append(probe.Models, models...), append(probe.Efforts, efforts...)}, nil
}

func (p *Process) signInState(ctx context.Context) string {
	if p.capabilities.Auth.Status != nil {
		status, _ := call[struct{ State string }](ctx, p, "auth/status", struct{}{})
		switch status.State {
		case "authenticated":
			return SignedIn
		case "unauthenticated":
			return SignedOut
		}
	}
	if p.agent.profile.refusesSignedOut {
		return SignedIn
	}
	return SignInUnknown
}
