package agent

import (
	"testing"
	"time"
)

func TestANoticeIsToldFromProse(t *testing.T) {
	for message, want := range map[string]bool{
		"You've hit your session limit · resets 3:20am (Asia/Tokyo)":        true,
		"You’ve hit your usage limit. Try again at 2:28 AM.":                true,
		"Claude AI usage limit reached|1762952400":                          true,
		"5-hour limit reached ∙ resets 9pm":                                 true,
		"I will start with the tests.\n\nUsage limit reached.":              true,
		"exceeded retry limit, last status: 429 Too Many Requests":          true,
		"You have exhausted your daily quota on this model.":                true,
		"I added retries for HTTP 429 Too Many Requests.":                   false,
		"Rate limit exceeded errors are now retried.":                       false,
		`The banner now says "You've hit your usage limit".`:                false,
		"The API answers 429 when the rate limit is reached, so I back off": false,
		"": false,
	} {
		if isLimitNotice(message) != want {
			t.Errorf("%q: want %v", message, want)
		}
	}
}

func TestClassify(t *testing.T) {
	for text, want := range map[string]string{
		"API Error: 429 rate_limit_error":           CodeUsageLimit,
		"RESOURCE_EXHAUSTED":                        CodeUsageLimit,
		"Invalid API key · Please run /login":       CodeSignIn,
		"OAuth token has expired":                   CodeSignIn,
		"API Error: 529 Overloaded":                 CodeOutage,
		"getaddrinfo ENOTFOUND api.example.com":     CodeOutage,
		"EDQUOT: disk quota exceeded":               CodeCrashed,
		"prompt is too long: 204290 tokens":         CodeCrashed,
		"TypeError: x is undefined at cli.js:429:7": CodeCrashed,
		"max_tokens must be below 500":              CodeCrashed,
	} {
		if got := classify(text, CodeCrashed); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestLiftTime(t *testing.T) {
	now := time.Date(2026, 12, 30, 14, 5, 0, 0, time.UTC)
	for text, want := range map[string]string{
		`{"resetsAt":"2026-12-30T18:00:00.000Z"}`:    "2026-12-30 18:00:00",
		"limit reached|1798653600":                   "2026-12-30 18:00:00",
		"Try again in 1 day 2 hours and 5 minutes.":  "2026-12-31 16:10:00",
		"Your quota will reset after 2h3m10s.":       "2026-12-30 16:08:10",
		"Please retry in 30.5s":                      "2026-12-30 14:05:30",
		"resets 4pm (Europe/Berlin)":                 "2026-12-30 15:00:00",
		"resets 12:50am":                             "2026-12-31 00:50:00",
		"resets 2pm":                                 "2026-12-30 14:00:00",
		"resets Jan 2 at 9pm (America/New_York)":     "2027-01-03 02:00:00",
		"or try again at Jan 8th, 2027 10:19 AM.":    "2027-01-08 10:19:00",
		"Try again later, or reset 3 of your tokens": "",
	} {
		got := ""
		if at, found := liftTime(text, now); found {
			got = at.UTC().Format(time.DateTime)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
