package agent

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"ropewalk/backend/fault"
)

// liftsAt opens a usage limit's detail, so that the time is stored wherever the fault is.
const liftsAt = "Lifts at "

// RetryAt returns when a usage limit lifts, if the agent said.
func RetryAt(err error) (time.Time, bool) {
	if !fault.Is(err, CodeUsageLimit) {
		return time.Time{}, false
	}
	line, _, _ := strings.Cut(fault.From(err).Detail, "\n")
	at, err := time.Parse(liftsAt+time.RFC3339, line)
	return at, err == nil
}

func submatch(pattern, text string) []string {
	return regexp.MustCompile("(?i)" + pattern).FindStringSubmatch(text)
}

// liftTime returns when to come back. No limit lasts for more than a year, so a later time was misread.
func liftTime(text string, now time.Time) (time.Time, bool) {
	at, found := namedTime(text, now)
	return at, found && at.Before(now.AddDate(1, 0, 0))
}

// namedTime reads the ways in which agents and providers word it.
func namedTime(text string, now time.Time) (time.Time, bool) {
	if m := submatch(`(?:reset|again)\w*(?: at)?\W+(\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d))`, text); m != nil {
		at, err := time.Parse(time.RFC3339, m[1])
		return at, err == nil
	}
	if m := submatch(`(?:reached\||resets_?at\W+)(\d{10})\b`, text); m != nil {
		seconds, _ := strconv.ParseInt(m[1], 10, 64)
		return time.Unix(seconds, 0), true
	}
	const amount = `(\d+(?:\.\d+)?) ?(ms|milli|[dhms])[a-z]*`
	if m := submatch(`(?:again|retry|resets?) (?:in|after) ((?:`+amount+`(?:,| |and)*)+)`, text); m != nil {
		units := map[string]time.Duration{
			"ms": time.Millisecond, "milli": time.Millisecond, "s": time.Second, "m": time.Minute, "h": time.Hour, "d": 24 * time.Hour,
		}
		for _, part := range regexp.MustCompile(amount).FindAllStringSubmatch(strings.ToLower(m[1]), -1) {
			count, _ := strconv.ParseFloat(part[1], 64)
			now = now.Add(time.Duration(count * float64(units[part[2]])))
		}
		return now, true
	}
	return clockTime(text, now)
}

// clockTime reads "resets 3pm (Europe/Berlin)", "resets May 5 at 9pm" and "try again at Nov 8th, 2026 10:19 AM".
func clockTime(text string, now time.Time) (time.Time, bool) {
	m := submatch(`(?:resets?|again)(?: at| on)? (?:([a-z]{3})[a-z]* (\d\d?)(?:st|nd|rd|th)?,? (?:(\d{4}),? )?(?:at )?)?`+
		`(\d\d?)(?::(\d\d) ?([ap]m)?| ?([ap]m))(?: \(([\w/+-]+)\))?`, text)
	if m == nil {
		return time.Time{}, false
	}
	number := func(i int) int {
		n, _ := strconv.Atoi(m[i])
		return n
	}
	if m[8] != "" {
		zone, err := time.LoadLocation(m[8])
		if err != nil {
			return time.Time{}, false
		}
		now = now.In(zone)
	}
	hour := number(4)
	switch strings.ToLower(m[6] + m[7]) {
	case "am":
		hour %= 12
	case "pm":
		hour = hour%12 + 12
	}
	at := time.Date(now.Year(), now.Month(), now.Day(), hour, number(5), 0, 0, now.Location())
	// A time that has only just passed was rounded down; it does not mean tomorrow.
	passed := func() bool { return now.Sub(at) > 15*time.Minute }
	if m[1] == "" {
		if passed() {
			at = at.AddDate(0, 0, 1)
		}
		return at, true
	}
	month, err := time.Parse("Jan", m[1])
	at = time.Date(max(number(3), now.Year()), month.Month(), number(2), hour, number(5), 0, 0, now.Location())
	if m[3] == "" && now.Sub(at) > 180*24*time.Hour {
		at = at.AddDate(1, 0, 0)
	}
	return at, err == nil
}
