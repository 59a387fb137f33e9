import { expect, longStory, story, test } from "./fixture";
import { button } from "./support/workspace";

const row = (page, key) => page.locator(`[data-setting=${key}]`);
const source = (page, key) => row(page, key).locator(".tag");
const settingsPage = (page, name) => button(page.getByRole("navigation", { name: "Settings pages" }), name);

longStory("each kind of user setting is saved to config.yaml", async ({ app, page, hand }) => {
  await app.project();
  app.agent({ models: ["small", "maker/large"], efforts: ["low", "high"], runs: [] });
  app.settings("# My own note");
  await app.open({ view: "settings" });
  const saved = (text) => expect.poll(() => app.read("data/config.yaml")).toMatch(text);
  const field = (name) => page.getByRole("textbox", { name, exact: true });

  await hand.press(button(page, "Seat: sim"));
  await hand.choose(page.getByLabel("Model"), "maker/large");
  await hand.choose(page.getByLabel("Effort", { exact: true }), "high");
  await hand.choose(page.getByLabel("Routing"), "Fastest (:nitro)");
  await page.keyboard.press("Escape");
  await expect(button(page, "Seat: sim · maker/large:nitro · high")).toBeVisible();

  await expect(source(page, "agent_budget")).toBeHidden();
  await hand.type(field("Agent budget"), "many");
  await page.keyboard.press("Enter");
  await expect(row(page, "agent_budget").getByRole("alert")).toContainText("number");
  await expect(field("Agent budget")).toHaveValue("many");
  await hand.audit(page);
  await hand.type(field("Agent budget"), "2");
  await page.keyboard.press("Tab");
  await expect(source(page, "agent_budget")).toHaveText("user");
  await saved(/agent_budget: 2/);
  await hand.press(button(page, "Reset Agent budget"));
  await expect(field("Agent budget")).toHaveValue("4");

  await hand.press(page.getByRole("checkbox", { name: "Result" }));
  await saved(/gates:.*result/s);
  await hand.choose(page.getByRole("combobox", { name: "Git hooks" }), "Ignore");
  await saved(/git_hooks: ignore/);
  await hand.type(field("Cost per ticket"), "$7.50");
  await hand.type(field("Check timeout"), "90s");
  await hand.press(page.getByRole("switch", { name: "Keep Awake" }));
  for (const line of ["ticket_cost_ceiling: 7.5", "check_timeout: 90s", "keep_awake: false"]) await saved(line);
  await hand.type(field("Editor"), "zed --new");
  await hand.press(button(page, "Edit GitHub Enterprise hosts"));
  await hand.type(field("GitHub Enterprise hosts"), "git.example.test: https://git.example.test/api/v3");
  await hand.audit(page);
  await hand.press(button(page, "Save"));
  await saved(/editor:.*zed.*--new.*git\.example\.test/s);
  await hand.press(button(page, "Reset GitHub Enterprise hosts"));
  await hand.press(button(page.getByRole("alertdialog"), "Reset"));
  await expect(source(page, "github_hosts")).toBeHidden();
  await saved(/# My own note/);
});

longStory("project settings name their sources, and mistakes their line", async ({ app, page, hand }) => {
  await app.project();
  app.settings("bead_attempts: 3");
  await app.open({ view: "settings" });
  await hand.press(settingsPage(page, "shop"));
  await expect(source(page, "checks")).toHaveText("repository");
  await expect(source(page, "bead_attempts")).toHaveText("user");
  await hand.type(page.getByLabel("Description"), "Thrown away");
  await hand.press(button(page, "Discard edits"));
  await expect(page.getByLabel("Description")).toHaveValue("");
  await hand.type(page.getByLabel("Name", { exact: true }), "Corner shop");
  await app.relaunch();
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("Corner shop");
  await hand.audit(page);
  await hand.press(button(page, "Save profile"));
  await expect(settingsPage(page, "Corner shop")).toBeVisible();

  const checks = row(page, "checks");
  const value = async (key) =>
    (await app.call("Settings", { project: "SHOP" })).rows.find((row) => row.key === key).value;
  await hand.press(button(checks, "Add check"));
  await hand.type(checks.getByLabel("Name 2"), "lint");
  await hand.type(checks.getByRole("textbox", { name: "Command 2" }), "echo tidy");
  await page.keyboard.press("Enter");
  await expect(source(page, "checks")).toHaveText("project");
  await hand.audit(page);
  await hand.press(checks.getByRole("checkbox", { name: "Exclusive 2" }));
  await expect.poll(() => value("checks")).toContain("exclusive");
  await hand.press(button(checks, "Remove command 1"));
  await expect.poll(() => value("checks")).toBe('{"lint":{"command":"echo tidy","exclusive":true}}');
  await hand.press(button(row(page, "inputs"), "Add path"));
  await page.keyboard.type(".env\n");
  await expect.poll(() => value("inputs")).toBe('[".env"]');
  await hand.type(page.getByRole("textbox", { name: "Run app" }), "[ -f app ] && sh app # on: $PORT");
  await page.keyboard.press("Enter");
  await expect.poll(async () => JSON.parse((await value("dev")) || "null")).toBe("[ -f app ] && sh app # on: $PORT");
  await hand.press(button(row(page, "setup"), "Add command"));
  await page.keyboard.type("echo ready\n");
  await expect.poll(() => value("setup")).toBe('["echo ready"]');

  app.write("shop/.ropewalk.yaml", "\nchekcs: {}\n");
  await hand.press(settingsPage(page, "General"));
  await hand.press(settingsPage(page, "Corner shop"));
  await expect(page.getByRole("alert")).toHaveText([/\.ropewalk\.yaml.*2.*chekcs.*checks/]);
  await hand.audit(page);
  app.write("shop/.ropewalk.yaml", "");
  await hand.press(button(page, "Try again"));
  await expect(checks).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

story("the other pages show the agents, the token and this computer", async ({ app, page, hand }) => {
  await app.project();
  await app.open({ view: "settings" });
  await hand.press(settingsPage(page, "Agents"));
  await expect(page.getByRole("listitem", { name: "sim" })).toContainText("Signed in");
  app.agent({ runs: [{ turns: [[{ submit: { summary: "Ready" } }]] }] });
  await hand.press(button(page, "Test sim"));
  await expect(page.getByRole("listitem", { name: "sim" })).toContainText("Answered in");
  await hand.press(settingsPage(page, "System"));
  await expect(page.getByText(app.path("data"))).toBeVisible();
  await hand.audit(page);

  await hand.press(settingsPage(page, "GitHub"));
  await expect(button(page, "Save token")).toBeDisabled();
  await hand.type(page.getByLabel("Host"), "git.example.test");
  await hand.type(page.getByLabel("Token", { exact: true }), "made-up-token");
  // Only on Linux is the keyring reached through the world's own, absent, session bus.
  if (process.platform !== "linux") return;
  await hand.press(button(page, "Save token"));
  await expect(page.getByRole("alert")).toContainText("keyring");
  await expect(page.getByLabel("Token", { exact: true })).toHaveValue("made-up-token");
  expect(JSON.stringify(await app.call("Recall", {}))).not.toContain("made-up-token");
  await hand.audit(page);
  await hand.press(button(page, "Remove saved token"));
  await hand.press(button(page, "Remove token"));
  await expect(page.getByRole("alertdialog").getByRole("alert")).toContainText("keyring");
});

test("a setting is found by any of its words", async ({ app, page }) => {
  await app.project();
  await app.open({ view: "settings" });
  await page.getByRole("searchbox", { name: "Find a setting" }).fill("SLEEP idle");
  await expect(page.locator("[data-setting]")).toHaveText([/^Keep Awake/]);
});
