  # What every planning step hands in when a story says nothing else. It is appended to a script's runs.
  - when: "# Qualify"
    save: qualify
    turns:
      - - submit:
            kind: feature
            depth: standard
            reason: It adds behaviour, and leaves the wording open.
            criteria: [The total is 3., A receipt shows the total.]
            labels: [checkout]
            files: [{path: total.txt, excerpt: "2", relevance: high, reason: It holds the total.}]
  - when: "# Draft the interview"
    save: draft-interview-$MODEL
    turns:
      - - submit: &questions
            questions:
              - {id: Q1, text: "Which currency does the receipt show?", why: It sets the format., form: single, options: [Euro, Dollar], recommended: [Euro]}
              - {id: Q2, text: "What else is on it?", why: Each adds a line., form: multiple, options: [Date, Tax, Logo], recommended: [Date]}
              - {id: Q3, text: "What is its heading?", why: Customers read it first., form: text, recommended: [Receipt]}
              - {id: Q4, text: "Which dollar?", why: The symbols differ., form: single, options: [US, Canadian], recommended: [US], when: {question: Q1, option: Dollar}}
              - {id: Q5, text: "Is it kept after printing?", why: Keeping it needs storage., form: single, options: ["No", "Yes"], recommended: ["No"]}
  - when: "# Score the"
    save: vote-$MODEL
    turns:
      - - submit_sh: |
            echo marks:
            awk '/^## Draft / { letter = $3; score[letter] = 5 } /Best idea/ { score[letter] = 9 }
              END { for (l in score) printf "- {draft: %s, reason: Sound but plain., scores: [%d, 7, 7, 6, 8]}\n", l, score[l] }'
  - when: "# Refine the interview"
    save: refine-interview
    turns: [[{submit: {document: *questions, changes: []}}]]
  - when: "# Adapt the interview"
    save: adapt
    turns: [[{submit: {questions: [{id: Q6, text: "Where does the dollar sign go?", why: It sets the format., form: text, recommended: [Before]}]}}]]
  - when: "# Extend the interview"
    turns: [[{submit: {questions: [{id: Q9, text: "Which paper size?", why: It sets the width., form: text, recommended: [A6]}]}}]]
  - when: "# Audit the interview"
    save: audit-interview-$MODEL
    turns: [[{submit: {questions: []}}]]
  - when: "# Draft the spec"
    save: draft-spec-$MODEL
    turns:
      - - submit: &spec
            full_answers:
              - {question: Q1, answer: Euro}
              - {question: Q2, answer: Date}
              - {question: Q3, answer: Receipt}
              - {question: Q5, answer: "No"}
            problem: Customers get no receipt, and the total is wrong.
            in_scope: [A plain text receipt]
            out_of_scope: [Email]
            stories:
              - title: A customer gets a receipt
                criteria: [{id: AC1, text: The total is 3.}, {id: AC2, text: receipt.txt shows the total.}]
            edge_cases: [An empty basket shows 0.]
            technical_direction: Write receipt.txt beside total.txt.
            test_intent: A shell check for each file.
            risks: []
  - when: "# Refine the spec"
    save: refine-spec-$MODEL
    turns: [[{submit: {document: {<<: *spec, risks: [Printers differ.]}, changes: [{what: Named the printer risk., from: A}]}}]]
  - when: "# Revise the spec"
    save: revise-spec
    turns: [[{submit: {document: {<<: *spec, edge_cases: [An empty basket shows 0., A refund shows a minus sign.]}, changes: [{what: Decided refunds.}]}}]]
  - when: "# Audit the"
    save: audit-$MODEL
    turns: [[{submit: {gaps: []}}]]
  - when: "# Draft the blueprint"
    save: draft-blueprint-$MODEL
    turns:
      - - submit: &blueprint
            commit_subject: Print a receipt
            beads:
              - {id: 1, title: Correct the total, description: Make total.txt hold 3., criteria: [AC1], after: [], checks: [grep -qx 3 total.txt]}
              - {id: 2, title: Write the receipt, description: Add receipt.txt with the total., criteria: [AC2], after: [1], checks: [grep -q 3 receipt.txt]}
  - when: "# Refine the blueprint"
    save: refine-blueprint
    turns: [[{submit: {document: *blueprint, changes: []}}]]
  - when: "# Revise the blueprint"
    turns: [[{submit: {document: {<<: *blueprint, commit_subject: Print a receipt with the total}, changes: [{what: Reworded the subject.}]}}]]
  - when: "# Expand the blueprint"
    save: expand
    turns: [[{submit: {beads: [{id: 1, files: [total.txt], labels: [total]}, {id: 2, files: [receipt.txt], labels: [receipt]}]}}]]
  - when: "# Build bead 2"
    save: bead
    turns: [[{write: {path: receipt.txt, text: "Total: 3\n"}}, {submit: {summary: Added the receipt.}}]]
  - when: "# Build"
    save: bead
    turns: [[{write: {path: total.txt, text: "3\n"}}, {submit: {summary: Corrected the total.}}]]
  - when: "# Review"
    save: review-$MODEL
    turns: [[{submit: {summary: Both criteria are met., findings: []}}]]
  - when: "# Draft the test plan"
    save: test-plan
    turns: [[{submit: {checks: []}}]]
  - when: "# Draft the setup plan"
    save: setup
    turns: [[{submit: {summary: Only grep is needed., inputs: [], setup: [], probes: [grep -V], checks: [{name: test, command: grep -qx 3 total.txt}], hook_checks: [], teardown: []}}]]
  - when: "# Prepare Manual QA"
    save: manual-qa
    turns:
      - - submit:
            items:
              - {title: Read the total, steps: [Open total.txt.], expected: It holds 3., criteria: [AC1]}
              - {title: Read the receipt, steps: [Open receipt.txt.], expected: It shows the total., criteria: [AC2]}
              - {title: Print it, steps: [Print receipt.txt.], expected: It fits one page., criteria: []}
