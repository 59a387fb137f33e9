
  # The demo's bug: diagnosed with a test that fails, then fixed.
  - when: ["# Qualify", still asks for shipping]
    turns:
      - - sh: cat src/shipping.js
        - usage: {tokens: 5200, cost: 0.03}
        - submit:
            kind: bug
            depth: quick
            reason: A charge appears that should not, and one small function decides it.
            criteria: [An empty basket has no shipping charge., A basket below the threshold still pays $4.95.]
            labels: [shipping]
            files: [{path: src/shipping.js, excerpt: "return cents >= FREE_FROM ? 0 : 495;", relevance: high, reason: It charges every amount below the threshold.}]
  - when: ["# Diagnose", still asks for shipping]
    turns:
      - - sh: node -e 'import("./src/shipping.js").then(({ shipping }) => console.log(shipping(0)))'
        - think: Nothing is special about zero here, so it counts as a small order.
        - write:
            path: test/empty-basket.test.js
            text: |
              import assert from "node:assert/strict";
              import test from "node:test";
              import { shipping } from "../src/shipping.js";

              test("an empty basket ships nothing", () => assert.equal(shipping(0), 0, "an empty basket is charged"));
        - usage: {tokens: 12600, cost: 0.08}
        - submit:
            reproduction: Remove the last item from a basket. Its total is 0, and `shipping(0)` returns 495.
            root_cause: "`shipping` in `src/shipping.js` only asks whether the amount has reached `FREE_FROM`. An empty basket has not, so it is charged like any small order."
            fix: Return 0 when the amount is 0, before looking at the threshold.
            test: {files: [test/empty-basket.test.js], command: node --test test/empty-basket.test.js, fails_with: an empty basket is charged}
  - when: ["# Build", still asks for shipping]
    turns:
      - - sh: sed -i.bak 's/return cents >= /return cents === 0 || cents >= /' src/shipping.js && rm src/shipping.js.bak && node --test
        - usage: {tokens: 7400, cost: 0.05}
        - submit: {summary: An amount of 0 ships for nothing., commit_subject: Charge an empty basket no shipping}
