package config

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"gopkg.in/yaml.v3"
)

// word parses a single value, in any letter case. wanted completes "expected ...".
func word[T any](wanted string, parse func(string) (T, bool)) func(*yaml.Node) (T, error) {
	return func(node *yaml.Node) (T, error) {
		parsed, ok := parse(strings.ToLower(strings.Join(strings.Fields(node.Value), " ")))
		if !ok || node.Kind != yaml.ScalarNode {
			return parsed, expected(node, wanted)
		}
		return parsed, nil
	}
}

func toggle(target *bool, initial bool) field[bool] {
	*target = initial
	return field[bool]{
		target: target, kind: "bool",
		parse: word("true or false", func(text string) (bool, bool) {
			on := slices.Contains([]string{"true", "yes", "y", "on", "1"}, text)
			return on, on || slices.Contains([]string{"false", "no", "n", "off", "0"}, text)
		}),
		display: func(on bool) string {
			if on {
				return "On"
			}
			return "Off"
		},
	}
}

// A comma or space is read only between groups of three digits, since "2,5" could mean 2.5.
var numberPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\+?((?:[1-9]\d{0,2}(?:[,_ ]\d{3})+|\d*)(?:\.\d+)?(?:e\+?\d+)?) ?(k|m|million)?$`)
})

func number(text string) (float64, bool) {
	match := numberPattern().FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	digits := strings.NewReplacer(",", "", "_", "", " ", "").Replace(match[1])
	exponent := map[string]string{"k": "e3", "m": "e6", "million": "e6"}[match[2]]
	parsed, err := strconv.ParseFloat(digits+exponent, 64)
	return parsed, err == nil
}

// groupedByPoint spots "4.000", which is four thousand to some people and four to others.
func groupedByPoint(text string) bool {
	_, fraction, _ := strings.Cut(text, ".")
	return len(fraction) == 3 && strings.Trim(fraction, "0123456789") == ""
}

func whole[T int | int64](target *T, initial, least, most T, wanted string) field[T] {
	*target = initial
	return field[T]{
		target: target, kind: "int",
		parse: word(wanted, func(text string) (T, bool) {
			n, ok := number(text)
			return T(n), ok && !groupedByPoint(text) && n == math.Trunc(n) && n >= float64(least) && n <= float64(most)
		}),
		display: func(n T) string { return grouped(int64(n)) },
	}
}

func count(target *int, initial, least, most int) field[int] {
	return whole(target, initial, least, most, fmt.Sprintf("a whole number from %d to %s", least, grouped(int64(most))))
}

func percent(target *int, initial int) field[int] {
	share := whole(target, initial, 0, 100, "a whole percentage from 0 to 100")
	plain := share.parse
	share.parse = func(node *yaml.Node) (int, error) {
		bare := *node
		bare.Value = strings.TrimSuffix(node.Value, "%")
		return plain(&bare)
	}
	share.display = func(n int) string { return fmt.Sprint(n, " %") }
	return share
}

func tokens(target *int64, initial int64) field[int64] {
	return whole(target, initial, 1, 1e15, "a number of tokens above 0, such as 500k or 5M")
}

func grouped(n int64) string {
	if n > 0 && n%1e6 == 0 {
		return humanize.Comma(n/1e6) + " M"
	}
	return humanize.Comma(n)
}

func money(target *float64, initial float64) field[float64] {
	*target = initial
	return field[float64]{
		target: target, kind: "money",
		parse: word("US dollars above 0, such as $25 or 7.50", func(text string) (float64, bool) {
			text = strings.TrimSpace(strings.NewReplacer("usd", "", "us$", "", "$", "").Replace(text))
			dollars, ok := number(text)
			ambiguous := groupedByPoint(text) && strings.HasSuffix(text, "000")
			return dollars, ok && !ambiguous && dollars >= 1e-6 && dollars <= 1e9
		}),
		display: func(dollars float64) string {
			if dollars != math.Trunc(dollars) && dollars == math.Round(dollars*100)/100 {
				return fmt.Sprintf("$%.2f", dollars)
			}
			return "$" + toJSON(dollars)
		},
	}
}

func duration(target *time.Duration, initial time.Duration) field[time.Duration] {
	*target = initial
	return field[time.Duration]{
		target: target, kind: "duration",
		parse: word("a time above 0 with its unit, such as 90s, 20m or 2h", func(text string) (time.Duration, bool) {
			parsed, err := time.ParseDuration(strings.NewReplacer(
				" ", "", "hours", "h", "hour", "h", "hrs", "h", "hr", "h",
				"minutes", "m", "minute", "m", "mins", "m", "min", "m",
				"seconds", "s", "second", "s", "secs", "s", "sec", "s",
			).Replace(text))
			return parsed, err == nil && parsed >= time.Millisecond
		}),
		format:  func(d time.Duration) string { return inUnits(d, "h", "m", "s") },
		display: func(d time.Duration) string { return inUnits(d, " h", " min", " s") },
	}
}

func inUnits(d time.Duration, hours, minutes, seconds string) string {
	switch {
	case d%time.Hour == 0:
		return toJSON(d.Hours()) + hours
	case d%time.Minute == 0:
		return toJSON(d.Minutes()) + minutes
	}
	return toJSON(d.Seconds()) + seconds
}

// choice takes one of the options; the first is the default.
func choice[T ~string](target *T, options []T) field[T] {
	*target = options[0]
	return field[T]{
		target: target, kind: "choice", choices: names(options),
		parse:  oneOf(options),
		format: func(option T) string { return string(option) },
	}
}

func oneOf[T ~string](options []T) func(*yaml.Node) (T, error) {
	return word("one of "+strings.Join(names(options), ", "), func(text string) (T, bool) {
		return T(text), slices.Contains(options, T(text))
	})
}

// choices takes any of the options; the default is none.
func choices[T ~string](target *[]T, options []T) field[[]T] {
	*target = []T{}
	return field[[]T]{
		target: target, kind: "choices", choices: names(options),
		display: func(chosen []T) string { return listOrNone(names(chosen)) },
		parse: func(node *yaml.Node) ([]T, error) {
			var chosen []T
			for _, item := range commaList(node) {
				option, err := oneOf(options)(item)
				switch {
				case strings.EqualFold(item.Value, "all"):
					chosen = append(chosen, options...)
				case strings.EqualFold(item.Value, "none"):
				case err != nil:
					return nil, err
				default:
					chosen = append(chosen, option)
				}
			}
			return inOrder(options, chosen), nil
		},
	}
}

// commaList reads "a, b" like [a, b].
func commaList(node *yaml.Node) []*yaml.Node {
	if node.Kind != yaml.ScalarNode {
		return sequence(node)
	}
	var items []*yaml.Node
	for text := range strings.FieldsSeq(strings.ReplaceAll(node.Value, ",", " ")) {
		items = append(items, &yaml.Node{Kind: yaml.ScalarNode, Value: text, Line: node.Line})
	}
	return items
}

func inOrder[T comparable](options, chosen []T) []T {
	return slices.DeleteFunc(slices.Clone(options), func(option T) bool { return !slices.Contains(chosen, option) })
}

func names[T ~string](options []T) []string {
	texts := make([]string, len(options))
	for i, option := range options {
		texts[i] = string(option)
	}
	return texts
}
