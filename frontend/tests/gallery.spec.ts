// States that no story stops at. `make pictures` alone runs these.
import { expect, fix, expectAccessible as picture, test } from "./fixture";
import { card, file, inspector, menuItem, openBoard, sheet } from "./support/board";
import { plan, says, spec, view } from "./support/planning";
import { button, expectChip, log, rail, startChore, stopPanel, tab } from "./support/workspace";

test.describe.configure({ timeout: 300_000 });

const LONG = "Let a returning customer pay with several gift cards at once, and keep what is left on each of them";

/** visit takes a picture of each place, which is a rail entry and perhaps one of its tabs. */
async function visit(page, ...places: string[]) {
  for (const place of places) {
    const [entry, name] = place.split("/");
    await rail(page, entry).click();
    if (name) await tab(page, name).click();
    await expect(page.getByRole("status", { name: /^Loading/ })).toHaveCount(0);
    await picture(page);
  }
}

async function pictureAndClose(page) {
  await expect(page.locator("[aria-modal], [role=menu]").last()).toBeVisible();
  await picture(page);
  await page.keyboard.press("Escape");
}

test("gallery: a feature's past phases", async ({ app, page }) => {
  app.settings("manual_qa: true");
  const item = { title: "Read the total", steps: ["Open it."], expected: "It holds 3.", criteria: ["AC1"] };
  const key = await plan(app, "[]", [says("# Prepare Manual QA", { items: [item] })], { title: LONG });
  await app.until(key, { phase: "manual_qa" });
  await visit(page, "Manual QA/Coverage", "Final commit");
  await button(page, "Skip Manual QA").click();

  await expectChip(page, "Ready to confirm");
  await visit(page, "Qualify", "Interview", "Interview/Versions", "Spec/Log", "Setup plan", "Implement/Details");
  await visit(page, "Implement/Diff", "Review", "Prepare Manual QA", "Final commit", "Pull request");
  await visit(page, "Confirm/Commit message", "Confirm/Summary", "Confirm/Proof", "Timeline", "Snapshots", "Changes");
  await rail(page, "Spec").click();
  await button(page, "Full Answers").click();
  await pictureAndClose(page);
  await button(page, "More actions").click();
  await picture(page);
  await menuItem(page, "Cancel").click();
  await pictureAndClose(page);
  await button(page, "Merge & Finish").click();
  await app.until(key, { phase: "done" });
  await visit(page, "Clean up");
});

test("gallery: a council of five, and a long blueprint", async ({ app, page }) => {
  app.settings(`council: [${[..."abcd"].map((model) => `{agent: sim, model: ${model}}`)}]`);
  const vote = `echo marks:; n=4; for draft in $(sed -n 's/^## Draft \\(.\\).*/\\1/p'); do n=$((n + 1)); echo "- {draft: $draft, reason: Sound., scores: [$n, 6, 7, $n, 8]}"; done`;
  const needs = [[], [1], [1], [1], [2, 3], [4, 5], [6]];
  const beads = needs.map((after, at) => ({
    id: at + 1,
    title: LONG.slice(0, 12 + 9 * at),
    description: `Build part ${at + 1}.`,
    criteria: ["AC1", "AC2"],
    after,
    checks: ["true"],
  }));
  const runs = [
    { when: "# Draft the spec", model: "d", turns: [[{ wait_for: app.path("go") }, { submit: spec }]] },
    { when: "# Score the", turns: [[{ submit_sh: vote }]] },
    says("# Refine the spec", { document: spec, changes: [] }),
    says("# Draft the blueprint", { beads }),
    says("# Refine the blueprint", { document: { beads }, changes: [] }),
    says("# Expand", { beads: beads.map(({ id }) => ({ id, files: [`${id}.txt`], labels: [] })) }),
    { when: "# Build bead 1", turns: [fix] },
    { when: "# Build bead", turns: [[{ say: "At work." }, { sleep: "1h" }]] },
  ];
  await plan(app, "blueprint", runs, { depth: "council", spec: "Print it.", on_release: "rewrite" });
  await expect(button(page, "Draft of Member 4: Done")).toBeVisible();
  await picture(page);
  app.write("go");
  await expect(button(page, "Approve")).toBeEnabled({ timeout: 60_000 });
  await visit(page, "Blueprint/Document", "Blueprint/Council", "Blueprint/Drafts", "Proof", "Blueprint/Versions");
  await button(page, "Approve").click();
  await expect(log(page)).toContainText("At work.");
  await picture(page);
});

