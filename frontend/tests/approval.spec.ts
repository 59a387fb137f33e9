import { expect, story, test } from "./fixture";
import { expectVersion, field, plan, problems, says, spec, view } from "./support/planning";
import { button, expectChip, rail, stopPanel, tab } from "./support/workspace";

const radio = (page, name) => page.getByRole("radio", { name, exact: true });
const beads = (page) => page.getByRole("list", { name: "Beads" });

story("a spec is edited as a form and as YAML, through a crash", async ({ app, page, hand }) => {
  const key = await plan(app, "spec, blueprint");
  await expect(view(page)).toContainText(/Nobody answered these.*Which currency\? → Euro/);
  await hand.audit(page);
  await hand.press(button(page, "Edit"));
  await hand.type(field(page, "Problem"), "Nobody gets a rec");
  await hand.type(field(page, "Id of criterion 2"), "AC1");
  await app.relaunch("SIGKILL");
  await expect(field(page, "Problem")).toHaveValue("Nobody gets a rec");
  await expect(field(page, "Id of criterion 2")).toHaveAccessibleDescription("The id AC1 is used twice.");
  await expect(button(page, "Approve")).toBeDisabled();
  await hand.audit(page);

  await hand.press(radio(page, "YAML"));
  await expect(page.locator(".cm-lintRange-error")).toHaveText("- id: AC1");
  await hand.audit(page);
  await hand.press(button(problems(page), /^Line/));
  await page.keyboard.type("0");
  await expect(field(page, "YAML")).toContainText("id: AC10");
  await expect(problems(page)).toBeHidden();
  const mended = JSON.stringify({ ...spec, problem: "Nobody gets a receipt." }, null, 1);
  await hand.type(field(page, "YAML"), mended.replace('"problem"', '"problme"'));
  await expect(problems(page)).toContainText(/Line \d+There is no field called problme/);
  await hand.press(button(page, "Save"));
  await expect(page.getByRole("alert")).toContainText("It was not saved.");
  await hand.type(field(page, "YAML"), mended);
  await hand.press(button(page, "Save"));
  await expectVersion(page, 2);
  await expect(view(page)).toContainText("Nobody gets a receipt.");
  await hand.press(button(page, "Approve"));
  await app.until(key, { stop: { subject: "blueprint-v1" } });
});

test("a version that arrives during an edit takes nothing away", async ({ app, page }) => {
  const key = await plan(app, "spec");
  await button(page, "Edit").click();
  await button(page, "Add risk").click();
  await page.keyboard.type("Printers differ.");
  await app.rope("request-changes", key, "Decide refunds.");
  await expect(view(page)).toContainText("Version 2 arrived while you were editing version 1.");
  await expect(button(page, "Save")).toBeDisabled();
  await expect(page.getByText("You are deciding on version 2")).toBeVisible();
  await page.keyboard.press("Control+k");
  await page.keyboard.type("Run Auto");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Save or discard your edit of the spec first.")).toHaveCount(2);

  await button(page, "See what changed").click();
  await expect(view(page)).toContainText("A refund shows a minus sign.");
  await tab(page, "Document").click();
  await button(page, "Keep my edit").click();
  await button(page, "Save").click();
  await app.until(key, { stop: { subject: "spec-v3" } });
  expect((await app.call("Stage", { key, topic: "spec" })).current.spec.risks).toEqual(["Printers differ."]);
});

story("a blueprint with a gap is edited, built and reviewed", async ({ app, page, hand }) => {
  app.settings("blueprint_passes: 1");
  const finding = { path: "total.txt", line: 1, text: "It needs a unit.", blocking: true };
  const key = await plan(app, "verdict", [
    says("# Audit the blueprint", { gaps: ["Nothing tests the heading."] }),
    says("# Review", { summary: "Not yet.", findings: [finding] }),
  ]);
  await expect(stopPanel(page)).toContainText("Nothing tests the heading.");
  await expect(button(page, "Fix gaps with AI")).toBeVisible();
  await hand.press(button(beads(page), /Write the receipt/));
  await expect(view(page)).toContainText("test -f receipt.txt");
  await hand.audit(page);

  await hand.press(button(page, "Edit"));
  const needs = page.getByRole("checkbox", { name: "Write the receipt" });
  await hand.press(needs);
  await expect(problems(page)).toContainText("cycle: 1 → 2 → 1");
  await hand.audit(page);
  await hand.press(needs);
  await hand.type(field(page, "Title"), "Count to three");
  await page.keyboard.press("Control+s");
  await expectVersion(page, 2);
  await hand.press(button(page, "Approve"));

  await expect(view(page)).toContainText("total.txt:1Blocking");
  await expect(view(page)).toContainText("Passed");
  await hand.audit(page);
  await hand.press(tab(page, "Diff"));
  await expect(page.getByRole("article", { name: "receipt.txt" })).toBeVisible();
  await hand.press(rail(page, "Implement"));
  await expect(beads(page).getByRole("button")).toHaveText([/Count to three.*Done/, /Write the receipt.*Done/]);
  await hand.press(button(page, "Overrule"));
  await app.until(key, { chip: "ready_to_confirm" });
});

story("a diagnosis shows its failing test, and goes back with a comment", async ({ app, page, hand }) => {
  const diagnose = (when, root_cause) => ({
    when,
    turns: [
      [
        {
          write: {
            path: "regression.sh",
            text: "grep -qx 3 total.txt || { echo wrong total: $(cat total.txt); exit 1; }\n",
          },
        },
        {
          submit: {
            reproduction: "Read total.txt.",
            root_cause,
            fix: "Write 3.",
            test: { files: ["regression.sh"], command: "sh regression.sh", fails_with: "wrong total" },
          },
        },
      ],
    ],
  });
  const runs = [diagnose("Look deeper", "Somebody miscounted."), diagnose("# Diagnose", "It holds 2.")];
  await plan(app, "spec", runs, { kind: "bug", depth: "quick" });
  await expect(view(page)).toContainText("wrong total: 2");
  await hand.audit(page);
  await hand.type(field(page, "Message to the agent"), "Look deeper");
  await hand.press(button(page, "Request changes"));
  await expect(view(page)).toContainText("Somebody miscounted.");
  await hand.press(button(page, "Edit"));
  await hand.type(field(page, "Proposed fix"), "Write three.");
  await hand.press(button(page, "Discard"));
  await hand.press(button(page, "Discard edit"));
  await hand.press(button(page, "Approve"));
  await expectChip(page, "Ready to confirm");
});

test("sixty beads that each need all before them are drawn as one chain", async ({ app, page }) => {
  const ids = Array.from({ length: 60 }, (_, at) => at + 1);
  const chain = ids.map((id) => ({
    id,
    title: `Part ${id}`,
    description: `Build part ${id}.`,
    criteria: ["AC1", "AC2"],
    after: ids.slice(0, id - 1),
    checks: ["true"],
  }));
  await plan(app, "blueprint", [
    says("# Draft the blueprint", { beads: chain }),
    says("# Expand", { beads: ids.map((id) => ({ id, files: [], labels: [] })) }),
  ]);
  await expect(button(page, "Approve")).toBeEnabled();
  await expect(page.locator("[data-graph] path")).toHaveCount(59);
  await page.setViewportSize({ width: 1024, height: 640 });
  await expect
    .poll(() => page.locator("[data-graph]").evaluate((frame) => frame.scrollWidth - frame.clientWidth))
    .toBe(0);
  await button(page, /^60 Part 60/).click();
  await expect(view(page)).toContainText("Build part 60.");
});
