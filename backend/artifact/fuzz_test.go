package artifact_test

import (
	"strings"
	"testing"

	"ropewalk/backend/artifact"
)

func FuzzAnAcceptedDocumentCanBeEditedAgain(f *testing.F) {
	f.Add("beads:\n- {id: 1, title: A, description: B, checks: [c], files: [d]}\n- {id: 2, title: A, description: B, after: [1], checks: [c]}")
	f.Add("questions:\n- {id: Q1, text: A, why: B, form: single, options: [a, b], recommended: [a], when: {question: Q1, option: a}}")
	f.Add("problem: A\nin_scope: [B]\nstories: [{title: C, criteria: [{id: AC1, text: D}]}]\ntechnical_direction: E\ntest_intent: F")
	f.Add("reproduction: A\nroot_cause: B\ntest: {command: c, files: [d]}")
	f.Add("summary: A\nsetup: [npm ci]\nchecks: [{name: test, command: npm test}]\ninputs: [.env]")
	f.Fuzz(func(t *testing.T, text string) {
		for _, topic := range []artifact.Topic{artifact.OfInterview, artifact.OfSpec, artifact.OfDiagnosis, artifact.OfBlueprint} {
			if content, problems := artifact.ParseYAML(topic, text, artifact.Rules{}); len(problems) == 0 {
				if _, problems := artifact.ParseYAML(topic, content.YAML(topic), artifact.Rules{}); len(problems) > 0 {
					t.Errorf("%v in\n%s", problems, content.YAML(topic))
				}
			}
		}
		if draft, problems := artifact.ParseSetup(text); len(problems) == 0 {
			if _, problems := artifact.ParseSetup(artifact.ToYAML(draft)); len(problems) > 0 {
				t.Errorf("%v in\n%s", problems, artifact.ToYAML(draft))
			}
		}
	})
}

func FuzzAWrittenSpec(f *testing.F) {
	f.Add("# Receipt\n\n## Acceptance criteria\n- [ ] One\n  and more\n1. Two\n```\n# code\n```\n**Scope**\nAll")
	f.Fuzz(func(t *testing.T, text string) {
		artifact.Written(text).Gaps()
		for _, criterion := range artifact.Written(text).Criteria() {
			if strings.TrimSpace(criterion) == "" {
				t.Error("a criterion is empty")
			}
		}
	})
}
