import { expect, expectAccessible, test } from "./fixture";
import { sheet } from "./support/board";
import { plan, says, spec, view } from "./support/planning";
import { button, log, rail, tab } from "./support/workspace";

const vote = `echo marks:; sed -n -e '/^## Draft /h' -e '/^problem: /{G;s/problem: .*(\\(.\\)).*## Draft \\(.\\)/- {draft: \\2, reason: It earns \\1., scores: [\\1, \\1, \\1, \\1, \\1]}/p;}'`;

test("a council shows its members, scores, drafts and refinement", async ({ app, page }) => {
  app.settings("council: [{agent: sim, model: b}, {agent: sim, model: c}]");
  const draft = (mark) => ({ submit: { ...spec, problem: `No receipt (${mark})` } });
  const refined = { ...spec, problem: "No receipt (9)", risks: ["Printers differ."] };
  const runs = [
    { when: "# Draft the spec", model: "b", turns: [[{ submit: { ...spec, stories: [] } }, draft(9)]] },
    { when: "# Draft the spec", model: "c", turns: [[{ wait_for: app.path("go") }, draft(3)]] },
    { when: "# Draft the spec", turns: [[draft(5)]] },
    { when: "# Score the", turns: [[{ submit_sh: vote }]] },
    says("# Refine the spec", { document: refined, changes: [{ what: "Named the printer risk.", from: "A" }] }),
  ];
  await plan(app, "spec", runs, { depth: "council", spec: "Print it.", on_release: "rewrite" });
  await expect(button(page, "Draft of Member 3: Running")).toBeVisible();
  await button(page, "Draft of Member 2: Done").click();
  await expect(log(page)).toContainText("Give at least one story");
  app.write("go");
  await expect(tab(page, "Document")).toHaveAttribute("aria-selected", "true");

  await tab(page, "Council").click();
  const scores = page.getByRole("table", { name: "Scores" });
  await expect(scores.getByRole("row", { name: "Winner" }).getByRole("cell")).toHaveText([
    "+2.50",
    /^\+3.00/,
    /^Own/,
    /^\+2.00/,
  ]);
  await page.setViewportSize({ width: 1024, height: 640 });
  await expect(scores.getByRole("columnheader").last()).toBeInViewport({ ratio: 1 });
  await page.setViewportSize({ width: 1440, height: 900 });
  await button(scores, "Member 3").click();
  await expect(page.getByRole("table", { name: "Ballots" })).toContainText(/Faithful 30 %.*It earns 3/);
  await expect(view(page)).toContainText(/Named the printer risk.From Member [13].*Printers differ/);
  await expectAccessible(page);
  await tab(page, "Drafts").click();
  await expect(page.getByRole("article")).toHaveText([/\(5\)/, /Winner.*\(9\)/, /\(3\)/]);
  await expectAccessible(page);
  await rail(page, "Qualify").click();
  await expect(view(page)).toContainText("It holds the total.");
});

test("a council is seated, and a project's own prompt is marked", async ({ app, page }) => {
  await app.project();
  app.agent({ models: ["a", "b"], runs: [] });
  app.write("shop/.ropewalk/prompts/review.md", "# Review {{.Key}}\n");
  await app.open({ view: "settings", project: "SHOP" });
  const council = page.locator("[data-setting=council]");
  const seated = async () =>
    (await app.call("Settings", { project: "SHOP" })).rows.find(({ key }) => key === "council").display;
  await button(council, "Seat: Add a seat").click();
  await page.getByLabel("Agent", { exact: true }).selectOption("sim");
  await page.getByLabel("Model").selectOption("b");
  await page.keyboard.press("Escape");
  await expect.poll(seated).toMatch(/^sim.*b$/);
  await expect(button(page, "Seat: Another seat if there is one")).toBeVisible();
  await expectAccessible(page);
  await button(council, "Remove sim · b").click();
  await expect.poll(seated).toBe("None");

  await button(page, "Prompts").click();
  await button(page, "review Overridden").click();
  await expect(sheet(page, "Prompt: review")).toContainText(/\.ropewalk\/prompts\/review\.md.*independent reviewer/s);
  await expectAccessible(page);
});
