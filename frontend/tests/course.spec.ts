import { expect, fix, longStory } from "./fixture";
import { button, startChore, stopPanel } from "./support/workspace";

const done = { submit: { summary: "Done." } };

longStory("a running agent is steered, and its ticket revised", async ({ app, page, hand }) => {
  await app.project();
  app.agent({
    runs: [
      { when: "which the revision added", turns: [[{ sh: "echo > receipt.txt" }, done]] },
      { when: "was built before the revision", turns: [[{ sh: "echo red > paint.txt" }, done]] },
      {
        turns: [
          [{ wait_for: app.path("go") }, ...fix],
          [{ when: "Paint it blue" }, { sh: "echo blue > paint.txt" }, done],
        ],
      },
    ],
  });
  const criteria = "Acceptance criteria:\n- The total is 3.\n- The till is blue.\n- It prints in colour.";
  await startChore(app, "--body", criteria);
  const steering = page.getByRole("region", { name: "Steer" });
  await hand.type(steering.getByRole("textbox"), "Paint it blue");
  await hand.press(steering.getByRole("button", { name: "Steer" }));
  await expect(steering.getByRole("listitem")).toHaveText(/At its next turn.*Paint it blue/);
  await hand.audit(page);
  app.write("go");
  await expect(stopPanel(page)).toContainText("Review and finish");
  await expect(steering).toBeHidden();

  await hand.press(button(page, "More actions"));
  await hand.press(page.getByRole("menuitem", { name: "Revise spec" }));
  const sheet = page.getByRole("dialog");
  await expect(sheet.getByRole("button", { name: "Revise", exact: true })).toBeDisabled();
  await hand.type(sheet.getByRole("textbox", { name: "AC2" }), "The till is red.");
  await hand.press(sheet.getByRole("button", { name: "Remove AC3" }));
  await hand.press(sheet.getByRole("button", { name: "Add a criterion" }));
  await hand.type(sheet.getByRole("textbox", { name: "New 1" }), "There is a receipt.");
  const effects = sheet.getByRole("region", { name: "What happens to the beads" }).getByRole("listitem");
  await expect(effects).toHaveText([/Redone.*Bead 1.*AC2, AC3/, /Added.*Bead 3.*There is a receipt.*AC4/]);
  await hand.audit(page);
  await hand.press(sheet.getByRole("button", { name: "Revise", exact: true }));
  await app.until("SHOP-1", { chip: "ready_to_confirm", beads_done: 3 });
  expect(await app.sh(`git show ${(await app.ticket("SHOP-1")).branch}:paint.txt`)).toBe("red\n");
});

longStory("the radar names a conflict, and Land all lands the rest", async ({ app, page, hand }) => {
  await app.project({ files: { "paint.txt": "white\n", ".ropewalk.yaml": "checks: {test: test -f paint.txt}\n" } });
  const writes = (title: string, script: string) => ({ when: `\n${title}\n`, turns: [[{ sh: script }, done]] });
  app.agent({
    runs: [
      { when: "The base has moved on", turns: [[{ sh: "echo purple > paint.txt" }, done]] },
      writes("Paint the till red", "echo red > paint.txt"),
      writes("Paint the till blue", "echo blue > paint.txt"),
      writes("Add a receipt", "echo > receipt.txt"),
    ],
  });
  for (const title of ["Paint the till red", "Paint the till blue", "Add a receipt"]) await app.chore(title);
  await app.call("SetLoop", { project: "SHOP", playing: true });
  await app.open({ view: "board", project: "SHOP" });
  const card = (key: string) => page.getByRole("article", { name: key });
  await app.until("SHOP-3", { chip: "ready_to_confirm" });
  await expect(card("SHOP-1")).toContainText("Conflicts with SHOP-2 in paint.txt");

  await hand.press(button(page, "Land all"));
  const dialog = page.getByRole("alertdialog");
  await expect(dialog.getByRole("listitem")).toHaveText([/SHOP-3/, /SHOP-1.*Conflicts with SHOP-2/, /SHOP-2/]);
  await hand.press(dialog.getByRole("checkbox", { name: /SHOP-3/ }));
  await expect(dialog).toContainText("Land 2 tickets?");
  await hand.audit(page);
  await hand.press(dialog.getByRole("button", { name: "Land all" }));
  await expect(card("SHOP-1")).toContainText("Merged into trunk");
  await app.until("SHOP-2", { chip: "ready_to_confirm", beads_done: 2 });
  await expect(card("SHOP-2")).toContainText("Not landed. It conflicted with trunk in paint.txt");
  await expect(card("SHOP-3")).toContainText("Ready to confirm");
  await hand.audit(page);
  await hand.press(card("SHOP-2").getByRole("button", { name: "Review" }));
  await expect(page.getByRole("region", { name: "Conflicts" })).toContainText("Not landed.");
  await hand.audit(page);
});
