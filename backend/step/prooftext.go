package step

import (
	"fmt"
	"regexp"
	"strings"

	"ropewalk/backend/artifact"
	"ropewalk/backend/flow"
	"ropewalk/backend/ticket"
)

// proofText is the proof as the pull request gives it. It claims only what the app ran.
func (j *Job) proofText() string {
	record, tested := j.record(), j.tested()
	if j.Ticket.Kind == ticket.Carrier {
		return carrierChecks(tested)
	}
	proof := record.Proof()
	parts := []string{fmt.Sprintf("Ropewalk ran these for %s on the files of this commit (tree `%.12s`):\n\n%s", j.Ticket.Key, tested.Tree, checkLines(tested.Checks))}
	if len(tested.Checks) == 0 {
		parts[0] = fmt.Sprintf("**Unverified.** The project names no checks, so Ropewalk ran none for %s.", j.Ticket.Key)
	} else if tested.Passed() == 0 {
		parts[0] = "**Unverified.** No check passes. " + parts[0]
	}
	if first := proof.Criteria[0]; first.ID != artifact.WholeTicket || first.Reading != artifact.Unproven {
		parts = append(parts, criteriaTable(*proof))
	}
	if len(proof.Flags) > 0 {
		flags := make([]string, len(proof.Flags))
		for i, flag := range proof.Flags {
			flags[i] = "- " + code(flag)
		}
		parts = append(parts, "**Flagged.** These could make green checks mean less:\n\n"+lines(flags))
	}
	if review := artifact.Get[artifact.Review](j.Artifacts, flow.Review); review != nil && record.Reviews() {
		line := "An independent review read it as OK."
		if blocking := review.Blocking(); len(blocking) > 0 {
			line = "**Overruled.** An independent review read it as Not OK:\n\n" + quote("- "+strings.Join(blocking, "\n- "))
		}
		parts = append(parts, line)
	}
	if round := record.Round(); round != nil && round.Ended {
		parts = append(parts, round.Handoff()+".")
	}
	return strings.Join(parts, "\n\n")
}

// withCurrentProof keeps the proof in a text that the user has edited from passing for that of a later commit.
func (j *Job) withCurrentProof(body string) string {
	found := regexp.MustCompile("(of this commit|on the whole branch) \\(tree `([0-9a-f]{12})`\\)").FindStringSubmatch(body)
	if found == nil || strings.HasPrefix(j.tested().Tree, found[2]) {
		return body
	}
	body = strings.Replace(body, found[0], found[1][:2]+" **an earlier commit** (tree `"+found[2]+"`)", 1)
	return strings.TrimSpace(body) + "\n\n## Checks of the latest commit\n\n" + j.proofText() + "\n"
}

func checkLines(results artifact.Results) string {
	var list []string
	for _, check := range results {
		outcome := "Passed"
		if check.Flaky {
			outcome = "**Flaky** (failed, then passed)"
		} else if check.Accepted {
			outcome = "**Accepted** (it fails on the base too)"
		}
		list = append(list, fmt.Sprintf("- %s: %s, in %.1f s", outcome, code(check.Command), float64(check.Millis)/1000))
		for _, name := range firstOf(check.Failures) {
			list = append(list, "  - "+code(name))
		}
	}
	return lines(list)
}

func criteriaTable(proof artifact.Proof) string {
	cell := func(text string) string { return strings.ReplaceAll(text, "|", `\|`) }
	rows := []string{"| Criterion | Reads | Why |", "|---|---|---|"}
	for _, verdict := range proof.Criteria {
		why := []string{inert(verdict.Reason)}
		for _, evidence := range verdict.Evidence {
			if evidence.Reading != verdict.Reading {
				continue
			}
			why = append(why, code(evidence.Command))
			for _, name := range evidence.Tests[:min(len(evidence.Tests), 5)] {
				why = append(why, code(name))
			}
			break
		}
		criterion := inert(ticket.Shorten(verdict.ID+": "+verdict.Text, 300))
		rows = append(rows, fmt.Sprintf("| %s | **%s** | %s |", cell(criterion), strings.ReplaceAll(string(verdict.Reading), "_", " "), cell(strings.Join(why, "<br>"))))
	}
	return lines(rows)
}