test("gallery: a crowded board", async ({ app, page }) => {
  await app.project();
  const slow = [{ usage: { tokens: 52_000, cost: 2.71 } }, { sleep: "1h" }];
  app.agent({
    runs: [{ when: "Slow", turns: [slow] }, { when: "Broken", turns: [[{ exit: 3 }]] }, { turns: [fix] }],
  });
  const start = async (title: string, chip: string, draft = {}) => {
    const key = await file(app, title, draft);
    await app.call("Act", { key, action: "start" });
    await app.until(key, { chip });
    return key;
  };
  const old = await file(app, "An old idea");
  await app.call("Act", { key: old, action: "cancel" });
  await app.call("Act", { key: old, action: "archive" });
  const ready = await start(LONG, "ready_to_confirm", { labels: "payments checkout cards money ui api".split(" ") });
  await start("Broken tax rounding", "failed", { overrides: { bead_attempts: "1" } });
  await start("Slow filters by price and size", "advancing", { priority: 1 });
  await app.call("Act", { key: await start("Slow upgrade of the payment kit", "advancing"), action: "stop" });
  await file(app, "買い物かごの合計が返金の後で正しく表示されない問題を直す", { kind: "bug", blocked_by: [ready] });
  const draft = await file(app, "x".repeat(200), {
    spec: `# Gift cards\n\n${`${LONG}.\n\n`.repeat(9)}`,
    parent: ready,
  });
  await openBoard(app);
  await expect(card(page, draft)).toBeVisible();
  await picture(page);
  await button(page, /^Show archived/).click();
  await expect(card(page, old)).toBeVisible();
  await picture(page);
  await button(page, /need you$/).click();
  await expect(card(page, draft)).toBeHidden();
  await picture(page);
  await app.open({ view: "board", project: "SHOP", draft });
  await expect(inspector(page)).toContainText("Gift cards");
  await button(card(page, draft), /^Lane/).click();
  await pictureAndClose(page);
  await button(page, "Delete Draft").click();
  await pictureAndClose(page);
  await page.keyboard.press("/");
  await page.getByRole("combobox").fill("gift");
  await expect(page.getByRole("option").first()).toBeVisible();
  await pictureAndClose(page);
  await button(page, "shop").click({ button: "right" });
  await menuItem(page, "Close project").click();
  await pictureAndClose(page);
  await button(page, "Home").click();
  await expect(card(page, ready)).toBeVisible();
  await picture(page);
});

test("gallery: empty places", async ({ app, page }) => {
  app.settings("intake: true");
  await app.project({ files: { "total.txt": "2\n" } });
  const routes = {
    "Write a draft": { view: "board", project: "SHOP" },
    "Nothing needs you": { view: "home" },
    "Nothing to chart": { view: "insights", project: "SHOP" },
    "No lessons yet": { view: "insights", project: "SHOP", page: "lessons" },
    "No setup plan yet": { view: "settings", project: "SHOP", page: "setup" },
    "Read the folder again": { view: "settings", project: "SHOP", page: "prompts" },
  } as const;
  for (const [text, route] of Object.entries(routes)) {
    await app.open(route);
    await expect(page.getByText(text)).toBeVisible();
    await picture(page);
  }
  for (const [name, text] of [
    ["Agents", "Signed in"],
    ["Linear", "Save key"],
  ]) {
    await button(page, name).click();
    await expect(page.getByText(text)).toBeVisible();
    await picture(page);
  }
  await app.sh("mkdir fresh", ".");
  await button(page, "Attach a folder").click();
  await picture(page);
  await page.getByLabel("Folder", { exact: true }).fill(app.path("fresh"));
  await expect(page.getByText("Start a repository here")).toBeVisible();
  await pictureAndClose(page);
  await openBoard(app);
  await button(page, "New draft").click();
  await sheet(page, "New Ticket").getByLabel("Kind").selectOption("verification");
  await picture(page);
  await button(page, "Start from Linear issue").click();
  await expect(page.getByRole("alert")).toBeVisible();
  await picture(page);
});

