package main

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"time"

	"ropewalk/backend/e2e/window"
	"ropewalk/backend/ticket"
)

// referenceBeads lists what each bead of the reference ticket follows: 1, then 4 side by side, then 1.
var referenceBeads = [][]int{{}, {1}, {1}, {1}, {1}, {2, 3, 4, 5}}

// featureScript plans and builds a feature: nine questions and a closing one, and beads that write a file each.
func featureScript(beads [][]int) string {
	var planned, expanded []string
	for i, after := range beads {
		list, _ := json.Marshal(after)
		planned = append(planned, fmt.Sprintf("{<<: *b, id: %d, after: %s}", i+1, list))
		expanded = append(expanded, fmt.Sprintf("{id: %[1]d, files: [%[1]d.txt], labels: []}", i+1))
	}
	return strings.NewReplacer("PLANNED", strings.Join(planned, ", "), "EXPANDED", strings.Join(expanded, ", ")).Replace(featureTemplate)
}

const featureTemplate = `models: [a, b, c]
values:
  question: &q {text: "Which currency?", why: It sets the format., form: text, recommended: [Euro]}
  interview: &interview {questions: [{<<: *q, id: Q1}, {<<: *q, id: Q2}, {<<: *q, id: Q3}, {<<: *q, id: Q4}, {<<: *q, id: Q5},
    {<<: *q, id: Q6}, {<<: *q, id: Q7}, {<<: *q, id: Q8}, {<<: *q, id: Q9}, {<<: *q, id: Q10, text: "Anything else?"}]}
  spec: &spec {problem: No receipt., in_scope: [A receipt], out_of_scope: [Email], edge_cases: [No items.], technical_direction: Files.,
    test_intent: Shell checks., risks: [], stories: [{title: A receipt, criteria: [{id: AC1, text: It is all there.}]}]}
  bead: &b {title: Part, description: Build it., criteria: [AC1], checks: ["date +%N > report.log; test -f 1.txt"]}
  blueprint: &blueprint {beads: [PLANNED]}
runs:
  - {when: "# Qualify", turns: [[{submit: {kind: feature, depth: standard, reason: New., criteria: [It works.], labels: [], files: []}}]]}
  - {when: "# Draft the interview", turns: [[{submit: *interview}]]}
  - {when: "# Draft the spec", turns: [[{submit: *spec}]]}
  - {when: "# Draft the blueprint", turns: [[{submit: *blueprint}]]}
  - {when: "# Refine the interview", turns: [[{submit: {document: *interview, changes: []}}]]}
  - {when: "# Refine the spec", turns: [[{submit: {document: *spec, changes: []}}]]}
  - {when: "# Refine the blueprint", turns: [[{submit: {document: *blueprint, changes: []}}]]}
  - when: "# Score the"
    turns: [[{submit_sh: 'echo marks:; sed -n "s/^## Draft \(.\).*/- {draft: \1, reason: Sound., scores: [7, 7, 7, 7, 7]}/p"'}]]
  - {when: "# Audit the interview", turns: [[{submit: {questions: []}}]]}
  - {when: "# Audit the", turns: [[{submit: {gaps: []}}]]}
  - {when: "# Expand", turns: [[{submit: {beads: [EXPANDED]}}]]}
  - {when: "# Draft the test plan", turns: [[{submit: {checks: []}}]]}
  - when: "# Build"
    turns: [[{sh: 'n=$(echo "$PROMPT" | sed -n "s/^# Build bead \([0-9]*\).*/\1/p"); echo $n > $n.txt'}, {submit: {summary: Built.}}]]
  - {when: "# Review", turns: [[{submit: {summary: It is met., findings: []}}]]}
  - {when: "# Prepare Manual QA", turns: [[{submit: {items: [{title: Read it, steps: [Open it.], expected: It is there., criteria: [AC1]}]}}]]}
`

// trip is some reference tickets on their way, together, to the first stop for the user.
type trip struct {
	depth    string
	tickets  int
	manualQA bool
	delay    time.Duration
}

// travelled is what a trip took.
type travelled struct {
	wall         time.Duration
	calls, stops int
}

func (b *bench) travel(t trip) (took travelled) {
	d := window.NewDesk(b)
	d.Write("data/config.yaml", fmt.Sprintf(`agents: {sim: {command: [%q, agent, %q]}}
implementer: {agent: sim, model: a}
council: [{agent: sim, model: b}, {agent: sim, model: c}]
agent_budget: 8
manual_qa: %t
`, d.Binary("ropewalk-sim"), d.Write("agent.yaml", fmt.Sprintf("delay: %s\n%s", t.delay, featureScript(referenceBeads))), t.manualQA))
	end := "ready_to_confirm"
	if t.manualQA {
		end = "gate"
	}
	took.wall = play(d, errand{"feature", t.depth, end}, t.tickets, "true")
	for number := range t.tickets {
		var shown struct {
			Phase    ticket.Phase
			Runs     []ticket.Run
			Timeline []ticket.Event
		}
		d.Check(json.Unmarshal([]byte(d.Rope("show", fmt.Sprint("SHOP-", number+1), "--json")), &shown))
		if t.manualQA && shown.Phase != ticket.PhaseManualQA {
			d.Fatalf("a ticket stopped in %s", shown.Phase)
		}
		for _, run := range shown.Runs {
			if run.Seat != "" {
				took.calls++
			}
		}
		for _, event := range shown.Timeline {
			if event.Kind == ticket.Halted {
				took.stops++
			}
		}
	}
	return took
}

func (b *bench) reportPath(depth string, tickets int, delay time.Duration, target float64) {
	took := b.travel(trip{depth: depth, tickets: tickets, manualQA: true, delay: delay})
	b.report(result{
		Value: math.Round(took.wall.Seconds() / delay.Seconds()), Unit: "serial calls", Target: target,
		Parts:  figures{"wall ms": milliseconds(took.wall), "delay ms": milliseconds(delay), "calls": float64(took.calls)},
		Method: "wall time of rope run --until-idle, from drafts to Manual QA, over the delay of each call; rounded",
	})
}

// One ticket's path has no slack, so its delay is long enough for the app's own few seconds to vanish in the rounding.
func councilPath(b *bench)   { b.reportPath("council", 1, 15*time.Second, 16) }
func standardPath(b *bench)  { b.reportPath("standard", 1, 15*time.Second, 10) }
func portfolioPath(b *bench) { b.reportPath("council", 8, 5*time.Second, 40) }

func councilCalls(b *bench) {
	b.report(result{
		Value: float64(b.travel(trip{depth: "council", tickets: 1, manualQA: true}).calls), Unit: "calls", Target: 40,
		Method: "the reference ticket's runs with an agent, from a draft to Manual QA",
	})
}

func stops(b *bench) {
	b.report(result{
		Value: float64(b.travel(trip{depth: "council", tickets: 1}).stops), Unit: "stops", Target: 1,
		Method: "the stops on the reference ticket's timeline, from a draft to Ready to confirm, in the Loop lane with Manual QA off",
	})
}
