import { expect, expectAccessible, fix, longStory, story, test } from "./fixture";
import { file } from "./support/board";
import { field, problems, says, view } from "./support/planning";
import { button, expectChip, rail, startChore, stopPanel, tab } from "./support/workspace";

const bare = { files: { "total.txt": "2\n", ".gitignore": "deps\n" } };
const first = {
  summary: "A shell and `grep` are all that it needs.",
  inputs: [],
  setup: ["mkdir -p deps"],
  probes: [],
  checks: [{ name: "test", command: "grep -qx 3 total.txt" }],
  hook_checks: [],
  teardown: [],
};
const DRAFT = "# Draft the setup plan";
const part = (page, name) => view(page).getByRole("list", { name, exact: true }).getByRole("listitem");

longStory("a plan is regenerated and approved at its gate, and edited when it fails", async ({ app, page, hand }) => {
  await app.project(bare);
  app.program("shop/.git/hooks/pre-commit", "true");
  app.agent({
    runs: [
      says([DRAFT, "Probe for the adder"], { ...first, probes: ["adder --version"] }),
      says(DRAFT, first),
      says("# Repair the setup", { summary: "There is no adder to install." }),
      { turns: [fix] },
    ],
  });
  await startChore(app);
  await expect(part(page, "Setup steps")).toHaveText(["mkdir -p depsNew"]);
  await expect(part(page, "Git hooks")).toHaveText(["pre-commit"]);
  await hand.type(page.getByLabel("Message to the agent"), "Probe for the adder");
  await hand.press(button(page, "Regenerate with commentary"));
  await expect(part(page, "Probes")).toHaveText(["adder --versionNew"]);
  await hand.audit(page);
  await hand.press(button(page, "Approve"));

  await expect(stopPanel(page).getByRole("alert")).toContainText("There is no adder to install.");
  await hand.press(button(page, "Edit setup plan"));
  await hand.type(field(page, "Probes 1"), "test -d deps");
  await hand.press(page.getByRole("checkbox", { name: "Exclusive 1" }));
  await expect(button(page, "Retry")).toBeDisabled();
  await hand.audit(page);
  await hand.press(button(page, "Save"));
  await expect(view(page)).toContainText("Version 3, approved");
  await expect(part(page, "Checks")).toContainText("exclusive");
  await hand.press(button(page, "Retry"));
  await expectChip(page, "Ready to confirm");
  await hand.press(rail(page, "Prepare"));
  await expect(view(page)).toContainText(/mkdir -p deps.*Passed.*test -d deps.*Passed/s);
});

longStory("attaching drafts the plan, whose edit as YAML survives a crash", async ({ app, page, hand }) => {
  const path = await app.repo(bare);
  app.agent({
    runs: [
      says([DRAFT, "Add a linter"], {
        ...first,
        variables: ["LINT_KEY"],
        checks: [...first.checks, { name: "lint", command: "true" }],
      }),
      { when: DRAFT, turns: [[{ wait_for: app.path("go") }, { submit: first }]] },
    ],
  });
  await app.open();
  await hand.press(button(page, /^Attach/).last());
  await hand.type(field(page, "Folder"), path);
  await hand.press(page.getByRole("checkbox", { name: "Draft its setup plan now" }));
  await hand.press(button(page.getByRole("dialog"), "Attach"));
  await expect(page.getByText("An agent is drafting the setup plan of SHOP")).toBeVisible();
  await expect(page.getByRole("heading", { name: "Backlog" })).toBeVisible();
  // A ticket that starts meanwhile waits for this draft, and makes none of its own.
  const key = await file(app, "Fix the total");
  await app.call("Act", { key, action: "start" });
  await app.until(key, { phase: "setup_plan" });
  await hand.audit(page);
  app.write("go");
  await app.until(key, { stop: { subject: "setup-v1" }, runs: [] });
  await app.call("Act", { key, action: "cancel" });
  await hand.press(button(page, "Review the plan"));
  await hand.press(button(page, "Approve"));
  await expect(view(page)).toContainText("Version 1, approved");

  await hand.press(button(page, "Regenerate with commentary"));
  await hand.type(field(page, "Commentary"), "Add a linter");
  await hand.press(button(page, "Regenerate"));
  await expect(part(page, "Checks")).toHaveText([/total\.txt\s*$/, /lint true\s*New/]);
  await expect(part(page, "Variables")).toHaveText(["LINT_KEYNew"]);
  await hand.audit(page);

  const yaml = (input) => `summary: Mine.\ninputs:\n  - ${input}\nchecks:\n  - {name: test, command: sh test.sh}\n`;
  await hand.press(button(page, "Edit"));
  await hand.press(page.getByRole("radio", { name: "YAML" }));
  await hand.type(field(page, "YAML"), yaml("../secret"));
  await expect(problems(page)).toContainText("Line 3An input is a path inside the repository");
  await app.relaunch("SIGKILL");
  await expect(field(page, "YAML")).toContainText("../secret");
  await hand.type(field(page, "YAML"), yaml(".env"));
  await hand.press(page.getByRole("radio", { name: "Form" }));
  await expect(field(page, "Workspace inputs 1")).toHaveValue(".env");
  await hand.press(button(page, "Save"));
  await expect(view(page)).toContainText("Version 3, approved");
  await hand.press(tab(page, "Versions"));
  await expect(view(page)).toContainText(/Edited by you.*mkdir -p deps.*\.env.*Add a linter/s);
  await hand.audit(page);
});