test("gallery: a release, its verification and an unproven bug", async ({ app, page }) => {
  await app.project();
  const seen = (criterion, result, evidence) => ({ ticket: "SHOP-1", criterion, result, evidence });
  const observations = [seen("AC1", "holds", "It read 3."), seen("AC2", "fails", "It was blank.")];
  const diagnosis = { reproduction: "It never happened.", root_cause: "Perhaps a race.", fix: "Lock the total." };
  app.agent({
    runs: [
      says("# Verify", { summary: "One is broken.", observations }),
      says("# Diagnose", diagnosis),
      { turns: [fix] },
    ],
  });
  await app.rope("config", "set", "deploy", "echo shipped");
  await startChore(app, "--body", "Acceptance criteria:\n- The total is 3.\n- A receipt shows it.");
  await button(page, "Merge & Finish").click();
  await app.until("SHOP-1", { phase: "done" });
  const open = async (...args: string[]) => {
    const { key } = await app.rope("new", ...args, "--lane", "auto");
    await app.call("Act", { key, action: "play" });
    await app.open({ view: "ticket", key });
    await expect(stopPanel(page)).toBeVisible();
    await picture(page);
    return key;
  };
  await open("Ship it", "--kind", "deployment");
  await button(stopPanel(page), "Deploy").click();
  await expectChip(page, "Ready to confirm");
  await picture(page);
  await open("Check staging", "--kind", "verification", "--verifies", "SHOP-1", "--environment", "staging");
  const bug = await open("The total flickers", "--kind", "bug", "--depth", "quick");
  await expect(view(page)).toContainText("Perhaps a race.");
  const blocker = await file(app, "Count the stock");
  await app.call("SetBlockers", { key: bug, blocked_by: [blocker] });
  await button(page, "Continue unproven").click();
  await app.call("Act", { key: blocker, action: "cancel" });
  await expect(button(page, "Go on without it")).toBeVisible();
  await picture(page);
});

test("gallery: reads that hang or fail", async ({ app, page }) => {
  await app.project();
  const key = await startChore(app);
  await expectChip(page, "Ready to confirm");
  const error = {
    code: "io",
    message: "The disk did not answer.",
    remedy: "Check the drive.",
    detail: "input/output error",
  };
  const reads = {
    Ticket: { view: "ticket", key },
    Diff: { view: "ticket", key },
    Home: { view: "home" },
    Settings: { view: "settings" },
    Board: { view: "board", project: "SHOP" },
    Projects: { view: "home" },
  } as const;
  for (const [method, route] of Object.entries(reads)) {
    let release = () => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    await page.route(`**/call?method=${method}`, (call) => released.then(() => call.fulfill({ json: { error } })));
    await app.open(route);
    // The window draws nothing before it has its projects and its first board.
    if (method !== "Board" && method !== "Projects") {
      await expect(page.getByRole("status", { name: /^Loading/ })).toBeVisible();
      await picture(page);
    }
    release();
    await expect(page.getByRole("alert")).toContainText(error.message);
    await picture(page);
    await page.unrouteAll();
  }
});

test("gallery: a workflow change, a held merge and a ticket sent back to qualify", async ({ app, page }) => {
  await app.project({ github: true });
  app.write("github/acme/shop.json", JSON.stringify({ review_required: true }));
  const workflow = { sh: "mkdir -p .github/workflows; echo 'on: push' > .github/workflows/ci.yml" };
  app.agent({
    runs: [
      says("# Qualify", { kind: "chore", depth: "quick", reason: "Small.", criteria: ["It is 3."], files: [] }),
      says("Contradict", { summary: "Stuck.", requalify: "It asks for a total of 3, and for one of 4." }),
      { turns: [[workflow, ...fix]] },
    ],
  });
  await startChore(app);
  await expectChip(page, "Gate");
  await picture(page);
  await app.rope("approve", "SHOP-1");
  await button(page, "Merge PR & Finish").click();
  await expectChip(page, "Waiting");
  await picture(page);

  const key = await app.chore("Contradict yourself");
  await app.call("Act", { key, action: "start" });
  await app.open({ view: "ticket", key });
  await expectChip(page, "Failed");
  await picture(page);
});

test("gallery: a council short of its quorum", async ({ app, page }) => {
  app.settings("council: [{agent: sim, model: b}, {agent: sim, model: c}]");
  const silent = { when: "# Draft the spec", model: ["b", "c"], turns: [[{ say: "I would rather not." }]] };
  await plan(app, "[]", [silent], { depth: "council", spec: "Print a receipt.", on_release: "rewrite" });
  await expectChip(page, "Failed");
  await picture(page);
});
