
  # The demo's feature, planned by a council of three. Its documents follow the recommended answers.
  # The letter in `from` is that which SHOP-8 gives the draft, and a second turn mends a first that was refused.
  - when: ["# Qualify", paper gift cards]
    turns:
      - - sh: ls src && cat src/basket.js src/coupon.js
        - usage: {tokens: 9800, cost: 0.06}
        - submit:
            kind: feature
            depth: council
            reason: It moves customers' money, and the ticket leaves several decisions open.
            criteria: [A valid gift card lowers the amount to pay., A card never pays more than its balance., An unknown code is refused.]
            labels: [checkout]
            files:
              - {path: src/basket.js, excerpt: "export function total(lines, discountPercent = 0) {", relevance: high, reason: The card pays towards this total.}
              - {path: src/coupon.js, excerpt: "return percents.get(code) ?? 0;", relevance: medium, reason: "Coupons are the only codes so far, and show how one is looked up."}
              - {path: src/shipping.js, excerpt: "return cents >= FREE_FROM ? 0 : 495;", relevance: medium, reason: A card must not cost a customer their free shipping.}

  - when: ["# Draft the interview", paper gift cards]
    model: scripted-b
    turns:
      - - usage: {tokens: 8100, cost: 0.05}
        - submit:
            questions:
              - &rest {id: Q1, text: "What happens to a balance that an order does not use up?", why: Keeping it means storing a balance for each card., form: single, options: [It stays on the card, It is lost], recommended: [It stays on the card]}
              - &covers {id: Q2, text: "What may a card pay for?", why: It decides where in the sum the card comes in., form: multiple, options: [Goods, Shipping], recommended: [Goods, Shipping]}
              - &refusal {id: Q3, text: "What should a customer read when a code is unknown?", why: It is the only error that they will see., form: text, recommended: [We do not know this gift card. Check the code on its back.]}
  - when: ["# Draft the interview", paper gift cards]
    model: scripted-c
    turns:
      - - usage: {tokens: 6900, cost: 0.04}
        - submit:
            questions:
              - *rest
              - &coupon {id: Q4, text: "Can a card be used together with a coupon?", why: Both are codes that lower the price., form: single, options: ["Yes, the coupon comes first", "No, one or the other"], recommended: ["Yes, the coupon comes first"]}
              - &receipt {id: Q5, text: "Should the receipt show what is left on the card?", why: Customers have nowhere else to look it up., form: single, options: ["Yes", "No"], recommended: ["Yes"], when: {question: Q1, option: It stays on the card}}
  - when: ["# Draft the interview", paper gift cards]
    turns:
      - - usage: {tokens: 7300, cost: 0.04}
        - submit: {questions: [*rest, {id: Q2, text: "Which currency are the cards in?", why: It sets the format., form: text, recommended: [Dollars]}]}
  - when: ["# Refine the interview", paper gift cards]
    turns:
      - - submit:
            document: {questions: [*rest, *covers, *refusal, *coupon, *receipt]}
            changes: [{what: Ask about coupons., from: B}, {what: "Ask about the receipt, only if a balance is kept.", from: B}]

  - when: ["# Draft the spec", paper gift cards]
    model: scripted-c
    turns:
      - - sleep: 1s
        - usage: {tokens: 15200, cost: 0.1}
        - submit: &spec
            full_answers:
              - {question: Q1, answer: It stays on the card}
              - {question: Q2, answer: Goods and shipping}
              - {question: Q3, answer: We do not know this gift card. Check the code on its back.}
              - {question: Q4, answer: "Yes, the coupon comes first"}
              - {question: Q5, answer: "Yes"}
            problem: Paper gift cards can only be spent at the counter. Someone who is given one and lives far away cannot use it at all.
            in_scope: [Paying part or all of an order with one card, Keeping what is left on the card, A line on the receipt]
            out_of_scope: [Selling cards online, Several cards in one order]
            stories:
              - title: A customer pays with a gift card
                criteria:
                  - {id: AC1, text: "A card pays for goods and shipping, up to its balance, and the rest is due."}
                  - {id: AC2, text: What an order does not use stays on the card.}
                  - {id: AC3, text: "An unknown code is refused with “We do not know this gift card. Check the code on its back.”"}
              - title: A customer sees what is left
                criteria: [{id: AC4, text: The receipt shows what the card paid and what is left on it.}]
            edge_cases: [A card with nothing left pays nothing.]
            technical_direction: A card is a payment, not a discount, so it comes in after `total` and `shipping`. Keep balances in `src/gift-card.js`, in cents.
            test_intent: One `node --test` file for each module, and one order from basket to receipt.
            risks: [Balances are held in memory until the shop has a database.]
  - when: ["# Draft the spec", paper gift cards]
    model: scripted-b
    turns:
      - - usage: {tokens: 13900, cost: 0.09}
        - submit: {<<: *spec, stories: []}
        - submit:
            <<: *spec
            problem: Gift cards do not work online.
            technical_direction: Add gift cards to the table in `src/coupon.js`, as a fixed discount.
            edge_cases: [&typed A code works in any letter case and with spaces around it.]
  - when: ["# Draft the spec", paper gift cards]
    turns:
      - - sleep: 2s
        - usage: {tokens: 14400, cost: 0.09}
        - submit:
            <<: *spec
            problem: Customers cannot spend a gift card in the web shop.
            stories: [{title: Gift cards work, criteria: [{id: AC1, text: Gift cards are handled correctly.}]}]
            technical_direction: Subtract the balance at checkout.
            edge_cases: [&free Free shipping is decided before the card pays.]
  - when: ["# Refine the spec", paper gift cards]
    turns:
      - - usage: {tokens: 11000, cost: 0.07}
        - submit:
            document: {<<: *spec, edge_cases: [A card with nothing left pays nothing., *typed, *free]}
            changes: [{what: Accept codes as people type them., from: A}, {what: Decide free shipping before the card pays., from: B}]
  - when: ["# Audit the spec", paper gift cards]
    unless: coupon comes off
    turns: [[{submit: {gaps: ["Q4 settles how a card and a coupon go together, but the spec does not say so."]}}]]
  - when: ["# Revise the spec", paper gift cards]
    unless: coupon comes off
    turns:
      - - submit:
            document: {<<: *spec, edge_cases: [A card with nothing left pays nothing., *typed, *free, "A coupon comes off first, and the card pays towards the rest."]}
            changes: [{what: Say how a card and a coupon go together.}]

  - when: ["# Draft the blueprint", paper gift cards]
    model: scripted-b
    turns:
      - - usage: {tokens: 12100, cost: 0.08}
        - submit: {beads: [{id: 1, title: Add gift cards, description: Build all of it in one go., criteria: [AC1, AC2, AC3, AC4], after: [], checks: [node --test]}]}
      - - *one_bead
  - when: ["# Draft the blueprint", paper gift cards]
    model: scripted-c
    turns:
      - - usage: {tokens: 12800, cost: 0.08}
        - submit:
            beads:
              - {id: 1, title: Write the code, description: "Cards, checkout and receipt.", criteria: [AC1, AC2, AC3], after: [], checks: [node --test]}
              - {id: 2, title: Test a whole order, description: From basket to receipt., criteria: [AC4], after: [1], checks: [node --test test/order.test.js]}
      - - *one_bead
  - when: ["# Draft the blueprint", paper gift cards]
    turns:
      - - usage: {tokens: 13300, cost: 0.09}
        - submit:
            commit_subject: Accept gift cards at checkout
            beads:
              - &cards {id: 1, title: Keep gift card balances, description: "Add `spend(code, cents)`, which takes what it can from a card and says what is left.", criteria: [AC2, AC3], guidance: Look codes up in a Map as `src/coupon.js` does., after: [], checks: [node --test test/gift-card.test.js]}
              - &checkout {id: 2, title: Pay at checkout, description: "Have `checkout` take a card's code, where the card pays last.", criteria: [AC1], guidance: Work out shipping before the card pays., after: [1], checks: [node --check src/checkout.js]}
              - &line {id: 3, title: Show the card on the receipt, description: Word the result of `spend` as one line., criteria: [AC4], guidance: Use `formatPrice`., after: [1], checks: [node --check src/receipt.js]}
      - - *one_bead
  - when: ["# Refine the blueprint", paper gift cards]
    turns:
      - - submit:
            document:
              commit_subject: Accept gift cards at checkout
              beads: [*cards, *checkout, *line, {id: 4, title: Test a whole order, description: Follow one order from basket to receipt., criteria: [AC1, AC4], after: [2, 3], checks: [node --test test/order.test.js]}]
            changes: [{what: End with a test of a whole order., from: B}]
      - - *unchanged
  - when: ["# Expand the", Keep gift card balances]
    turns:
      - - submit:
            beads:
              - {id: 1, files: [src/gift-card.js, test/gift-card.test.js], labels: [cards]}
              - {id: 2, files: [src/checkout.js], labels: [checkout]}
              - {id: 3, files: [src/receipt.js], labels: [receipt]}
              - {id: 4, files: [test/order.test.js], labels: [tests]}
      - - *no_targets

  # The drafts come in any order, so each is known by words of its own. The second member marks harshly.
  - when: ["# Score the", paper gift cards]
    turns:
      - - usage: {tokens: 6400, cost: 0.04}
        - submit_sh: |
            echo marks:
            awk -v model="$MODEL" '
              function mark(scores, reason) { marks[letter] = scores; reasons[letter] = reason }
              /^## Draft / { letter = $3; mark("5 5 5 5 5", "It is plain.") }
              !letter { next }
              /Which currency/ { mark("5 4 3 8 7", "It is short. The code already says which currency the shop uses.") }
              /code is unknown/ { mark("9 7 9 8 9", "Every answer changes the build. It forgets coupons.") }
              /used together with/ { mark("8 6 8 8 8", "Only this one sees the clash with coupons. It never asks what a card may pay for.") }
              /A card is a payment/ { mark("9 9 6 9 8", "It treats a card as a payment, which keeps the totals right. Its edge cases are thin.") }
              /as a fixed discount/ { mark("7 9 7 4 8", "It thinks of how codes are typed. As a discount, a card could not pay for shipping.") }
              /Subtract the balance/ { mark("6 3 7 6 7", "It protects free shipping. No test could decide its one criterion.") }
              /in one go/ { mark("7 4 5 6 9", "It is lean, but its check passes before any work is done.") }
              /Write the code/ { mark("7 6 6 5 8", "A test of a whole order is a good ending. Its first bead is too large.") }
              /Keep gift card balances/ { mark("9 7 9 9 8", "Small beads, two of them independent. Nothing tests them together.") }
              END {
                for (letter in marks) {
                  split(marks[letter], s)
                  if (model == "scripted-b") for (i in s) s[i] -= 2
                  if (model == "scripted-c") s[1] += s[1] % 2
                  printf "- {draft: %s, reason: \"%s\", scores: [%d, %d, %d, %d, %d]}\n", letter, reasons[letter], s[1], s[2], s[3], s[4], s[5]
                }
              }'

  - when: ["# Build bead 1", "title: Keep gift card balances"]
    turns:
      - - write:
            path: src/gift-card.js
            text: |
              const balances = new Map([["GIFT-25", 2500]]);

              export function spend(typed, cents) {
                const code = typed.trim().toUpperCase();
                if (!balances.has(code)) throw new Error("We do not know this gift card. Check the code on its back.");
                const paid = Math.min(cents, balances.get(code));
                balances.set(code, balances.get(code) - paid);
                return { paid, left: balances.get(code) };
              }
        - write:
            path: test/gift-card.test.js
            text: |
              import assert from "node:assert/strict";
              import test from "node:test";
              import { spend } from "../src/gift-card.js";

              test("the rest stays on the card", () => {
                assert.deepEqual(spend(" gift-25", 1000), { paid: 1000, left: 1500 });
                assert.deepEqual(spend("GIFT-25", 9000), { paid: 1500, left: 0 });
              });
              test("an unknown code is refused", () => assert.throws(() => spend("NOPE", 1), /do not know/));
        - usage: {tokens: 14200, cost: 0.09}
        - submit:
            summary: "`spend` takes what it can from a card, with tests."
            checks: [{command: node --test test/gift-card.test.js, criteria: [AC2, AC3], test_files: [test/gift-card.test.js]}]
  - when: ["# Build bead 2", "title: Pay at checkout"]
    turns:
      - - write:
            path: src/checkout.js
            text: |
              import { total } from "./basket.js";
              import { spend } from "./gift-card.js";
              import { shipping } from "./shipping.js";

              export function checkout(lines, discountPercent, code) {
                const goods = total(lines, discountPercent);
                const price = goods + shipping(goods);
                if (!code) return { due: price };
                const card = spend(code, price);
                return { card, due: price - card.paid };
              }
        - usage: {tokens: 9600, cost: 0.06}
        - submit: {summary: The card pays after the coupon and shipping.}
  - when: ["# Build bead 3", "title: Show the card on the receipt"]
    turns:
      - - write:
            path: src/receipt.js
            text: |
              import { formatPrice } from "./money.js";

              export function receipt({ card, due }) {
                const paid = card ? [`Gift card: ${formatPrice(card.paid)} paid, ${formatPrice(card.left)} left`] : [];
                return [...paid, `To pay: ${formatPrice(due)}`];
              }
        - usage: {tokens: 5100, cost: 0.03}
        - submit: {summary: The receipt has a line for the card.}
  - when: ["# Build bead 4", "title: Test a whole order"]
    turns:
      - - write:
            path: test/order.test.js
            text: |
              import assert from "node:assert/strict";
              import test from "node:test";
              import { checkout } from "../src/checkout.js";
              import { receipt } from "../src/receipt.js";

              const order = checkout([{ cents: 1000, count: 1 }], 10, "GIFT-25");

              test("a card pays for goods and shipping", () => assert.equal(order.due, 0));
              test("the receipt shows what is left", () => assert.equal(receipt(order)[0], "Gift card: $13.95 paid, $11.05 left"));
        - usage: {tokens: 6800, cost: 0.04}
        - submit:
            summary: One order is followed from basket to receipt.
            checks: [{command: node --test test/order.test.js, criteria: [AC1, AC4], test_files: [test/order.test.js]}]
  - when: ["# Review", paper gift cards]
    turns:
      - - usage: {tokens: 16700, cost: 0.11}
        - submit:
            summary: Each criterion has its code and a test. The card pays last, so free shipping is safe.
            findings: [{path: src/checkout.js, line: 9, text: "The card is charged before the rest is paid. Once payments can fail, this needs a refund.", blocking: false}]
