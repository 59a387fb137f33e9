import { expect, expectAccessible, fix, story, test } from "./fixture";
import {
  card,
  cards,
  column,
  file,
  holdAgent,
  inspector,
  menuItem,
  openBoard,
  question,
  sheet,
  title,
} from "./support/board";
import { button } from "./support/workspace";

const heading = (page) => page.getByRole("heading", { level: 1 });

story("Home gathers what needs the user across projects", async ({ app, page, hand }) => {
  await app.project();
  await app.project({ key: "API" });
  await app.open({ view: "home" });
  await expect(page.getByText("Nothing needs you")).toBeVisible();
  app.agent({ runs: [{ when: "Slow", turns: [[{ wait_for: app.path("go") }, ...fix]] }, { turns: [fix] }] });
  const [ready, slow] = [await file(app, "Fix the total"), await file(app, "Slow work", {}, "API")];
  for (const key of [ready, slow]) await app.call("Act", { key, action: "start" });
  await app.until(slow, { phase: "implement" });
  await app.call("Act", { key: slow, action: "stop" });

  const [needs, away] = ["Needs you", "While you were away"].map((name) => page.getByRole("region", { name }));
  await expect(needs).toContainText("Ready to confirm");
  await expect(button(page, "shop")).toHaveAccessibleDescription("1 needs you");
  await hand.audit(page);
  await hand.press(button(away, "Fix the total"));
  await expect(heading(page)).toHaveText("Fix the total");
  await hand.press(button(page, "Home"));
  await hand.press(button(page, "Mark as seen"));
  await expect(away).toHaveCount(0);
  app.write("go");
  await hand.press(button(page, "Resume All"));
  await expect(cards(needs)).toHaveCount(2);
  await expect(away.getByRole("listitem")).toHaveCount(1);
  await hand.press(button(needs, "Slow work"));
  await expect(heading(page)).toHaveText("Slow work");

  for (const name of ["api", "Settings", "shop"]) {
    await hand.press(button(page.getByRole("navigation", { name: "Projects" }), name));
    await expect(heading(page)).toHaveText(name);
  }
  for (const name of ["Keyboard shortcuts", "Attach a folder", "Search"]) {
    await hand.press(button(page, name));
    await expect(page.getByRole("dialog")).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(button(page, name)).toBeFocused();
  }
});

story("closing over live work asks, and a notification opens its ticket", async ({ app, page, hand }) => {
  await app.project();
  holdAgent(app);
  const key = await file(app, "Fix the total");
  await app.call("Act", { key, action: "start" });
  await openBoard(app);
  await expect(card(column(page, "build"), key)).toBeVisible();
  await app.emit("open-ticket", key);
  await expect(heading(page)).toHaveText("Fix the total");
  await app.emit("confirm-close", 1);
  await expect(question(page)).toContainText("Quit with 1 live ticket?");
  await hand.audit(page);
  await hand.press(button(page, "Keep working"));
  await expect(question(page)).toHaveCount(0);
  expect((await app.ticket(key)).chip).toBe("advancing");
  await app.emit("confirm-close", 1);
  await hand.press(button(page, "Stop and quit"));
  await expect(() => app.until(key, { chip: "stopped" })).toPass();
});

story("the window takes over from rope run", async ({ app, page, hand }) => {
  await app.project();
  holdAgent(app);
  const key = await file(app, "Fix the total");
  await app.quit();
  const engine = app.rope("run").catch(() => {});
  await app.until(key, { phase: "implement", running: true });
  await openBoard(app);
  await expect(card(column(page, "build"), key)).toContainText("Advancing");
  await hand.audit(page);
  await hand.press(button(page, "Take over"));
  await engine;
  await expect(card(page, key)).toContainText("Stopped");
  await expect(page.getByText("is running the engine")).toHaveCount(0);
});

test("the palette finds tickets and runs commands", async ({ app, page }) => {
  await app.project();
  await app.project({ key: "API" });
  holdAgent(app);
  const key = await file(app, "Fix the total");
  await file(app, "Rate limits", { body: "Answer with a leaky bucket." }, "API");
  const run = async (text: string, option = text) => {
    await page.keyboard.press("ControlOrMeta+k");
    await page.getByRole("combobox").fill(text);
    await expect(page.getByRole("option", { selected: true })).toContainText(option);
    await page.keyboard.press("Enter");
  };
  await openBoard(app);
  await button(page, "Search").click();
  await page.getByRole("combobox").fill("zebra");
  await expect(page.getByText("Nothing matches “zebra”.")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("combobox").fill("leaky");
  await page.getByRole("option", { name: "Rate limits" }).click();
  await expect(inspector(page)).toContainText("leaky bucket");

  await run("go to shop", "Go to shop");
  await run(key.toLowerCase(), "Fix the total");
  await expect(inspector(page)).toContainText("Fix the total");
  await run("auto lane", "Move to the Auto lane");
  await expect(button(inspector(page), "Play")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+k");
  await expect(page.getByRole("option", { name: "Edit Draft" })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await run("Play");
  await expect(card(column(page, "build"), key)).toContainText("Advancing");
  await page.keyboard.press("ArrowDown");
  await run("Quit");
  await button(page, "Keep working").click();
  await title(card(page, key)).focus();
  await run("Hard-stop now");
  await expect(card(page, key)).toContainText("Stopped");
  await run("Project settings");
  await expect(heading(page)).toHaveText("Settings");
  await button(page.getByRole("navigation", { name: "Projects" }), "api").click({ button: "right" });
  await menuItem(page, "Close project").click();
  await expect(question(page)).toContainText("Close api?");
});

test("shortcuts reach the board, and leave typing alone", async ({ app, page }) => {
  await app.project();
  holdAgent(app);
  const key = await file(app, "Fix the total");
  const press = (keys: string) => page.keyboard.press(keys);
  await openBoard(app);
  await button(page, "Play Loop").hover();
  await expect(page.getByRole("tooltip")).toContainText("Run everything in the Loop");
  await press("j");
  await press("Enter");
  await expect(inspector(page)).toBeVisible();
  await press("e");
  await expect(page.getByLabel("Title")).toBeFocused();
  await press("End");
  await page.keyboard.type(" h1P?");
  await press("ControlOrMeta+Enter");
  await expect(title(card(page, key))).toHaveText("Fix the total h1P?");
  await press("Escape");
  await expect(inspector(page)).toHaveCount(0);

  for (const [keys, name] of [
    ["c", "New Ticket"],
    ["/", "Search"],
    ["?", "Keyboard shortcuts"],
  ]) {
    await press(keys);
    await expect(sheet(page, name)).toBeVisible();
    if (keys === "?") await expectAccessible(page);
    await press("Escape");
  }
  await press("1");
  await expect(cards(page)).toHaveCount(0);
  await press("Escape");
  await expect(title(card(page, key))).toBeFocused();
  await press("a");
  await expect(button(page, "Hide archived")).toBeVisible();
  await press("Shift+P");
  await expect(title(card(column(page, "build"), key))).toBeFocused();
  await press("Enter");
  await expect(heading(page)).toContainText("Fix the total");
  await press("Escape");
  await expect(title(card(page, key))).toBeFocused();
  for (const [keys, name] of [
    ["h", "Home"],
    ["b", "shop"],
    ["ControlOrMeta+,", "Settings"],
    ["ControlOrMeta+1", "shop"],
  ]) {
    await press(keys);
    await expect(heading(page)).toHaveText(name);
  }
});
