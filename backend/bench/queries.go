package main

import (
	"context"
	"encoding/json"

	"ropewalk/backend/api"
	"ropewalk/backend/control"
	"ropewalk/backend/e2e/window"
)

// timeCall is the median time of a call as the window makes it, from JSON to JSON.
func timeCall(d *window.Desk, method string, request any) float64 {
	conn, err := control.Connect(context.Background(), d.Data, control.Brief)
	d.Check(err)
	defer func() { d.Check(conn.Close()) }()
	encoded, err := json.Marshal(request)
	d.Check(err)
	return medianTime(21, func() {
		_, err := conn.Invoke(context.Background(), method, encoded)
		d.Check(err)
	})
}

func loadBoard(b *bench) {
	for _, size := range []struct {
		tickets int
		target  float64
	}{{1000, 15}, {10_000, 100}} {
		parts := figures{}
		for _, s := range shapes {
			parts[s.name] = timeCall(b.seeded(portfolio{s, size.tickets}), "Board", api.BoardRequest{Project: project})
		}
		b.report(result{
			Case: portfolio{tickets: size.tickets}.String(), Value: parts.worst(), Unit: "ms", Target: size.target, Parts: parts,
			Method: "the Board call with its JSON: every count and each column's first page; median of 21, slowest shape",
		})
	}
}

func search(b *bench) {
	for _, tickets := range sizes {
		b.reportSearch(tickets)
	}
}

func (b *bench) reportSearch(tickets int) {
	parts := figures{}
	for _, text := range []string{"checkout", "refund webhook", "coupon417", "BIG-7777", "zeppelin", "注文", "zq", "e", "99", "99 refund"} {
		for _, s := range shapes {
			parts[text] = max(parts[text], timeCall(b.seeded(portfolio{s, tickets}), "Search", api.SearchRequest{Text: text}))
		}
	}
	b.report(result{
		Case: portfolio{tickets: tickets}.String(), Value: parts.worst(), Unit: "ms", Target: 50, Parts: parts,
		Method: "the Search call with its JSON; median of 21, slowest query and shape",
	})
}

func commandLine(b *bench) {
	parts := figures{}
	for _, s := range shapes {
		d := b.seeded(portfolio{s, 10_000})
		show := func() { d.Show(project + "-5000") }
		parts["alone"] = max(parts["alone"], medianTime(21, show))
		engine := d.StartEngine(project)
		parts["beside rope run"] = max(parts["beside rope run"], medianTime(21, show))
		engine.Stop()
	}
	b.report(result{
		Case: "10000 tickets", Value: parts.worst(), Unit: "ms", Target: 50, Parts: parts,
		Method: "rope show --json, from exec to exit; median of 21, slowest shape",
	})
}
