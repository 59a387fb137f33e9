import { existsSync } from "node:fs";
import { expect, fix, longStory, story, test } from "./fixture";
import { button, expectChip, log, rail, startChore, tab } from "./support/workspace";

longStory("a live log grows, folds, filters and searches", async ({ app, page, hand }) => {
  await app.project();
  app.settings("log_preview: 300");
  const before = [{ think: "Two is one short." }, { sh: "echo counted $((1 + 1))" }, { say: "I will **recount**." }];
  const after = [fix[0], { say: `${"Long. ".repeat(80)}The end.` }, { wait_for: app.path("never") }];
  app.agent({ runs: [{ turns: [[...before, { wait_for: app.path("go") }, ...after]] }] });
  await startChore(app);
  await expect(log(page)).toContainText("I will recount.");
  await expect(log(page)).toContainText("counted 2");
  await expect(page.getByText("left in this attempt")).toBeVisible();
  app.write("go");
  await hand.press(button(log(page), /^Edited/));
  await expect(log(page)).toContainText("+3");
  await expect(log(page)).not.toContainText("The end.");
  await hand.press(button(log(page), "Show the rest"));
  await expect(log(page)).toContainText("The end.");
  await hand.audit(page);

  await hand.choose(page.getByLabel("Kind of entry"), "Thinking");
  await expect(log(page)).toHaveText("ThinkingTwo is one short.");
  await hand.choose(page.getByLabel("Kind of entry"), "Everything");
  await hand.type(page.getByLabel("Search the log"), "RECOUNT");
  await expect(log(page)).toHaveText("I will recount.");
  await expect.poll(() => page.evaluate(() => [...CSS.highlights.get("found")].map(String))).toEqual(["recount"]);
  await hand.audit(page);
  await hand.type(page.getByLabel("Search the log"), "nowhere");
  await expect(page.getByText("Nothing in this log matches")).toBeVisible();

  await hand.press(tab(page, "Diff"));
  await expect(page.getByRole("article", { name: "total.txt" })).toContainText("+3");
  app.write(`${(await app.ticket("SHOP-1")).worktree}/later.txt`, "later\n");
  await hand.press(button(page, "Read the diff again"));
  await expect(page.getByRole("article", { name: "later.txt" })).toBeVisible();
});

story("a long log follows its end, and is read from its start", async ({ app, page, hand }) => {
  await app.project();
  const steps = Array.from({ length: 150 }, (_, n) => [{ think: `Thought ${n}.` }, { say: `Step ${n}.` }]).flat();
  app.agent({ runs: [{ turns: [[...steps, { wait_for: app.path("go") }, { say: "Over." }, { sleep: "1h" }]] }] });
  await startChore(app);
  await expect(log(page).getByText("Step 149.")).toBeInViewport();
  await page.reload();
  await hand.press(button(page, "Start"));
  await expect(log(page).getByText("Step 0.")).toBeInViewport();
  app.write("go");
  await expect.poll(async () => JSON.stringify(await app.call("Log", { key: "SHOP-1", run: 1 }))).toContain("Over.");
  await expect(log(page).getByText("Step 0.")).toBeInViewport();
  await hand.press(button(page, "Latest"));
  await expect(log(page).getByText("Over.")).toBeInViewport();
});

test("a flooded log keeps following until the user scrolls up", async ({ app, page }) => {
  await app.project();
  const flood = [{ sh: "seq 100000" }, { say: "Ready." }, { wait_for: app.path("go") }, { flood: 30_000 }];
  app.agent({ runs: [{ turns: [[...flood, { think: "Enough." }, { sleep: "1h" }]] }] });
  await startChore(app);
  await expect(log(page).getByText("Ready.")).toBeInViewport();
  app.write("go");
  await expect(log(page).getByText("Enough.")).toBeInViewport();
  await expect(button(page, "Latest")).toBeHidden();

  await log(page).hover();
  await page.mouse.wheel(0, -600);
  await expect(log(page).getByText("Enough.")).not.toBeInViewport();
  await button(page, "Latest").click();
  await expect(log(page).getByText("Enough.")).toBeInViewport();
  await log(page).press("PageUp");
  await expect(log(page).getByText("Enough.")).not.toBeInViewport();
  await log(page).press("End");
  await expect(button(page, "Latest")).toBeHidden();
});

