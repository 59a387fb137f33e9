import { expect, expectAccessible, story, tabTo, test } from "./fixture";
import {
  card,
  cards,
  chooseOn,
  column,
  file,
  holdAgent,
  menuItem,
  openBoard,
  pressOn,
  question,
  title,
} from "./support/board";
import { button } from "./support/workspace";

story("the Loop plays past its foreseen stops, and the counters filter", async ({ app, page, hand }) => {
  await app.project({ trust: false });
  const release = holdAgent(app);
  await openBoard(app);
  await expect(page.getByText("Loop idle")).toBeVisible();
  await expect(button(page, "Play Loop")).toBeDisabled();
  await expect(page.getByRole("heading", { level: 2 })).toHaveText([
    "Backlog",
    "Spec",
    "Strategy",
    "Build",
    "Review",
    "Done",
  ]);

  const key = await file(app, "Fix the total", { lane: "manual", labels: ["money"] });
  await file(app, "Later", { lane: "manual" });
  await hand.press(button(card(page, key), "Lane: Manual"));
  await hand.press(menuItem(page, "Loop"));
  await expect(page.getByText("Loop paused")).toBeVisible();

  await hand.press(button(page, "Play Loop"));
  await expect(question(page)).toContainText("grep -qx 3 total.txt");
  await hand.audit(page);
  await hand.press(button(page, "Not now"));
  await hand.press(button(page, "Play Loop"));
  await hand.press(button(page, "Trust these commands"));
  await hand.press(button(question(page), "Play Loop"));
  await expect(card(column(page, "build"), key)).toContainText("Advancing");
  await expect(button(card(page, key), "Lane: Loop")).toBeDisabled();

  // Running the checks on the base takes longer, so that stop is told after Play.
  await expect(page.getByRole("alert")).toContainText("“test” is already red on trunk");
  await hand.audit(page);
  await hand.press(button(page, "Details"));
  await expect(button(question(page), "Accept for this project")).toBeVisible();
  await hand.press(button(page, "Keep playing"));
  await hand.press(button(page, "Dismiss"));
  await expect(page.getByRole("alert")).toHaveCount(0);

  for (const [counter, shown] of [
    ["1 advancing", 1],
    ["0 need you", 0],
    ["1 in the Loop", 1],
    ["1 in the Loop", 2],
  ] as const) {
    await hand.press(button(page, counter));
    await expect(cards(page)).toHaveCount(shown);
  }
  release();
  await expect(button(page, "1 needs you")).toBeVisible();
  await hand.press(button(page, "Pause Loop"));
  await expect(page.getByText("Loop paused")).toBeVisible();
  await hand.press(button(card(page, key), "Review"));
  await hand.press(button(page, "Board"));
  await hand.press(button(card(page, key), "Merge & Finish"));
  await expect(card(column(page, "done"), key)).toContainText("Merged into trunk");
  expect(await app.sh("git show trunk:total.txt")).toBe("3\n");
});

story("a running card is paused, stopped, taken over and handed back", async ({ app, page, hand }) => {
  await app.project();
  app.program("bin/editor", `echo "$1" >${app.path("opened")}`);
  app.settings(`editor: [${app.path("bin/editor")}]`);
  const release = holdAgent(app);
  const key = await file(app, "Fix the total", { lane: "auto" });
  const running = card(column(page, "build"), key);
  await openBoard(app);
  await hand.press(button(card(page, key), "Play"));
  await app.until(key, { phase: "implement", running: true });
  await page.getByRole("heading", { level: 1 }).click();
  await expect(button(running, "Hard-stop now")).toBeHidden();

  await pressOn(hand, running, "Pause after this phase");
  await expect(running).toContainText("then pausing");
  await pressOn(hand, running, "Resume");
  await expect(running).not.toContainText("then pausing");
  for (const restart of [button(running, "Re-queue"), button(running, "Play"), button(page, "Resume All")]) {
    await pressOn(hand, running, "Hard-stop now");
    await expect(running).toContainText("worktree kept");
    await hand.press(restart);
    await expect(running).toContainText("Advancing");
  }
  await pressOn(hand, running, "Hard-stop now");
  await expect(running).toContainText("Stopped");
  await hand.audit(page);
  await hand.press(button(running, "Take over"));
  await expect(button(running, "Lane: Manual")).toBeVisible();
  const { worktree } = await app.ticket(key);
  await expect(() => expect(app.read("opened")).toContain(worktree)).toPass();
  release();
  await hand.press(button(running, "Hand back"));
  await expect(card(page, key)).toContainText("Gate");
});

