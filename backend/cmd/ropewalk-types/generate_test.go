package main

import (
	"context"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"ropewalk/backend/api"
	"ropewalk/backend/ticket"
)

func TestCommittedTypesAreCurrent(t *testing.T) {
	committed, err := os.ReadFile("../../../" + output)
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(committed), "\r\n", "\n") != generate(reflect.TypeFor[api.Service]()) {
		t.Errorf("%s is stale: run go run ./backend/cmd/ropewalk-types", output)
	}
}

type Base struct {
	ID   int    `json:"id"`
	Lane string `json:"lane"`
}

type Lane struct {
	Base
	Lane   ticket.Lane       `json:"lane,omitempty"`
	Next   []*Lane           `json:"next"`
	When   time.Time         `json:"when,omitzero"`
	Files  map[string][]byte `json:"files"`
	Hidden ticket.Kind       `json:"-"`
}

type sample interface {
	Read(context.Context, api.None) (Lane, error)
}

func TestGenerate(t *testing.T) {
	want := header + `
export interface Lane {
  id: number;
  lane?: TicketLane;
  next: (Lane | null)[];
  when?: string;
  files: { [key: string]: string };
}

export type None = { [key: string]: never };

export const ticketLaneValues = ["manual", "auto", "loop"] as const;
export type TicketLane = (typeof ticketLaneValues)[number];

export interface Methods {
  Read: { request: None; response: Lane };
}
`
	if got := generate(reflect.TypeFor[sample]()); got != want {
		t.Error(got)
	}
}
