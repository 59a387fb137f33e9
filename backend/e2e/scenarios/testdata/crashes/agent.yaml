# Each model call has a run of its own, by which it is counted. A bead is handed in only once its file is written.
# The beads share one check, since the proof would go through the same effects for each other one.
models: [a, b]
values:
  - &vote [[{submit: {marks: [{draft: A, reason: Sound., scores: [9, 7, 7, 6, 8]}, {draft: B, reason: Plain., scores: [5, 7, 7, 6, 8]}]}}]]
  - &plan
    commit_subject: Print a receipt
    beads:
      - {id: 1, title: Correct the total, description: Make total.txt hold 3., criteria: [AC1], after: [], checks: [grep -qx 3 total.txt]}
      - {id: 2, title: Write the receipt, description: Add receipt.txt., criteria: [AC2], after: [1], checks: [grep -qx 3 total.txt]}
      - {id: 3, title: Note it, description: Add CHANGES., criteria: [AC2], after: [1], checks: [grep -qx 3 total.txt]}
runs:
  - {when: "# Score the interview", turns: *vote}
  - {when: "# Score the spec", turns: *vote}
  - {when: "# Score the blueprint", turns: *vote}
  - {when: "# Audit the spec", turns: [[{submit: {gaps: []}}]]}
  - {when: "# Draft the blueprint", turns: [[{submit: *plan}]]}
  - {when: "# Refine the blueprint", turns: [[{submit: {document: *plan, changes: []}}]]}
  - when: "# Expand the blueprint"
    turns: [[{submit: {beads: [{id: 1, files: [total.txt], labels: [a]}, {id: 2, files: [receipt.txt], labels: [b]}, {id: 3, files: [CHANGES], labels: [c]}]}}]]
  - when: "# Draft the setup plan"
    turns:
      - - submit:
            summary: Setup and the check each leave a file that must not be delivered.
            inputs: []
            setup: [echo made > made.txt]
            probes: []
            checks: [{name: test, command: echo ran > ran.txt && grep -qx 3 total.txt}]
            hook_checks: []
            teardown: []
  - when: "# Build bead 1"
    turns: [[{usage: {tokens: 10}}, {submit_sh: "echo 3 > total.txt && echo summary: Corrected the total."}]]
  - when: "# Build bead 2"
    turns: [[{submit_sh: "echo Total 3 > receipt.txt && echo summary: Added the receipt."}]]
  - when: "# Build bead 3"
    turns: [[{submit_sh: "echo Receipts > CHANGES && echo summary: Noted it."}]]
