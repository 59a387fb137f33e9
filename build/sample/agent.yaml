# What the demo's scripted agent does with each chore of prepare.sh, which appends the other scripts to this one.
# The format is in backend/sim/script.
delay: 1s
models: [scripted, scripted-b, scripted-c]
values:
  # These fit any ticket, and also mend a prepared answer that the user's edits have made wrong.
  one_bead: &one_bead
    submit_sh: |
      ids=$(grep -oE 'id: AC[0-9]+' | cut -c5- | sort -u | paste -sd, -)
      echo "beads: [{id: 1, title: Write the ticket down, description: Add a note under notes/., criteria: [$ids], after: [], checks: [test -d notes], fixes: $(printf '%s' "$PROMPT" | grep -q 'fails_with\|regression test' && echo true || echo false)}]"
  no_targets: &no_targets
    submit_sh: |
      echo beads:; sed -n 's/^  - id: \([0-9][0-9]*\)$/- {id: \1, files: [], labels: []}/p'
  unchanged: &unchanged
    submit_sh: |
      echo "changes: [{what: Nothing. The demo's scripted agent cannot read.}]"; echo document:
      awk '/^## (The current|Your draft)/ { on = 1; next } on && /^```/ { if (fences++) exit; next } on { print "  " $0 }'
runs:
  - when: test of the connection
    turns: [[{submit: {summary: Ready}}]]
  - when: ["# Build", from the newsletter]
    turns:
      - - think: The lookup is exact, so the code has to be tidied before it.
        - sh: cat src/coupon.js
        - sleep: 1s
        - sh: sed -i.bak 's/percents.get(code)/percents.get(code.trim().toUpperCase())/' src/coupon.js && rm src/coupon.js.bak
        - write:
            path: test/coupon.test.js
            text: |
              import assert from "node:assert/strict";
              import test from "node:test";
              import { discountFor } from "../src/coupon.js";

              test("a pasted code works", () => assert.equal(discountFor(" welcome10 "), 10));
        - usage: {tokens: 18400, cost: 0.11}
        - submit: {summary: "Codes are trimmed and upper-cased before the lookup, with a test.", commit_subject: Accept pasted coupon codes}

  - when: ["# Build", ship at a loss]
    turns:
      - - sh: cat src/shipping.js
        - think: The ticket names no new amount, and this is a pricing decision.
        - sleep: 2s
        - usage: {tokens: 9200, cost: 0.05}
        - ask: {question: "Shipping is free from $40 today. What should the new threshold be?", options: [$50, $60, $75]}
      - - say: Setting the threshold from your answer.
        - sh: |
            dollars=$(printf '%s' "$PROMPT" | grep -v 'from \$40' | grep -oE '[1-9][0-9]*' | tail -1)
            sed -i.bak "s/4000/${dollars:-50}00/" src/shipping.js && rm src/shipping.js.bak && cat src/shipping.js
        - sleep: 2s
        - usage: {tokens: 6100, cost: 0.04}
        - submit: {summary: The threshold is now the amount that you chose., commit_subject: Raise the free shipping threshold}

  - when: ["# Build", The espresso machine]
    turns:
      - - sh: cat src/money.js
        - think: Intl.NumberFormat does separators and decimals in one call.
        - sleep: 3s
        - write:
            path: src/money.js
            text: |
              const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });

              export function formatPrice(cents) {
                return dollars.format(cents / 100);
              }
        - write:
            path: test/money.test.js
            text: |
              import assert from "node:assert/strict";
              import test from "node:test";
              import { formatPrice } from "../src/money.js";

              test("thousands are separated", () => assert.equal(formatPrice(124900), "$1,249.00"));
        - sh: node --test
        - usage: {tokens: 24700, cost: 0.16}
        - submit: {summary: "Prices go through Intl.NumberFormat, with a test.", commit_subject: Separate thousands in prices}

  - when: ["# Build", half a cent per item]
    turns:
      - - sh: cat src/basket.js
        - think: Sum the lines first, then take the discount off the sum.
        - usage: {tokens: 21300, cost: 0.14}
        - sleep: 5s
        - write:
            path: src/basket.js
            text: |
              export function total(lines, discountPercent = 0) {
                const subtotal = lines.reduce((sum, line) => sum + line.cents * line.count, 0);
                return subtotal * (1 - discountPercent / 100);
              }
        - submit: {summary: The discount now comes off the subtotal.}
      - - think: The check is right. I dropped the rounding, where I should have moved it.
        - usage: {tokens: 11800, cost: 0.08}
        - sleep: 8s
        - write:
            path: src/basket.js
            text: |
              export function total(lines, discountPercent = 0) {
                const subtotal = lines.reduce((sum, line) => sum + line.cents * line.count, 0);
                return Math.round(subtotal * (1 - discountPercent / 100));
              }
        - sh: node --test
        - submit: {summary: The discount comes off the subtotal and is rounded once., commit_subject: Round the discount once}

  - when: ["# Build", New contributors keep asking]
    turns:
      - - sh: cat package.json
        - usage: {tokens: 7600, cost: 0.04}
        - sleep: 10s
        - sh: printf '\n## Tests\n\nRun `npm test`. It needs Node 20 and nothing else.\n' >> README.md
        - submit: {summary: The README has a section on tests., commit_subject: Say how to run the tests}

  - when: ["# Build", since checkout took over tax]
    turns:
      - - sh: grep -rn old-tax src test || echo Nothing imports it.
        - sleep: 3s
        - sh: rm src/old-tax.js
        - usage: {tokens: 5300, cost: 0.03}
        - submit: {summary: Removed the file after checking that nothing imports it.}

  - when: ["# Build", UTF-8 and a final newline]
    turns:
      - - sleep: 3s
        - write: {path: .editorconfig, text: "root = true\n\n[*]\ncharset = utf-8\nindent_style = space\nindent_size = 2\ninsert_final_newline = true\n"}
        - usage: {tokens: 4100, cost: 0.02}
        - submit: {summary: Added the three settings.}
