import { expect, fix, longStory, story } from "./fixture";
import { button, expectChip, log, rail, startChore, stopPanel, tab } from "./support/workspace";

story("commands are trusted, and a half-typed answer survives a crash", async ({ app, page, hand }) => {
  await app.project({ trust: false });
  const ask = { question: "Which **total** is right? <img src=x onerror=alert(1)>", options: ["Three", "Four"] };
  app.agent({ runs: [{ turns: [[{ ask }], [{ when: "Three, as counted" }, ...fix]] }] });
  await startChore(app);
  await expect(stopPanel(page)).toContainText("grep -qx 3 total.txt");
  await hand.audit(page);
  await hand.press(button(page, "Trust these commands"));

  const answer = page.getByLabel("Your answer");
  await expect(stopPanel(page)).toContainText("Which total is right?");
  await expect(stopPanel(page).locator("img")).toHaveCount(0);
  await expect(button(page, "Answer")).toBeDisabled();
  await hand.press(button(page, "Four"));
  await hand.press(button(page, "Three"));
  await expect(answer).toHaveValue("Three");
  await hand.type(answer, "Three, as counted");
  await hand.audit(page);
  await app.relaunch("SIGKILL");
  await expect(answer).toHaveValue("Three, as counted");
  await hand.press(button(page, "Answer"));
  await expectChip(page, "Ready to confirm");
});

longStory("a failure is retried plainly, with a note and on another seat", async ({ app, page, hand }) => {
  await app.project();
  const wrong = (text) => [
    [{ say: text }, { write: { path: "total.txt", text: "4\n" } }, { submit: { summary: "Four." } }],
  ];
  app.agent({
    runs: [{ when: "Count again", turns: wrong("I counted again.") }, { turns: wrong("It must be four.") }],
  });
  app.agent({ models: ["small", "large"], runs: [{ turns: [fix] }] }, "other");
  app.settings("bead_attempts: 1");
  const key = await startChore(app);
  await expect(stopPanel(page).getByRole("heading")).toHaveText("The check “test” is already red on trunk");
  await hand.press(button(page, "Have it fixed"));
  await expect(stopPanel(page).getByRole("heading")).toHaveText("Implement failed");
  await expect(button(stopPanel(page), "Cancel")).toBeVisible();
  await hand.press(stopPanel(page).getByText("Details", { exact: true }));
  await expect(stopPanel(page).getByText("grep -qx 3 total.txt").first()).toBeVisible();
  await hand.audit(page);

  await hand.press(button(page, "Retry"));
  await app.until(key, { chip: "failed", runs: { length: 3 } });
  await hand.type(page.getByLabel("Message to the agent"), "Count again");
  await page.keyboard.press("Control+Enter");
  await app.until(key, { chip: "failed", runs: { length: 4 } });
  await expect(log(page)).toContainText("I counted again.");
  await hand.choose(page.getByRole("combobox", { name: "Run" }), "Attempt 2: Failed");
  await expect(log(page)).toContainText("It must be four.");

  await hand.press(button(page, "Retry on another seat"));

  await hand.choose(page.getByLabel("Agent", { exact: true }), "other");
  await hand.choose(page.getByLabel("Model"), "large");
  await hand.audit(page);
  await hand.press(button(page.getByRole("dialog"), "Retry on another seat"));
  await expectChip(page, "Ready to confirm");

  await hand.press(rail(page, "Agents"));
  const runs = page.getByRole("table", { name: "Runs" });
  await expect(runs.getByRole("row").last()).toContainText("large");
  await hand.press(button(runs, /attempt 3/));
  await expect(log(page)).toContainText("I counted again.");
  await hand.audit(page);
  await hand.press(rail(page, "Implement"));
  await hand.press(tab(page, "Details"));
  await expect(page.getByRole("tabpanel")).toContainText("Count again");
});

story("a limit, a sign-in and a ceiling each offer their way on", async ({ app, page, hand }) => {
  await app.project();
  const turns = [
    [{ fail: "usage_limit" }],
    [{ fail: "sign_in" }],
    [{ usage: { tokens: 900, cost: 30 } }, { sleep: "1h" }],
    fix,
  ];
  app.agent({ runs: [{ turns }] });
  await startChore(app);
  await expect(stopPanel(page)).toContainText(/It tries again by itself in \d+:\d\d/);
  await hand.audit(page);
  await hand.press(button(page, "Try now"));
  await expect(stopPanel(page).getByRole("alert")).toContainText(/sign in/i);
  await hand.press(button(page, "Continue"));
  await expectChip(page, "Cost ceiling");
  await expect(stopPanel(page)).toContainText("$30.00");
  await hand.audit(page);
  await hand.press(button(page, "Raise the ceiling"));
  await expectChip(page, "Ready to confirm");
});

longStory(
  "a secret stops the commit until it is overruled, and Cancel ends the ticket",
  async ({ app, page, hand }) => {
    await app.project();
    const madeUp = ["ghp", "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"].join("_");
    app.agent({ runs: [{ turns: [[{ write: { path: "keys.js", text: `token = "${madeUp}"\n` } }, ...fix]] }] });
    const key = await startChore(app);
    await expect(stopPanel(page)).toContainText("keys.js");
    await expect(page.getByRole("article", { name: "keys.js" })).toBeVisible();
    await hand.audit(page);
    await hand.press(button(page, "These are not secrets"));
    await hand.press(button(page.getByRole("alertdialog"), "These are not secrets"));
    await expectChip(page, "Ready to confirm");

    await hand.press(button(page, "More actions"));
    await hand.press(page.getByRole("menuitem", { name: "Cancel" }));
    await hand.press(button(page, "Cancel ticket"));
    await app.until(key, { phase: "cancelled" });
    await expectChip(page, "Cancelled");
    await hand.audit(page);
    await hand.press(button(page, "More actions"));
    await hand.press(page.getByRole("menuitem", { name: "Delete" }));
    await hand.press(button(page.getByRole("alertdialog"), "Delete"));
    await expect(page.getByRole("heading", { name: "Backlog" })).toBeVisible();
    expect(await app.rope("list")).toEqual([]);
  },
);

story("a supervised agent's calls are denied and allowed", async ({ app, page, hand }) => {
  await app.project();
  app.settings("permissions: supervised");
  app.agent({ runs: [{ turns: [[{ sh: "touch a\ntouch b" }, { sh: "touch c" }, ...fix]] }] });
  await startChore(app);
  await expectChip(page, "Tool approval");
  await expect(stopPanel(page)).toContainText(/touch a\s+touch b/);
  await hand.audit(page);
  await hand.press(button(page, "Deny"));
  await expect(stopPanel(page)).toContainText("touch c");
  await hand.press(button(page, "Allow once"));
  await expect(stopPanel(page)).toContainText("+3");
  await hand.press(button(page, "Allow for this ticket"));
  await expectChip(page, "Ready to confirm");
});