story("cards are cancelled, archived, followed up and deleted", async ({ app, page, hand }) => {
  await app.project();
  const [parent, plain] = [await file(app, "Parent"), await file(app, "Plain")];
  const child = await file(app, "Child", { parent });
  await app.call("Act", { key: parent, action: "cancel" });
  await openBoard(app);
  await chooseOn(hand, card(page, plain), "Cancel");
  await hand.press(button(page, "Cancel ticket"));
  await expect(cards(column(page, "done"))).toHaveCount(2);

  await hand.press(button(page, "Done actions"));
  await hand.press(menuItem(page, "Archive 1 Finished Ticket"));
  await expect(question(page).getByRole("listitem")).toHaveText(`${parent}ParentIt has open children.`);
  await hand.audit(page);
  await hand.press(button(page, "Archive"));
  await expect(card(page, plain)).toHaveCount(0);
  await hand.press(button(page, "Show archived (1)"));
  await expect(card(page, plain)).toContainText("Archived");
  await chooseOn(hand, card(page, plain), "Unarchive");
  await hand.press(button(page, "Hide archived"));

  await chooseOn(hand, card(page, plain), "Follow up");
  await expect(button(page.getByRole("complementary"), plain)).toBeVisible();
  await chooseOn(hand, card(page, child), "Delete");
  await hand.press(button(question(page), "Delete"));
  await expect(card(page, child)).toHaveCount(0);
});

test("the pill pages by click, drag and key, and each project keeps its position", async ({ app, page }) => {
  await app.project();
  await app.project({ key: "API" });
  await page.setViewportSize({ width: 1024, height: 640 });
  await openBoard(app);
  const pill = page.getByRole("slider", { name: "Page across the columns" });
  await pill.click({ position: { x: 176, y: 10 } });
  await expect(column(page, "done")).toBeInViewport({ ratio: 1 });
  await button(page, "api").click();
  await expect(column(page, "backlog")).toBeInViewport({ ratio: 1 });
  await button(page, "shop").click();
  await expect(column(page, "done")).toBeInViewport({ ratio: 1 });
  await app.relaunch();
  await expect(column(page, "done")).toBeInViewport({ ratio: 1 });

  await pill.dragTo(pill, { sourcePosition: { x: 150, y: 10 }, targetPosition: { x: 2, y: 10 } });
  await expect(column(page, "backlog")).toBeInViewport({ ratio: 1 });
  await tabTo(pill);
  await page.keyboard.press("ArrowRight");
  await expect(column(page, "backlog")).not.toBeInViewport({ ratio: 0.1 });
  await page.setViewportSize({ width: 1700, height: 640 });
  await expect(pill).toBeHidden();
});

test("a long column draws only what is in view, and the arrow keys walk it", async ({ app, page }) => {
  await app.project();
  for (let n = 1; n <= 120; n++) await file(app, `Idea ${n}`);
  await app.call("Act", { key: "SHOP-120", action: "cancel" });
  await openBoard(app);
  await expect(card(page, "SHOP-119")).toBeVisible();
  for (let n = 119; n > 95; n--) {
    await page.keyboard.press("ArrowDown");
    await expect(title(card(page, `SHOP-${n}`))).toBeFocused();
    await expect(card(page, `SHOP-${n - 1}`)).toBeAttached();
  }
  await page.keyboard.press("ArrowRight");
  await expect(title(card(page, "SHOP-120"))).toBeFocused();

  await column(page, "backlog").hover();
  await expect(async () => {
    await page.mouse.wheel(0, 50_000);
    await expect(card(page, "SHOP-1")).toBeInViewport({ timeout: 500 });
  }).toPass();
  expect(await cards(page).count()).toBeLessThan(20);
  await app.call("Act", { key: "SHOP-119", action: "cancel" });
  await card(page, "SHOP-119").click();
  await button(page, "Board").click();
  await expect(card(page, "SHOP-2")).toBeInViewport();
  await card(page, "SHOP-1").click({ button: "right" });
  await expect(menuItem(page, "Edit")).toBeVisible();
  await expectAccessible(page);
});

test("a double click does not start the card that slides under the pointer", async ({ app, page }) => {
  await app.project();
  holdAgent(app);
  const [below, top] = [await file(app, "Below"), await file(app, "Top")];
  await openBoard(app);
  await button(card(page, top), "Run spec").click();
  await expect(card(column(page, "build"), top)).toBeVisible();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expect(button(card(page, below), "Run spec")).toBeFocused();
  expect((await app.ticket(below)).phase).toBe("draft");
});

test("a running ticket gets an ETA once its project has a history", async ({ app, page }) => {
  await app.project();
  const slow = [{ sh: "sleep 3" }, { write: { path: "total.txt", text: "3\n" } }, { submit: { summary: "Done." } }];
  app.agent({ runs: [{ when: "First", turns: [slow] }, { turns: [[{ wait_for: app.path("never") }]] }] });
  await app.call("Act", { key: await file(app, "First"), action: "start" });
  const key = await file(app, "Second");
  await openBoard(app);
  await expect(card(page, "SHOP-1")).toContainText("Advancing");
  await expect(card(page, "SHOP-1")).not.toContainText(" min");
  await button(card(page, "SHOP-1"), "Merge & Finish").waitFor();
  await app.rope("finish", "SHOP-1");
  await app.call("Act", { key, action: "start" });
  await expect(card(page, key)).toContainText("under 1 min");
  await title(card(page, key)).click();
  await expect(page.locator("header").getByText("under 1 min left")).toBeVisible();
});