test("a draft that was asked for is watched and cancelled", async ({ app, page }) => {
  await app.project(bare);
  const turn = [{ wait_for: app.path("go") }, { say: "Reading the Makefile." }, { wait_for: app.path("never") }];
  app.agent({ runs: [{ when: DRAFT, turns: [turn] }] });
  await app.open({ view: "settings", project: "SHOP", page: "setup" });
  await button(page, "Draft it now").click();
  await button(page, "Show the log").click();
  await expect(page.getByRole("log")).toContainText("Prompt");
  app.write("go");
  await expect(page.getByRole("log")).toContainText("Reading the Makefile.");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await button(page, "Cancel drafting").click();
  await expect(page.getByText("No setup plan yet")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await app.sh("git worktree list | grep -c .")).toBe("1\n");
});

test("a draft that rope asked for shows in the window, and holds up closing", async ({ app, page }) => {
  await app.project(bare);
  const plan = { summary: "Nothing to install.", checks: [{ name: "test", command: "true" }] };
  app.agent({ runs: [{ when: DRAFT, turns: [[{ wait_for: app.path("go") }, { submit: plan }]] }] });
  await app.open({ view: "board", project: "SHOP" });
  const drafted = app.rope("setup", "draft");
  await expect(page.getByText("An agent is drafting the setup plan of SHOP.")).toBeVisible();
  await expect(app.rope("project", "close")).rejects.toThrow("being drafted");
  expect(await app.call("Live", {})).toMatchObject({ tickets: 0, setup_plans: 1, idle: false });
  await app.emit("confirm-close", 1);
  await expect(page.getByRole("alertdialog")).toContainText("Quit while a setup plan is being drafted?");
  await button(page, "Keep working").click();
  app.write("go");
  await drafted;
  await expect(button(page, "Review the plan")).toBeVisible();
});

story("Play offers to draft a missing plan, and then to approve it", async ({ app, page, hand }) => {
  await app.project(bare);
  app.agent({ runs: [{ when: DRAFT, turns: [[{ fail: "sign_in" }]] }] });
  const key = await file(app, "Fix the total");
  await app.open({ view: "board", project: "SHOP" });
  const dialog = page.getByRole("alertdialog");
  await hand.press(button(page, "Play Loop"));
  await hand.press(button(dialog, "Draft it now"));
  await expect(dialog.getByRole("alert")).toContainText(/sign/i);
  await hand.audit(page);
  app.agent({ runs: [says(DRAFT, first), { turns: [fix] }] });
  await hand.press(button(dialog, "Draft it now"));
  await expect(dialog).toContainText("setup: mkdir -p deps");
  await hand.press(button(dialog, "Approve"));
  await hand.press(button(dialog, "Play Loop"));
  await app.until(key, { chip: "ready_to_confirm" });
  await expect(page.getByText("waits for your approval")).toHaveCount(0);
});

story("Edit setup plan opens the settings that stand in for it", async ({ app, page, hand }) => {
  await app.project();
  await app.rope("config", "set", "inputs", "total.txt");
  await startChore(app);
  await expect(stopPanel(page).getByRole("alert")).toContainText("total.txt");
  await hand.press(button(page, "Edit setup plan"));
  await hand.audit(page);
  await hand.press(button(page, "Remove path 1"));
  await hand.press(button(page, "Done"));
  await expect(part(page, "Workspace inputs")).toHaveCount(0);
  await hand.press(button(page, "Retry"));
  await expectChip(page, "Ready to confirm");
});

test("a malformed draft offers only Regenerate, and a plan of one's own gets its tool", async ({ app, page }) => {
  await app.project(bare);
  const install = "mkdir -p $ROPEWALK_TOOLS/bin; cd $ROPEWALK_TOOLS/bin; echo true > adder; chmod +x adder";
  const repair = [{ sh: install }, { submit: { summary: "Installed adder." } }];
  app.agent({ runs: [says(DRAFT, { summary: 7 }), { when: "# Repair the setup", turns: [repair] }, { turns: [fix] }] });
  await startChore(app);
  await expect(stopPanel(page).getByRole("button")).toHaveText(["Regenerate with commentary", "Regenerate", "Cancel"]);
  await expect(view(page)).toContainText("No plan was drafted");

  await app.open({ view: "settings", project: "SHOP", page: "setup" });
  await button(page, "Write it yourself").click();
  await button(page, "Add probe").click();
  await expect(problems(page)).toContainText("probes 1");
  await page.keyboard.type("adder");
  await button(page, "Save").click();
  await expect(view(page)).toContainText("Version 1, approved");
  await startChore(app);
  await expectChip(page, "Ready to confirm");
  await rail(page, "Prepare").click();
  await expect(view(page)).toContainText(/RepairWarningInstalled adder\..*adder.*Passed/s);
  await expectAccessible(page);
});
