- title: Accept coupon codes with stray spaces
  body: Customers paste " welcome10 " from the newsletter and get no discount.
  kind: chore
  depth: quick
  priority: 1
- title: Raise the free shipping threshold
  body: Carriers put their rates up, and small orders now ship at a loss.
  kind: chore
  depth: quick
  priority: 2
- title: Show prices with a thousands separator
  body: The espresso machine is listed at $1249.00, which is hard to read.
  kind: chore
  depth: quick
  priority: 2
- title: Round the discount once per basket
  body: Rounding each line first loses up to half a cent per item on large orders.
  kind: chore
  depth: quick
- title: Explain in the README how to run the tests
  body: New contributors keep asking.
  kind: chore
  depth: quick
  priority: 4
- title: Remove the unused tax table
  body: Nothing has imported src/old-tax.js since checkout took over tax.
  kind: chore
  depth: quick
  lane: auto
- title: Add an .editorconfig
  body: Two spaces, UTF-8 and a final newline.
  kind: chore
  depth: quick
  lane: manual
