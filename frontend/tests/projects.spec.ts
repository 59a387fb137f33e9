import { existsSync } from "node:fs";
import { expect, longStory, story } from "./fixture";
import { binary } from "./support/programs";
import { button } from "./support/workspace";

const board = (page) => page.getByRole("heading", { name: "Backlog" });

longStory("first launch finds agents, installs one and attaches a repository", async ({ app, page, hand }) => {
  const path = await app.repo();
  await app.sh("git clone -q --bare . ../up.git; git remote add upstream ../up.git; git remote add origin ../up.git");
  app.agent({ models: ["small", "large"], efforts: ["low", "high"], runs: [] });
  app.agent({ signed_out: true, runs: [] }, "away");
  await app.open();
  const agent = (name) => page.getByRole("listitem", { name, exact: true });
  await expect(agent("sim")).toContainText(/Models.*small, large.*Effort.*low, high/);
  await expect(agent("away")).toContainText(/Signed out.*Sign in with/);
  await expect(page.getByRole("region", { name: "This computer" })).toContainText("Found");
  await hand.audit(page);
  app.agent({ runs: [] }, "away");
  await hand.press(button(page, "Check again"));
  await expect(agent("away")).not.toContainText(/Signed out|Checking/);

  await hand.press(button(page, "Install Codex"));
  await expect(agent("Codex").getByRole("alert")).toContainText("needs npm");
  await app.sh(`cp ${binary("ropewalk-sim")} bin/`, ".");
  app.program("codex", `exec ropewalk-sim agent ${app.path("agent-sim.yaml")}`);
  app.program("bin/npm", `mkdir -p node_modules/.bin; cp ${app.path("codex")} node_modules/.bin/codex-acp`);
  await hand.press(button(page, "Install Codex"));
  await expect(agent("Codex")).toContainText("small, large");

  await hand.press(button(page.getByRole("main"), "Attach a project"));
  const sheet = page.getByRole("dialog");
  await expect(button(sheet, "Attach")).toBeDisabled();
  await hand.type(sheet.getByLabel("Folder"), app.path("home"));
  await expect(sheet.getByRole("alert")).toContainText("repository");
  await app.pickFolder(path);
  await hand.press(button(sheet, "Browse"));
  await expect(sheet.getByLabel("Base remote")).toHaveValue("upstream");
  await expect(sheet.getByLabel("Base branch")).toHaveValue("trunk");
  await hand.choose(sheet.getByLabel("Push remote"), "upstream (../up.git)");
  await hand.type(sheet.getByLabel("Name"), "Corner shop");
  await hand.type(sheet.getByLabel("Description"), "Sells totals");
  await hand.press(sheet.getByRole("radio", { name: "Blue" }));
  await hand.press(sheet.getByRole("radio", { name: "Globe" }));
  await hand.press(sheet.getByLabel("Trust these commands"));
  await hand.type(sheet.getByLabel("Key"), "1st");
  await hand.press(button(sheet, "Attach"));
  await expect(sheet.getByRole("alert")).toContainText("cannot be a key");
  await hand.audit(page);
  await hand.type(sheet.getByLabel("Key"), "cs");
  await hand.press(sheet.getByText("Advanced"));
  await hand.type(sheet.getByRole("textbox", { name: "Bead attempts" }), "2");
  await hand.press(button(sheet, "Attach"));
  await expect(board(page)).toBeVisible();
  expect(await app.call("Projects", {})).toMatchObject([
    {
      key: "CS",
      name: "Corner shop",
      description: "Sells totals",
      colour: "blue",
      icon: "globe",
      push_remote: "upstream",
    },
  ]);
  const { rows } = await app.call("Settings", { project: "CS" });
  expect(rows.find(({ key }) => key === "bead_attempts")).toMatchObject({ value: "2", source: "project" });
  expect(await app.call("Foresee", { project: "CS", deep: false })).toEqual([]);
});

story("an empty folder gets a repository only when asked", async ({ app, page, hand }) => {
  await app.sh("mkdir new", ".");
  await app.open();
  await hand.press(button(page.getByRole("main"), "Attach a project"));
  const sheet = page.getByRole("dialog");
  await hand.type(sheet.getByLabel("Folder"), app.path("new"));
  await expect(sheet.getByLabel("Name")).toHaveValue("new");
  await expect(button(sheet, "Attach")).toBeDisabled();
  await hand.press(sheet.getByLabel("Start a repository here"));
  expect(existsSync(app.path("new/.git"))).toBe(false);
  await hand.press(button(sheet, "Attach"));
  await expect(board(page)).toBeVisible();
  expect(await app.sh("git rev-list --count HEAD", "new")).toBe("1\n");

  await app.open({ view: "home" });
  await hand.press(button(page, "Attach a folder"));
  await hand.type(sheet.getByLabel("Folder"), app.path("new"));
  await expect(sheet).toContainText("already attached, as NEW");
  await hand.press(button(sheet, "Open its board"));
  await expect(board(page)).toBeVisible();
});

longStory("a closed project is restored, cleared or started fresh", async ({ app, page, hand }) => {
  await app.project();
  app.agent({ runs: [{ turns: [[{ sleep: "1h" }]] }] });
  await app.call("SetSetting", { project: "SHOP", key: "bead_attempts", value: "2" });
  const key = await app.chore("Fix the total");
  await app.rope("start", key);
  await app.until(key, { phase: "implement", running: true });
  const { branch } = await app.ticket(key);
  const sheet = page.getByRole("dialog");
  const question = page.getByRole("alertdialog");
  const attempts = async () =>
    (await app.call("Settings", { project: "shop" })).rows.find(({ key }) => key === "bead_attempts").value;
  const attachAgain = async (choice) => {
    await hand.press(button(page.getByRole("main"), "Attach a project"));
    await hand.type(sheet.getByLabel("Folder"), app.path("shop"));
    await hand.press(sheet.getByRole("radio", { name: choice }));
  };
  const close = async () => {
    await app.open({ view: "settings", project: "SHOP" });
    await hand.press(button(page, "Close project"));
  };

  await close();
  await expect(question).toContainText("pauses 1 live ticket");
  await hand.press(button(question, "Close project"));
  await attachAgain("Restore");
  await expect(sheet).toContainText("with 1 ticket.");
  await hand.audit(page);
  await hand.press(button(sheet, "Attach"));
  await expect(page.getByText("Fix the total")).toBeVisible();
  await app.until(key, { running: false, phase: "implement" });

  await close();
  await attachAgain("Clear");
  await hand.press(button(sheet, "Attach"));
  await expect(question).toContainText("Delete 1 ticket of shop?");
  await hand.press(button(question, "Clear"));
  await expect(board(page)).toBeVisible();
  expect([await app.rope("list"), await attempts()]).toEqual([[], "2"]);

  await close();
  await attachAgain("Start fresh");
  await hand.type(sheet.getByLabel("Key"), "NEW");
  await hand.press(button(sheet, "Attach"));
  await hand.press(button(question, "Start fresh"));
  await expect(board(page)).toBeVisible();
  expect([await app.chore("Next"), await attempts()]).toEqual(["NEW-1", "5"]);
  expect(await app.sh("git branch; git status --short")).toBe(`  ${branch}\n* trunk\n`);
});
