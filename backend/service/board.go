package service

import (
	"context"
	"slices"
	"time"

	"ropewalk/backend/api"
	"ropewalk/backend/board"
	"ropewalk/backend/store"
	"ropewalk/backend/ticket"
)

// firstCards fills a tall window's column. The rest are paged.
const firstCards = 14

func (s *Service) scene(project ticket.Project) (board.Scene, error) {
	state := s.engine.State()
	scene := board.Scene{
		Project: project.Key, Base: project.Base, Playing: state.Playing[project.ID], Hosted: s.Host, SlotFree: state.SlotFree, DraftsWait: state.DraftsWait,
	}
	if state.Idle {
		return scene, nil
	}
	// The middle half of the recent times makes a range that one odd ticket does not stretch.
	times, err := s.store.RecentBusy(project.ID)
	if len(times) > 0 {
		scene.Quick, scene.Slow = times[len(times)/4], times[len(times)*3/4]
	}
	return scene, err
}

// cards draws tickets of any projects.
func (s *Service) cards(tickets []*ticket.Ticket, err error) ([]board.Card, error) {
	cards, scenes := make([]board.Card, len(tickets)), map[int64]board.Scene{}
	for i, t := range tickets {
		if _, known := scenes[t.ProjectID]; !known && err == nil {
			var project ticket.Project
			if project, err = s.store.Project(t.ProjectID); err == nil {
				scenes[t.ProjectID], err = s.scene(project)
			}
		}
		cards[i] = board.CardOf(t, scenes[t.ProjectID])
	}
	return cards, err
}

// Board implements api.Service.
func (s *Service) Board(ctx context.Context, request api.BoardRequest) (api.Board, error) {
	project, err := s.project(ctx, request.Project)
	if err != nil {
		return api.Board{}, err
	}
	scene, err := s.scene(project)
	if err != nil {
		return api.Board{}, err
	}
	view, counts, err := s.tally(project.ID, request, scene.Playing)
	view.Landing = len(project.Line)
	for _, column := range ticket.Backlog.Values() {
		var tickets []*ticket.Ticket
		if err == nil && counts[column] > 0 {
			tickets, err = s.store.Cards(store.Listing{
				ProjectID: project.ID, Column: column, Filter: request.Filter, Playing: scene.Playing, Archived: request.Archived, Limit: firstCards,
			})
		}
		cards := make([]board.Card, len(tickets))
		for i, t := range tickets {
			cards[i] = board.CardOf(t, scene)
		}
		view.Columns = append(view.Columns, api.Column{Column: column, Title: column.Title(), Count: counts[column], Cards: cards})
	}
	if err == nil {
		view.Today, err = s.store.Spent(store.Day(time.Now()), project.ID)
	}
	if err == nil && view.Archivable > 0 {
		var held []api.HeldBack
		held, err = s.heldBack(project.ID)
		view.Archivable -= len(held)
	}
	return view, err
}

// tally counts the hub's figures, and the cards that each column shows.
func (s *Service) tally(projectID int64, request api.BoardRequest, playing bool) (view api.Board, shown map[ticket.Column]int, err error) {
	groups, err := s.store.Tally(projectID)
	shown = map[ticket.Column]int{}
	var counters board.Counters
	for _, group := range groups {
		chip := group.Chip(playing)
		for total, counts := range map[*int]bool{
			&counters.NeedsYou:  board.OnlyNeedsYou.Keeps(chip, group.InLoop),
			&counters.Advancing: board.OnlyAdvancing.Keeps(chip, group.InLoop),
			&counters.InLoop:    board.OnlyInLoop.Keeps(chip, group.InLoop),
			&view.Archived:      group.Archived,
			&view.Archivable:    group.Place == ticket.Done && !group.Archived,
			&view.Ready:         chip == board.ReadyToConfirm,
			&view.Stopped:       chip == board.Stopped,
		} {
			if counts {
				*total += group.Count
			}
		}
		if request.Filter.Keeps(chip, group.InLoop) && (request.Archived || !group.Archived) {
			shown[group.Place] += group.Count
		}
	}
	view.Hub = board.HubOf(counters, playing)
	return view, shown, err
}

// Cards implements api.Service.
func (s *Service) Cards(ctx context.Context, request api.CardsRequest) ([]board.Card, error) {
	project, err := s.project(ctx, request.Project)
	if err != nil {
		return nil, err
	}
	if request.Column, err = ticket.Parse("column", request.Column, ""); err != nil {
		return nil, err
	}
	if request.Filter, err = ticket.Parse("filter", request.Filter, ""); err != nil {
		return nil, err
	}
	return s.cards(s.store.Cards(store.Listing{
		ProjectID: project.ID, Column: request.Column, Filter: request.Filter, Playing: s.engine.State().Playing[project.ID],
		Archived: request.Archived, Offset: request.Offset, Limit: request.Limit,
	}))
}

// Card implements api.Service.
func (s *Service) Card(_ context.Context, request api.TicketRef) (board.Card, error) {
	t, err := s.store.Ticket(request.Key)
	if err != nil {
		return board.Card{}, err
	}
	cards, err := s.cards([]*ticket.Ticket{t}, nil)
	return cards[0], err
}

// Home implements api.Service.
func (s *Service) Home(_ context.Context, request api.HomeRequest) (home api.Home, err error) {
	const shown = 50
	projects, err := s.openProjects()
	open := ids(projects)
	if err == nil {
		home.Count, err = s.store.CountNeedingUser(open)
	}
	if err == nil {
		home.NeedsYou, err = s.cards(s.store.WithChip(open, board.Chip.NeedsYou, shown))
	}
	if err == nil {
		home.Stopped, err = s.cards(s.store.WithChip(open, board.Stopped.Is, shown))
	}
	if err != nil {
		return home, err
	}
	news, err := s.store.NewsSince(open, request.Since, shown)
	for _, item := range news {
		item.Event.ID = item.ID
		home.Away = append(home.Away, api.Happening{Event: item.Event, Project: projects[slices.Index(open, item.ProjectID)].Key, Key: item.Key, Title: item.Title})
	}
	return home, err
}

// Search implements api.Service.
func (s *Service) Search(ctx context.Context, request api.SearchRequest) ([]api.Hit, error) {
	projects, err := s.openProjects()
	if request.Project != "" {
		projects = make([]ticket.Project, 1)
		projects[0], err = s.project(ctx, request.Project)
	}
	if err == nil {
		err = ticket.CheckLength("search", request.Text, ticket.MaxTitle)
	}
	if err != nil {
		return nil, err
	}
	matches, err := s.store.Search(ids(projects), request.Text, 30)
	tickets := make([]*ticket.Ticket, len(matches))
	for i, match := range matches {
		tickets[i] = match.Ticket
	}
	cards, err := s.cards(tickets, err)
	hits := make([]api.Hit, len(cards))
	for i, card := range cards {
		hits[i] = api.Hit{Card: card, Excerpt: matches[i].Excerpt}
	}
	return hits, err
}
