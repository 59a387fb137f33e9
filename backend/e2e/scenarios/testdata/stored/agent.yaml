# ../../../go is $WORK/go, seen from a worktree.
models: [a, b]
values:
  fix: &fix {sh: 'echo 3 > total.txt; echo done > $(basename $PWD).txt'}
  done: &done {submit: {summary: Corrected the total.}}
runs:
  - {when: ["# Build", Ask first], turns: [[{write: {path: notes.txt, text: "so far\n"}}, {ask: 'Which total?'}], [*fix, *done]]}
  - {when: ["# Build", Fail first], turns: [[{think: It may be 4.}, *fix, {usage: {tokens: 1200, cost: 0.25}}, {submit_sh: 'test -e ../../../go && echo summary: Done. || echo summary: 7'}]]}
  - {when: ["# Build", Hang first], turns: [[{sh: 'test -e begun.txt || { echo half > begun.txt; sleep 3600; }'}, *fix, *done]]}
  - {when: ["# Build", Wait first], turns: [[{wait_for: ../../../go}, *fix, *done]]}
  - {when: "# Build", unless: ["# Build bead 2", regression], turns: [[*fix, *done]]}
  - when: "# Diagnose"
    turns:
      - - write: {path: regression.sh, text: "grep -qx 3 total.txt || { echo wrong total; exit 1; }\n"}
        - submit: {reproduction: Read total.txt., root_cause: It holds 2., fix: Write 3., test: {files: [regression.sh], command: sh regression.sh, fails_with: wrong total}}
  - {when: "# Verify", turns: [[{submit: {summary: It holds., observations: [{ticket: SHOP-1, criterion: AC1, result: holds, evidence: It read 3.}, {ticket: SHOP-1, criterion: AC2, result: holds, evidence: It was there.}]}}]]}
