package agent

import (
	"encoding/json"
	"strings"
	"testing"

	"ropewalk/backend/ticket"
)

func TestHugeLinesStayValidJSON(t *testing.T) {
	for _, unit := range []string{"x", `\"`, `\\`, `\u00e9`, "語"} {
		huge := `"a` + strings.Repeat(unit, 1_200_000/len(unit)) + `",`
		reader := newLineReader(strings.NewReader(`{"list":[` + strings.Repeat(huge, 10) + `"end"],"id":7}` + "\n{}\n"))
		line, err := reader.next()
		var got struct {
			List []string
			ID   int
		}
		if err != nil || json.Unmarshal(line, &got) != nil || got.ID != 7 || len(line) > longestLine {
			t.Fatalf("%s: got %d bytes, %v", unit, len(line), err)
		}
		if !strings.HasSuffix(got.List[0], cutMark) || strings.ContainsRune(got.List[0], '\uFFFD') || got.List[10] != "end" {
			t.Errorf("%s: a string was cut badly", unit)
		}
		if line, _ := reader.next(); string(line) != "{}\n" {
			t.Errorf("%s: the next line is %.20q", unit, line)
		}
	}
}

func TestASecretIsMaskedWhereverTheStreamSplitsIt(t *testing.T) {
	m := Agent{env: map[string]string{"MY_TOKEN": "abab1", "DEBUG": "1"}}.newMask()
	const text = "1 ababab1 ab"
	for i := range text {
		first, held := m.ApplyToChunk(text[:i])
		second, held := m.ApplyToChunk(held + text[i:])
		if got := first + second + held; got != "1 ab[hidden] ab" {
			t.Errorf("split at %d: got %q", i, got)
		}
	}
}

func TestMeter(t *testing.T) {
	for name, test := range map[string]struct {
		counting counting
		turn     *turnUsage
		want     int64
	}{
		"no count keeps the estimate": {want: 900},
		"the count corrects it":       {turn: &turnUsage{InputTokens: 100, CachedWriteTokens: 50, OutputTokens: 20, CachedReadTokens: 700}, want: 170},
		"thinking within the output":  {turn: &turnUsage{InputTokens: 100, OutputTokens: 50, ThoughtTokens: 30, TotalTokens: 150}, want: 150},
		"thinking beside the output":  {turn: &turnUsage{InputTokens: 100, OutputTokens: 50, ThoughtTokens: 30, TotalTokens: 180}, want: 180},
		"input that includes cached":  {counting{inputIncludesCached: true}, &turnUsage{InputTokens: 1000, CachedReadTokens: 700}, 300},
		"a count of the last call":    {counting{lastCallOnly: true}, &turnUsage{InputTokens: 10}, 900},
	} {
		m := meter{counting: test.counting}
		var total ticket.Usage
		total = total.Plus(m.observe(400, &cost{Amount: 0.25, Currency: "USD"}))
		total = total.Plus(m.observe(900, &cost{Amount: 0.75, Currency: "USD"}))
		total = total.Plus(m.observe(900, &cost{Amount: 90, Currency: "JPY"}))
		if total = total.Plus(m.endTurn(test.turn)); total.Tokens != test.want || total.CostUSD != 0.75 {
			t.Errorf("%s: got %+v", name, total)
		}
	}
}