longStory("a running ticket is paused, stopped, resumed and blocked", async ({ app, page, hand }) => {
  await app.project();
  app.agent({ runs: [{ turns: [[{ say: "At work." }, { wait_for: app.path("go") }, ...fix]] }] });
  const key = await startChore(app, "--body", "It reads *two*.");
  await expect(log(page)).toContainText("At work.");
  await hand.press(button(page, "Pause after this phase"));
  await hand.press(button(page, "Resume"));
  await expect(button(page, "Pause after this phase")).toBeVisible();
  await hand.press(button(page, "Hard-stop now"));
  await expectChip(page, "Stopped");

  const blocker = await app.chore("Count the stock");
  await hand.press(rail(page, "Ticket"));
  await expect(page.getByText("It reads two.")).toBeVisible();
  await hand.type(page.getByLabel("Add a blocker"), "SHOP-99");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("SHOP-99");
  await hand.type(page.getByLabel("Add a blocker"), "shop-2");
  await page.keyboard.press("Enter");
  await expect(button(page, blocker)).toBeVisible();
  await hand.audit(page);
  await hand.press(button(page, blocker));
  await expect(page.getByRole("heading", { name: "Backlog" }).first()).toBeVisible();
  await app.open({ view: "ticket", key });
  await hand.press(rail(page, "Ticket"));
  await hand.press(button(page, `Remove ${blocker}`));
  await app.until(key, { draft: { blocked_by: [] } });

  await hand.press(button(page, "Re-queue"));
  await app.until(key, { running: true });
  await app.relaunch();
  await hand.press(rail(page, "Agents"));
  await expectChip(page, "Stopped");
  await hand.audit(page);
  app.write("go");
  await hand.press(button(page, "Resume All"));
  await app.until(key, { chip: "ready_to_confirm", bead_list: [{ attempt: 1 }] });
  await hand.press(button(page, "Board"));
  await expect(page.getByRole("heading", { name: "Backlog" })).toBeVisible();
});

longStory("the user takes over, restores a snapshot and hands back", async ({ app, page, hand }) => {
  await app.project();
  for (const name of ["code", "xterm", "xdg-open", "open"])
    app.program(`bin/${name}`, `pwd > ${app.path(`${name}.log`)}`);
  app.settings("terminal: [xterm]");
  const crash = [{ write: { path: "idea.txt", text: "Worth keeping\n" } }, { exit: 1 }];
  app.agent({ runs: [{ turns: [crash] }] });
  app.settings("bead_attempts: 1");
  const key = await startChore(app);
  const opened = (name) => expect.poll(() => existsSync(app.path(`${name}.log`))).toBe(true);
  await expectChip(page, "Failed");
  app.agent({ runs: [{ turns: [[{ say: "At work." }, { sleep: "1h" }]] }] });
  await hand.press(button(page, "Retry"));
  await expect(log(page)).toContainText("At work.");
  await hand.press(rail(page, "Snapshots"));
  await expect(page.getByRole("article", { name: "idea.txt" })).toContainText("Worth keeping");
  await expect(button(page, "Restore")).toBeDisabled();

  await hand.press(button(page, "Hard-stop now"));
  await hand.press(button(page, "Take over"));
  await opened("code");
  await hand.press(button(page, "Open in terminal"));
  await opened("xterm");
  await hand.press(button(page, "Open folder"));
  await opened(process.platform === "darwin" ? "open" : "xdg-open");
  await app.sh("rm ../code.log");
  await hand.press(button(page, "Open in editor"));
  await opened("code");
  await hand.audit(page);

  await hand.press(button(page, "Restore"));
  await hand.press(button(page.getByRole("alertdialog"), "Restore"));
  await expect(page.getByText("The snapshot's files are in the worktree.")).toBeVisible();
  app.write(`${(await app.ticket(key)).worktree}/total.txt`, "3\n");
  app.agent({ runs: [{ turns: [[fix[1]]] }] });
  await hand.press(button(page, "Hand back"));
  await expectChip(page, "Gate");
  await expect(page.getByRole("article")).toHaveText([/Worth keeping/, /total\.txt/]);
});

test("arrows walk the rail, and long text fits the smallest window", async ({ app, page }) => {
  await page.setViewportSize({ width: 1024, height: 640 });
  await app.project({ github: true });
  const key = await app.chore(`合計を直す ${"unbroken".repeat(50)}`);
  await app.rope("start", key);
  await app.open({ view: "ticket", key });
  for (const name of ["Merge PR & Finish", "Request changes", "More actions", "Board"]) {
    await expect(button(page, name)).toBeInViewport({ ratio: 1 });
  }
  await rail(page, "Confirm").press("ArrowDown");
  await expect(rail(page, "Clean up")).toHaveAttribute("aria-current", "page");
  await expect(page.getByText("The ticket has not come to this phase.")).toBeVisible();

  await app.call("Act", { key, action: "delete" });
  await expect(page.getByRole("alert")).toContainText(key);
});
