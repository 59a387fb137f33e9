package flow

import "slices"

// usualBeadRounds stands for the longest chain of a blueprint that is not written yet.
const usualBeadRounds = 3

// callsAhead estimates the longest chain of model calls that a plan has left.
func callsAhead(plan []Task) (calls int) {
	rows, chains, longest := map[string]bool{}, map[string]int{}, 0
	for _, task := range plan {
		switch {
		// These run beside another call.
		case task.Done || slices.Contains([]string{TestPlan, PrepareQA, Expand, Adapt}, task.Step):
		case task.Step == Implement && task.Bead.ID == 0:
			longest = usualBeadRounds
		case task.Step == Implement:
			for _, name := range task.follows {
				chains[task.Name] = max(chains[task.Name], chains[name])
			}
			chains[task.Name]++
			longest = max(longest, chains[task.Name])
		case task.Agent:
			rows[task.row] = true
			// A document's audit joins the plan only once it is written. The interview's runs beside the spec's drafts.
			if task.Step == Draft || task.Step == Vote || task.Step == Compose {
				rows[Name(task.Topic, Audit)] = true
			}
		}
	}
	delete(rows, Name(interview, Audit))
	return len(rows) + longest
}
