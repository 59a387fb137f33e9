package service

import (
	"testing"
	"testing/synctest"
	"time"

	"ropewalk/backend/api"
	"ropewalk/backend/engine"
)

func TestMidnightChangesEverything(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &Service{engine: &engine.Engine{Feed: &engine.Feed{}}, life: t.Context()}
		year, month, day := time.Now().Date()
		time.Sleep(time.Until(time.Date(year, month, day+1, 0, 0, 0, 0, time.Local)) - longestPoll - time.Second)
		for _, want := range []bool{false, true, false} {
			if changes, err := s.Changes(t.Context(), api.ChangesRequest{}); err != nil || changes.Everything != want {
				t.Errorf("at %v: everything is %t, with the error %v", time.Now(), changes.Everything, err)
			}
		}
	})
}
