import { expect, longStory, story } from "./fixture";
import { plan, says, view } from "./support/planning";
import { button, expectChip, log, rail, startChore, stopPanel, tab } from "./support/workspace";

const node = (page, id) =>
  page
    .getByRole("list", { name: "Beads" })
    .getByRole("button")
    .nth(id - 1);
const section = (page, title) => page.locator("section", { has: page.getByRole("heading", { name: title }) });
const write = (path, text = "3\n") => ({ write: { path, text } });
const done = (summary) => ({ submit: { summary } });

const beads = [
  ["Correct the total", [], "total.txt"],
  ["Write the receipt", [1], "receipt.txt"],
  ["Write the invoice", [1], "invoice.txt"],
  ["List the documents", [2, 3], "index.txt"],
].map(([title, after, file], at) => ({ id: at + 1, title, after, file }));

const diamond = [
  says("# Draft the blueprint", {
    beads: beads.map(({ file, ...bead }) => ({
      ...bead,
      description: `Write ${file}.`,
      criteria: ["AC1", "AC2"],
      checks: [`grep 3 ${file}`],
    })),
  }),
  says("# Expand", { beads: beads.map(({ id, file }) => ({ id, files: [file], labels: [] })) }),
  says("# Draft the test plan", {
    checks: [
      { command: "cat receipt.txt; touch left.log", criteria: ["AC2"], test_files: ["receipt.txt"] },
      { command: "no-such-runner", criteria: ["AC1"], test_files: ["total.txt"] },
    ],
  }),
];

longStory("parallel beads are watched, one is retried with a note, and all is tested", async ({ app, page, hand }) => {
  app.program("bin/my-editor", `echo "$1" > ${app.path("opened")}`);
  app.settings("editor: my-editor\nbead_attempts: 1");
  const wait = { wait_for: app.path("go") };
  await plan(app, "none", [
    ...diamond,
    {
      when: "# Build bead 2",
      turns: [[{ say: "Laying it out." }, wait, write("receipt.txt"), done("Receipt added.")]],
    },
    { when: ["# Build bead 3", "Use the total"], turns: [[write("invoice.txt"), done("Invoice added.")]] },
    { when: "# Build bead 3", turns: [[write("invoice.txt", "none\n"), wait, done("All tests pass.")]] },
    { when: "# Build bead 4", turns: [[write("index.txt"), done("Listed.")]] },
  ]);
  await expect(page.getByText("1 of 4 done · 2 running")).toBeVisible({ timeout: 60_000 });
  await expect(node(page, 1)).toContainText("Done");
  for (const id of [2, 3]) await expect(node(page, id)).toContainText(/Running\d+:\d\d left/);
  await expect(node(page, 4)).toContainText("Waitingfor 2, 3");
  await expect(log(page)).toContainText("Laying it out.");
  await hand.audit(page);

  await hand.press(node(page, 3));
  await expect(log(page)).toContainText("Editedinvoice.txt");
  await hand.press(tab(page, "Details"));
  await hand.press(button(page, "Open in editor: bead 3"));
  const { worktree } = (await app.ticket("SHOP-1")).bead_list[2];
  await expect.poll(() => app.sh("cat opened || true", ".")).toBe(`${worktree}\n`);
  await hand.press(tab(page, "Diff"));
  await expect(page.getByRole("article")).toHaveText([/invoice\.txt.*none/s]);
  app.sh(`echo later >> '${worktree}/invoice.txt'`, ".");
  await expect(page.getByRole("article")).toHaveText([/invoice\.txt.*none.*later/s]);

  app.write("go");
  await expect(stopPanel(page)).toContainText("Bead 3: Write the invoice");
  await expect(node(page, 3)).toContainText("Failedafter 1 attempt");
  await hand.press(tab(page, "Input"));
  await expect(section(page, "Prompt")).toContainText("# Build bead 3");
  await expect(section(page, "Follow-up 1")).toContainText("grep 3 invoice.txt");
  await hand.audit(page);
  await hand.type(page.getByLabel("Message to the agent"), "Use the total");
  await hand.press(button(page, "Retry with extra note"));
  await app.until("SHOP-1", { beads_done: 4 });
  await expectChip(page, "Ready to confirm");

  await hand.press(rail(page, "Implement"));
  await hand.press(node(page, 3));
  await hand.press(tab(page, "Details"));
  await expect(section(page, "Failed attempts")).toContainText("stayed red");
  await expect(section(page, "Your notes")).toContainText("Use the total");
  await expect(section(page, "Commit failures")).toBeHidden();
  await hand.press(tab(page, "Output"));
  await expect(view(page)).toContainText(/Invoice added\..*grep 3 invoice\.txt.*Passed/s);

  await hand.press(rail(page, "Test"));
  await expect(section(page, "Drafted test plan").getByRole("listitem")).toHaveText([
    /cat receipt.*Ran/,
    /no-such-runnerDropped.*does not exist/,
  ]);
  await expect(section(page, "Delivered files").getByRole("listitem")).toHaveCount(4);
  await expect(section(page, "Local-only files").getByRole("listitem")).toHaveText(["left.log"]);
  await hand.press(button(page, /^Log of cat receipt/));
  await expect(log(page)).toHaveText(/^\$ cat receipt\.txt; touch left\.logDone3\s*$/);
  await hand.audit(page);
});

story("a test that is red on the base is accepted by name, and the choice forgotten", async ({ app, page, hand }) => {
  const moody =
    "if test -f $TMPDIR/mood; then rm $TMPDIR/mood; else touch $TMPDIR/mood; echo not ok 1 - clock; false; fi";
  const checks = { test: "echo not ok 1 - refunds; echo ok 2 - totals; false", moody };
  await app.project({ files: { "total.txt": "2\n", ".ropewalk.yaml": JSON.stringify({ checks }) } });
  await startChore(app);
  await expect(stopPanel(page).getByRole("heading").first()).toHaveText("The check “test” is already red on trunk");
  await expect(stopPanel(page).getByRole("listitem")).toHaveText(["refunds"]);
  await expectChip(page, "Gate");
  await expect(log(page)).toContainText("Trying the red check on the base");
  await expect(log(page)).not.toContainText("cut short");
  await hand.audit(page);
  await hand.press(button(page, "Accept for this project"));
  await expectChip(page, "Ready to confirm");

  await hand.press(rail(page, "Test"));
  const report = section(page, "Checks").first();
  await expect(report).toContainText(/Accepted.*Flaky/s);
  await expect(report.getByRole("list", { name: "Failing tests of test" })).toHaveText("refunds");
  await expect(report.getByRole("list", { name: "Failing tests of moody" })).toHaveText("clock");
  await hand.press(button(page, "Log of moody"));
  await expect(log(page)).toContainText(/Failed.*Done/s);
  await hand.audit(page);

  await hand.press(rail(page, "Setup plan"));
  await hand.press(button(page, "Open the project's plan"));
  await expect(section(page, "Red on the base")).toContainText("testAcceptedrefunds");
  await hand.press(button(page, "Forget these choices"));
  await hand.press(button(page, "Forget"));
  await expect(section(page, "Red on the base")).toHaveCount(0);
  expect((await app.rope("setup")).reds).toEqual([]);
});
