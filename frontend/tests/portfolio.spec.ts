import { expect, expectAccessible, story, test } from "./fixture";
import { file } from "./support/board";
import { button, expectChip, rail, stopPanel } from "./support/workspace";

story("a deployment waits at its gate, and its summary is confirmed", async ({ app, page, hand }) => {
  await app.project();
  await app.rope("config", "set", "checks", '{test: "true"}');
  await app.rope("config", "set", "deploy", "echo shipped");
  await app.rope("new", "Ship it", "--kind", "deployment", "--start");
  await app.open({ view: "ticket", key: "SHOP-1" });
  await expect(stopPanel(page)).toContainText("echo shipped");
  await expect(page.getByRole("paragraph").getByText(/^0 tickets at/)).toBeVisible();
  await expect(rail(page, "Proof")).toHaveCount(0);
  await hand.press(stopPanel(page).getByRole("button", { name: "Deploy" }));
  await expectChip(page, "Ready to confirm");
  await hand.audit(page);
  await hand.press(button(page, "Confirm & Finish"));
  await expect(page.getByText("Deployed").first()).toBeVisible();
});

test("a carrier lists its children, and one whose blocker is cancelled offers both ways on", async ({ app, page }) => {
  await app.project();
  const carrier = await file(app, "Release two", { kind: "carrier", carrier_branch: "release/2" });
  const child = await file(app, "買い物かごの合計を直す", { parent: carrier });
  const blocker = await file(app, "Count the stock");
  await app.call("Act", { key: carrier, action: "start" });
  await app.open({ view: "ticket", key: carrier });
  const row = page.getByRole("listitem").filter({ hasText: "買い物かごの合計を直す" });
  await expect(row).toContainText("Draft");
  await app.call("Act", { key: child, action: "start" });
  await expect(row).toContainText("Ready to confirm");
  await expectAccessible(page);

  await button(row, child).click();
  await app.call("SetBlockers", { key: child, blocked_by: [blocker] });
  await expect(stopPanel(page)).toContainText(`Waits for ${blocker}`);
  await button(page, "Merge & Finish").click();
  await expectChip(page, "Waiting");
  await app.call("Act", { key: blocker, action: "cancel" });
  await expect(button(stopPanel(page), "Go on without it")).toBeVisible();
  await expect(button(stopPanel(page), "Cancel")).toBeVisible();
});
