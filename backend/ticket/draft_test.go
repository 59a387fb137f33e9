package ticket_test

import (
	"slices"
	"strings"
	"testing"

	"ropewalk/backend/fault"
	"ropewalk/backend/ticket"
)

func TestCleanTidiesADraft(t *testing.T) {
	got, err := ticket.Draft{
		Title: "  Fix\r\n the\ttotal ", Body: "\uFEFF\r\nOne\r\n\tTwo\r\n\r\n", Kind: " Chore", Depth: "QUICK",
		Labels: []string{"ui", " ui ", ""}, BlockedBy: []string{"shop-1", "SHOP-1 "}, Parent: "shop-2",
	}.Clean()
	if err != nil {
		t.Fatal(err)
	}
	if got.Title != "Fix the total" || got.Body != "One\n\tTwo" || got.Kind != ticket.Chore || got.Depth != ticket.Quick {
		t.Errorf("not tidied: %+v", got)
	}
	if got.Lane != ticket.Loop || got.Priority != 3 || got.OnRelease != ticket.Complete {
		t.Errorf("wrong defaults: %+v", got)
	}
	if !slices.Equal(got.Labels, []string{"ui"}) || !slices.Equal(got.Related(), []string{"SHOP-1", "SHOP-2"}) {
		t.Errorf("labels %q, related %q", got.Labels, got.Related())
	}
}

func TestCleanNamesWhatIsWrong(t *testing.T) {
	long := strings.Repeat("é", ticket.MaxText+1)
	for _, test := range []struct {
		draft      ticket.Draft
		code, says string
	}{
		{ticket.Draft{Title: " \n\x1b"}, fault.Invalid, "needs a title"},
		{ticket.Draft{Title: strings.Repeat("é", 501)}, fault.TooLarge, "title has 501 characters; the limit is 500"},
		{ticket.Draft{Title: "T", Body: long}, fault.TooLarge, "seed text has 100001"},
		{ticket.Draft{Title: "T", Spec: long}, fault.TooLarge, "spec has 100001"},
		{ticket.Draft{Title: "T", Guidance: long}, fault.TooLarge, "guidance has 100001"},
		{ticket.Draft{Title: "T", Lane: "fast"}, fault.Invalid, `"fast" is not a lane. Use one of: manual, auto, loop.`},
		{ticket.Draft{Title: "T", Kind: "epic"}, fault.Invalid, `"epic" is not a kind`},
		{ticket.Draft{Title: "T", Depth: "deep"}, fault.Invalid, `"deep" is not a depth`},
		{ticket.Draft{Title: "T", Priority: 6}, fault.Invalid, "Priority 6 is out of range"},
		{ticket.Draft{Title: "T", Priority: -1}, fault.Invalid, "Priority -1 is out of range"},
	} {
		if _, err := test.draft.Clean(); !fault.Is(err, test.code) || !strings.Contains(err.Error(), test.says) {
			t.Errorf("got %v, want %s: %s", err, test.code, test.says)
		}
	}
	if _, err := (ticket.Draft{Title: strings.Repeat("é", 500), Body: long[2:]}).Clean(); err != nil {
		t.Errorf("a draft at the limits: %v", err)
	}
}

func TestShortenCountsCharacters(t *testing.T) {
	for text, want := range map[string]string{
		"short": "short", "a\n b": "a b", "sixsix": "sixs…", "abc defgh": "abc…", "修复总数修复总数": "修复总数…", strings.Repeat("🎉", 99): "🎉🎉🎉🎉…",
	} {
		if got := ticket.Shorten(text, 5); got != want {
			t.Errorf("Shorten(%q) = %q, want %q", text, got, want)
		}
	}
}
