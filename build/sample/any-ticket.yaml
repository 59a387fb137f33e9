
  # Whatever else is filed in the demo gets the least that each step accepts.
  - when: "# Qualify"
    turns: [[{submit: {kind: chore, depth: quick, reason: The demo's scripted agent takes every ticket for a chore., criteria: [The ticket is written down.], files: []}}]]
  - when: "# Adapt the interview"
    turns:
      - - submit_sh: |
            echo questions:; awk '/^## Upcoming/ { on = 1; next } on && /^```/ { if (fences++) exit; next } on'
  - {when: "# Draft the interview", turns: &no_questions [[{submit: {questions: []}}]]}
  - {when: "# Audit the interview", turns: *no_questions}
  - {when: "# Extend the interview", turns: *no_questions}
  - when: "# Draft the spec"
    turns:
      - - submit:
            problem: The demo's scripted agent cannot read, so it plans to write this ticket down.
            in_scope: [A note under notes/]
            out_of_scope: [The work itself]
            stories: [{title: The ticket is kept, criteria: [{id: AC1, text: The ticket is written down.}]}]
            edge_cases: []
            technical_direction: One Markdown file.
            test_intent: The folder exists.
            risks: []
  - {when: "# Draft the blueprint", turns: [[*one_bead]]}
  - {when: "# Expand the", turns: [[*no_targets]]}
  - when: "# Score the"
    turns:
      - - submit_sh: |
            echo marks:; sed -n 's/^## Draft \(.\)$/- {draft: \1, reason: They are all alike., scores: [6, 6, 6, 6, 6]}/p'
  - {when: "# Refine the", turns: [[*unchanged]]}
  - {when: "# Revise the", turns: [[*unchanged]]}
  - {when: "# Audit the", turns: [[{submit: {gaps: []}}]]}
  - when: "# Diagnose"
    turns: [[{submit: {reproduction: The demo's scripted agent cannot look for this bug., root_cause: Unknown., fix: Unknown.}}]]
  - {when: "# Draft the test plan", turns: [[{submit: {checks: []}}]]}
  - when: "# Prepare Manual QA"
    turns: [[{submit: {items: [{title: Look over the change, steps: [Press Open folder., Read what changed.], expected: It is what the ticket asks for., criteria: []}]}}]]
  - {when: "# Review", turns: [[{submit: {summary: The demo's scripted agent approves without reading., findings: []}}]]}
  - turns:
      - - say: I am the demo's scripted agent and cannot read. I will write this ticket down as a note, so that there is a change to review.
        - sleep: 3s
        - sh: |
            mkdir -p notes
            note=notes/$(printf '%s' "$PROMPT" | grep -oE 'SHOP-[0-9]+' | head -1).md
            printf '%s\n' "$PROMPT" | awk '/^## /{on = /ticket|task/; next} on && !/^(```|~~~)/' | tee -a "$note"
        - usage: {tokens: 3000, cost: 0.02}
        - submit: {summary: Wrote the ticket down under notes/. A real agent would have done the work.}
