import { expect, fix, longStory, test } from "./fixture";
import { button, expectChip, log, rail, startChore } from "./support/workspace";

longStory("where no sandbox works, the project chooses once, and can change its mind", async ({ app, page, hand }) => {
  test.skip(process.platform !== "linux", "Only on Linux can a test take the sandbox away.");
  await app.loseSandbox();
  await app.project();
  app.agent({ runs: [{ turns: [[{ sh: "touch other.txt" }, ...fix]] }] });
  const key = await app.chore("Fix the total");
  await app.open({ view: "board", project: "SHOP" });
  await hand.press(button(page, "Play Loop"));
  const dialog = page.getByRole("alertdialog", { name: "Before you walk away" });
  await expect(dialog).toContainText("No sandbox works here");
  await hand.audit(page);
  await hand.press(button(dialog, "Allow edits"));
  await hand.press(button(dialog, "Play Loop"));
  await app.until(key, { chip: "tool_approval", caption: "Run touch other.txt" });

  await app.open({ view: "settings", project: "SHOP" });
  const choice = page.getByRole("region", { name: "No sandbox" });
  await expect(button(choice, "Allow edits")).toHaveAttribute("aria-pressed", "true");
  await hand.press(button(choice, "Run unconfined"));
  await hand.press(button(page.getByRole("alertdialog"), "Run unconfined"));
  await expect(button(choice, "Run unconfined")).toHaveAttribute("aria-pressed", "true");
  await hand.audit(page);
  await app.until(await app.chore("Fix it again"), { chip: "ready_to_confirm" });
});

longStory(
  "a running ticket shows its cost, and a cancelled ticket's snapshot comes back",
  async ({ app, page, hand }) => {
    await app.project();
    const idea = { write: { path: "idea.txt", text: "Worth keeping\n" } };
    const spend = { usage: { tokens: 1200, cost: 1.5 } };
    app.agent({ runs: [{ turns: [[idea, spend, { say: "At work." }, { sleep: "1h" }]] }] });
    const key = await startChore(app);
    await expect(log(page)).toContainText("At work.");
    await expect(page.getByText(/left in this attempt$/)).toBeVisible();
    await expect(page.locator("header")).toContainText("$1.50 · 1.2k tokens");
    await hand.audit(page);

    await app.rope("cancel", key);
    await expectChip(page, "Cancelled");
    await hand.press(rail(page, "Snapshots"));
    await hand.press(button(page, "Restore"));
    await hand.audit(page);
    await hand.press(button(page.getByRole("alertdialog"), "Restore"));
    await expect(page.getByText(/files are on the branch ropewalk\/shop-1-snapshot-/)).toBeVisible();
    expect(await app.sh('git show $(git branch --list "*-snapshot-*"):idea.txt')).toBe("Worth keeping\n");
  },
);
