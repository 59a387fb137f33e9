import { expect, expectAccessible, fix, longStory, story, test } from "./fixture";
import { button, expectChip, rail, startChore, stopPanel, tab } from "./support/workspace";

longStory("a pull request is read, reworded, marked ready and merged", async ({ app, page, hand }) => {
  await app.project({ github: true });
  const key = await startChore(app);
  const pull = () => JSON.parse(app.read("github/pulls.json"))[0];
  await expect(page.getByRole("article", { name: "total.txt" })).toContainText("+3");
  await expect(stopPanel(page)).toContainText("Passed");
  await hand.audit(page);
  await hand.press(stopPanel(page).getByRole("link", { name: "Pull request #1" }));
  await expect.poll(() => app.openedLinks()).toEqual([expect.stringMatching(/acme\/shop\/pull\/1$/)]);

  await hand.press(tab(page, "Summary"));
  await expect(page.getByRole("tabpanel")).toContainText("Corrected the total.");
  await hand.audit(page);
  await hand.press(tab(page, "Commit and PR text"));
  await hand.press(button(page, "Edit text"));
  await hand.type(page.getByLabel("Commit message"), "Thrown away");
  await hand.press(button(page, "Discard edits"));
  await hand.press(button(page, "Edit text"));
  await expect(page.getByLabel("Commit message")).toHaveValue(/^Fix the total/);
  await hand.type(page.getByLabel("Commit message"), "Count all three");
  await hand.type(page.getByLabel("Pull request title"), "Three, not two");
  await hand.type(page.getByLabel("Pull request text"), "It was **two**.");
  await hand.audit(page);

  await app.relaunch();
  await expect(stopPanel(page)).toContainText("not saved yet");
  await expect(page.getByLabel("Pull request title")).toHaveValue("Three, not two");
  await hand.press(button(page, "Save text"));
  await expect.poll(pull).toMatchObject({ title: "Three, not two", draft: true });

  await hand.press(button(page, "Mark ready"));
  await expect.poll(pull).toMatchObject({ draft: false });
  await hand.press(button(page, "Merge PR & Finish"));
  await app.until(key, { phase: "done" });
  await expect(page.getByText("Merged", { exact: true }).first()).toBeVisible();
  expect(await app.sh("git show trunk:total.txt", "github/acme/shop.git")).toBe("3\n");
  await hand.audit(page);
});

story("a local merge refuses to touch uncommitted work, and then lands", async ({ app, page, hand }) => {
  await app.project();
  const key = await startChore(app);
  app.write("shop/total.txt", "mine\n");
  await hand.press(button(page, "Merge & Finish"));
  await expect(stopPanel(page).getByRole("alert")).toContainText("total.txt");
  await expect(page.getByRole("alert")).toHaveCount(1);
  await hand.audit(page);
  expect(app.read("shop/total.txt")).toBe("mine\n");

  app.write("shop/total.txt", "2\n");
  await hand.press(button(page, "Merge & Finish"));
  await app.until(key, { phase: "done" });
  expect(app.read("shop/total.txt")).toBe("3\n");
  await hand.press(button(page, "More actions"));
  await hand.press(page.getByRole("menuitem", { name: "Follow up" }));
  await app.until("SHOP-2", { follows: key });
  await expect(page.getByText("Follow up: Fix the total").first()).toBeVisible();
});

