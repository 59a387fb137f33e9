import { expect, story } from "./fixture";
import { button, expectChip, stopPanel } from "./support/workspace";

story("a deployment waits at its gate, and its summary is confirmed", async ({ app, page, hand }) => {
  await app.project();
  await app.rope("config", "set", "checks", '{test: "true"}');
  await app.rope("config", "set", "deploy", "echo shipped");
  await app.rope("new", "Ship it", "--kind", "deployment", "--start");
  await app.open({ view: "ticket", key: "SHOP-1" });
  await expect(stopPanel(page)).toContainText("deploy: echo shipped");
  await hand.press(stopPanel(page).getByRole("button", { name: "Deploy" }));
  await expectChip(page, "Ready to confirm");
  await hand.audit(page);
  await hand.press(button(page, "Confirm & Finish"));
  await expect(page.getByText("Deployed").first()).toBeVisible();
});
