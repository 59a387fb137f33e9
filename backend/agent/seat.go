package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coder/acp-go-sdk"

	"ropewalk/backend/fault"
	"ropewalk/backend/runlog"
	"ropewalk/backend/ticket"
)

// The categories of ACP's options. Their ids differ from agent to agent.
const (
	modelOption  = "model"
	effortOption = "thought_level"
	modeOption   = "mode"
)

// Choice is a model or an effort level that an agent offers.
type Choice struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// offer is what a conversation lets us choose. Modes and Models are the forms that came before options.
type offer struct {
	ConfigOptions []option
	Modes         struct{ AvailableModes []Choice }
	Models        struct {
		AvailableModels []struct{ ModelID, Name string }
	}
}

// option is a setting, a group of its values, or one value.
type option struct {
	ID, Category, Value, Name string
	Options                   []option
}

func (o option) choices() []Choice {
	var choices []Choice
	for _, inner := range o.Options {
		if inner.Value != "" {
			choices = append(choices, Choice{inner.Value, cmp.Or(inner.Name, inner.Value)})
		}
		choices = append(choices, inner.choices()...)
	}
	return choices
}

// find returns a category's choices, and the id of its option if it has one.
func (o offer) find(category string) (id string, choices []Choice) {
	for _, found := range o.ConfigOptions {
		if found.Category == category {
			return found.ID, found.choices()
		}
	}
	switch category {
	case modeOption:
		choices = o.Modes.AvailableModes
	case modelOption:
		for _, model := range o.Models.AvailableModels {
			choices = append(choices, Choice{model.ModelID, cmp.Or(model.Name, model.ModelID)})
		}
	}
	return "", choices
}

// Sit sets the conversation's model, effort and mode, in that order: the model decides what else is offered.
func (p *Process) Sit(ctx context.Context, seat ticket.Seat) error {
	if seat.Model != "" {
		if err := p.choose(ctx, modelOption, "model", seat.Model+seat.Variant); err != nil {
			return err
		}
	}
	if _, efforts := p.offer.find(effortOption); seat.Effort != "" && len(efforts) == 0 {
		p.Record(runlog.Entry{Kind: runlog.Note, Text: fmt.Sprintf("%s offers no effort levels for this model, so %q is not applied.",
			p.agent.Title, seat.Effort)})
	} else if seat.Effort != "" {
		if err := p.choose(ctx, effortOption, "effort level", seat.Effort); err != nil {
			return err
		}
	}
	// An agent may start in the mode that its user last chose, such as one that only plans.
	_, modes := p.offer.find(modeOption)
	preferred := p.agent.profile.mode
	if p.readOnly || p.supervised {
		preferred = cmp.Or(p.agent.profile.askingMode, preferred)
	}
	for _, mode := range []string{preferred, "build", "code", "default", "agent"} {
		if slices.ContainsFunc(modes, func(c Choice) bool { return c.ID == mode }) {
			return p.choose(ctx, modeOption, "mode", mode)
		}
	}
	return nil
}

// choose lets the agent judge the value, since agents take more models than they list.
func (p *Process) choose(ctx context.Context, category, noun, value string) error {
	id, choices := p.offer.find(category)
	method, params := acp.AgentMethodSessionSetConfigOption, map[string]any{"configId": id, "value": value}
	if id == "" {
		method, params = "session/set_"+category, map[string]any{category + "Id": value}
	}
	params["sessionId"] = p.session
	reply, err := call[offer](ctx, p, method, params)
	if err == nil {
		if reply.ConfigOptions != nil {
			p.offer.ConfigOptions = reply.ConfigOptions
		}
		return nil
	}
	refusal, refused := errors.AsType[*acp.RequestError](err)
	if err = p.explain(err, CodeDispatch); !refused || !fault.Is(err, CodeDispatch) {
		return err
	}
	failure := fault.New(CodeDispatch, "%s does not accept the %s %q.", p.agent.Title, noun, value).WithDetail(p.Mask(refusal.Error()))
	if len(choices) == 0 {
		return failure.WithRemedy("Leave the seat's %s empty.", noun)
	}
	var ids []string
	for _, choice := range choices[:min(len(choices), 20)] {
		ids = append(ids, choice.ID)
	}
	return failure.WithRemedy("Choose one that it offers, such as %s.", strings.Join(ids, ", "))
}