longStory("the result gate takes a request for changes, and every phase can be reread", async ({ app, page, hand }) => {
  await app.project({
    files: { "total.txt": "2\n", ".ropewalk.yaml": "setup: [echo ready]\nchecks: {test: grep 3 total.txt}" },
  });
  const note = [{ write: { path: "docs/note.md", text: "Why three\n" } }, { submit: { summary: "Wrote it down." } }];
  app.agent({ runs: [{ when: "Say why", turns: [note] }, { turns: [fix] }] });
  app.settings("gates: [result]");
  const key = await startChore(app);
  await expectChip(page, "Gate");
  await expect(button(page, "Request changes")).toBeDisabled();
  await hand.type(page.getByLabel("Message to the agent"), "Say why");
  await hand.audit(page);
  await hand.press(button(page, "Request changes"));
  await expect(page.getByRole("article")).toHaveCount(2);
  await expect(page.getByLabel("Message to the agent")).toHaveValue("");

  await hand.press(page.getByRole("radio", { name: "By Bead" }));
  await expect(page.getByRole("article")).toHaveText([/total\.txt/]);
  await hand.choose(page.getByRole("combobox", { name: "Bead" }), "2. Requested changes");
  await expect(page.getByRole("article")).toHaveText([/Why three/]);
  await hand.audit(page);
  await hand.press(page.getByRole("radio", { name: "By File" }));
  await expect(page.getByRole("article")).toHaveText([/Why three/]);
  await hand.press(button(page.getByRole("navigation", { name: "Changed files" }), "total.txt"));
  await expect(page.getByRole("article")).toHaveText([/total\.txt/]);
  await hand.press(button(page, "Approve"));
  await hand.press(button(page, "Finish Without Merge"));
  await app.until(key, { phase: "done" });
  expect(app.read("shop/total.txt")).toBe("2\n");

  const main = page.getByRole("main");
  for (const [place, text] of Object.entries({
    Qualify: "Chore, at Quick depth",
    Blueprint: "The ticket itself is the bead.",
    Readiness: "sim is installed.",
    "Setup plan": "echo ready",
    Prepare: "Removed",
    Test: "Ropewalk ran these",
    Result: "Approved by you",
    "Final commit": "Secret scan",
    "Clean up": "Worktree",
    Timeline: "Request changes: Say why",
    Changes: "Why three",
  })) {
    await hand.press(rail(page, place));
    await expect(main).toContainText(text);
    if (["Readiness", "Test", "Timeline"].includes(place)) await hand.audit(page);
  }
  await hand.press(rail(page, "Prepare"));
  await hand.press(tab(page, "Log"));
  await expect(page.getByRole("log")).toContainText("ready");

  await hand.press(rail(page, "Implement"));
  await hand.press(page.getByRole("list", { name: "Beads" }).getByRole("button", { name: /Fix the total/ }));
  await hand.press(tab(page, "Output"));
  await expect(page.getByRole("tabpanel")).toContainText("Corrected the total.");
  await hand.audit(page);
  await hand.press(tab(page, "Diff"));
  await expect(page.getByRole("article")).toHaveText([/total\.txt/]);
});

longStory("a large diff is paged, folded and reached from its list of files", async ({ app, page, hand }) => {
  await app.project();
  const many = "seq 1000 > a-long.txt; mkdir src; for n in $(seq 100 349); do echo $n > src/file$n.txt; done";
  app.agent({ runs: [{ turns: [[{ sh: many }, ...fix]] }] });
  await startChore(app);
  const long = page.getByRole("article", { name: "a-long.txt" });
  await expect(page.getByText("252 files", { exact: true })).toBeVisible();
  await expect(long).toContainText("+399");
  await expect(long).not.toContainText("+799");
  await hand.press(button(long, "Show more lines"));
  await expect(long).toContainText("+799");
  await hand.press(long.getByRole("button", { expanded: true }));
  await expect(long).not.toContainText("+399");

  const names = page.getByRole("navigation", { name: "Changed files" });
  await hand.press(button(names, "src/file115.txt"));
  await expect(page.getByRole("article", { name: "src/file115.txt" })).toBeInViewport();
  await hand.audit(page);
  await names.evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await hand.press(button(names, "total.txt"));
  await expect(page.getByRole("article", { name: "total.txt" })).toBeInViewport();
  expect(await page.getByRole("article").count()).toBeLessThan(30);
  await hand.press(button(page, "List of files"));
  await expect(names).toBeHidden();
});

test("text that was edited on GitHub is shown, and a comment joins the timeline", async ({ app, page }) => {
  await app.project({ github: true });
  const key = await startChore(app);
  await app.until(key, { chip: "ready_to_confirm" });
  const pull = (await app.ticket(key)).pull_request_url.replace("/acme/shop/pull/", "/api/v3/repos/acme/shop/pulls/");
  const body = JSON.stringify({ title: "Our title", body: "Mind the till." });
  await fetch(pull, { method: "PATCH", headers: { authorization: "Bearer made-up-token" }, body });
  await tab(page, "Commit and PR text").click();
  await expect(page.getByRole("tabpanel")).toContainText(/as edited on GitHub.*Our title.*Mind the till/s);
  await button(page, "Edit text").click();
  await page.getByLabel("Pull request title").fill("My title");
  await button(page, "Save text").click();
  await app.until(key, { chip: "ready_to_confirm", edited_on_github: { title: "My title", body: "Mind the till." } });

  await rail(page, "Timeline").click();
  await page.getByRole("textbox", { name: "Comment" }).fill("The shop <b>agrees</b>.");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByRole("list", { name: "Events" })).toContainText("The shop <b>agrees</b>.You");
  await expect(page.getByRole("textbox", { name: "Comment" })).toBeEmpty();
  await expectAccessible(page);
});
