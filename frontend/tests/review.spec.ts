import { expect, fix, longStory, shop, story, tabTo } from "./fixture";
import { hands } from "./support/hands";
import { plan, says, view } from "./support/planning";
import { button, expectChip, rail, startChore, stopPanel, tab } from "./support/workspace";

const region = (page, name) => page.getByRole("region", { name, exact: true });

const tap = (name, condition) =>
  `echo 1..1; if ${condition}; then echo "ok 1 - ${name}"; else echo "not ok 1 - ${name}"; echo "# got $(cat total.txt)"; exit 1; fi`;

longStory("the proof claims only what was run, and goes stale", async ({ app, page, hand }) => {
  await app.project({ files: { ...shop, "old.test.js": 'test("rounds down", () => {});\n' } });
  const files = {
    "test/total.sh": tap("the total is three", "grep -qx 3 total.txt"),
    "test/file.sh": tap("there is a total", "test -f total.txt"),
    "test/receipt.sh": "test -f receipt.txt",
    "receipt.txt": "3\n",
  };
  const checks = Object.keys(files)
    .slice(0, 3)
    .map((file, at) => ({ command: `sh ${file}`, criteria: [`AC${at + 1}`], test_files: [file] }));
  const writes = Object.entries(files).map(([path, text]) => ({ write: { path, text } }));
  app.agent({
    runs: [{ turns: [[...writes, { sh: "rm -f old.test.js" }, fix[0], { submit: { summary: "Done.", checks } }]] }],
  });
  app.settings("gates: [result]");
  const criteria =
    "Acceptance criteria:\n- The total is 3.\n- The total is kept.\n- There is a receipt.\n- It feels fast.";
  const key = await startChore(app, "--body", criteria);
  await expect(stopPanel(page)).toContainText(/1 of 4 criteria proven.*A test was deleted/);
  await hand.press(tab(page, "Proof"));
  await expect(page.getByRole("heading", { name: "1 of 4 criteria proven" })).toBeVisible();
  await expect(region(page, "AC1").getByRole("row", { name: "the total is three Fails Passes" })).toBeVisible();
  await expect(region(page, "AC2")).toContainText("Passing onlyIt passes without the change too.");
  await expect(region(page, "AC3")).toContainText("Fails without the changeIt exits with 1");
  await expect(region(page, "AC4")).toContainText("UnprovenNo check covers it.");
  await expect(page.getByRole("list", { name: "Flags" })).toContainText("rounds down, in old.test.js");
  await hand.press(button(region(page, "AC1"), "Output without the change"));
  await expect(region(page, "AC1").getByRole("log")).toContainText("got 2");
  await hand.audit(page);

  await hand.press(button(page, "Approve"));
  await expectChip(page, "Ready to confirm");
  await hand.press(button(page, "See the proof"));
  const { artifacts, worktree } = await app.ticket(key);
  await expect(page.getByRole("main")).toContainText(`commit ${artifacts.final_commit.commit.slice(0, 7)}`);
  await app.call("Act", { key, action: "take_over" });
  await expectChip(page, "Held");
  await app.sh("echo 4 > total.txt; git commit -qam Later", worktree);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(page.getByText("Stale: The branch has a later commit.")).toBeVisible();
  await expect(region(page, "AC1")).toContainText("Proven (stale)");
  await hand.audit(page);
  await hand.press(button(page, "Board"));
  await expect(page.getByRole("article", { name: key })).toContainText(/Proof: 1 proven.*before you took over/);
});

async function comment(hand, file, line, text) {
  const add = file.getByRole("button", { name: /^Comment on/ });
  if (hand === hands.mouse) await file.getByText(line.text, { exact: true }).last().hover();
  else await tabTo(add).then(() => add.press(line.name.startsWith("removed") ? "Home" : "End"));
  await expect(add).toHaveAccessibleName(`Comment on ${line.name}`);
  await hand.press(add);
  await expect(file.getByRole("textbox")).toBeFocused();
  await file.page().keyboard.insertText(text);
}

story("line comments outlive a relaunch, and go back as beads", async ({ app, page, hand }) => {
  const finding = { path: "total.txt", line: 1, text: "It needs a unit.", blocking: false };
  const key = await plan(app, "verdict", [
    says("# Review", { summary: "Fine.", findings: [finding] }),
    { when: "Say thanks", turns: [[{ sh: "echo Thanks >> receipt.txt" }, { submit: { summary: "Said it." } }]] },
  ]);
  await expect(view(page)).toContainText("total.txt:1");
  await hand.press(tab(page, "Diff"));
  const [total, receipt] = ["total.txt", "receipt.txt"].map((name) => page.getByRole("article", { name }));
  await expect(total.getByRole("note")).toContainText("It needs a unit.");
  await comment(hand, total, { name: "line 1", text: "3" }, "Never mind");
  await hand.press(button(total, "Save comment"));
  await hand.press(button(total, "Remove the comment on line 1 of total.txt"));
  await expect(total).not.toContainText("Never mind");
  await comment(hand, total, { name: "removed line 1", text: "2" }, "Why was it two?");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(total.getByRole("textbox")).toBeHidden();
  await comment(hand, receipt, { name: "line 1", text: "3" }, "Say th");
  await hand.audit(page);

  await app.relaunch();
  await expect(stopPanel(page)).toContainText("2 line comments, 1 not saved");
  await hand.press(tab(page, "Diff"));
  await expect(receipt.getByRole("textbox")).toHaveValue("Say th");
  await hand.press(button(receipt, "Save comment"));
  await hand.press(button(receipt, "Edit the comment on line 1 of receipt.txt"));
  await hand.type(receipt.getByRole("textbox"), "Say thanks");
  await hand.press(button(receipt, "Save comment"));
  await hand.press(button(page, "Send back…"));
  await expect(button(page, "Send as 2 beads")).toBeEnabled();
  await hand.press(page.getByRole("radio", { name: "One bead for all" }));
  await hand.audit(page);
  await hand.press(button(page, "Send as 1 bead"));
  await app.until(key, { beads: 3, comments: [] });
  const { description } = (await app.ticket(key)).bead_list[2];
  expect(description).toBe("total.txt:1 (a removed line)\n> 2\nWhy was it two?\n\nreceipt.txt:1\n> 3\nSay thanks");
});

const items = [
  {
    title: "Read the total",
    steps: ["Open `total.txt`.", "Read its line."],
    expected: "It holds 3.",
    criteria: ["AC1"],
  },
  { title: "Print the receipt", steps: ["Print it."], expected: "It fits one page.", criteria: [] },
];

/** give hands a file to an element, as dropping or pasting it does. */
const give = (element, type, name) =>
  element.evaluate(
    (element, [type, name]) => {
      const data = new DataTransfer();
      data.items.add(new File([`Saw ${name}`], name));
      const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
      element.dispatchEvent(type === "drop" ? new DragEvent(type, init) : new ClipboardEvent(type, init));
    },
    [type, name],
  );

longStory("a failure in Manual QA is mended, and the second round skipped", async ({ app, page, hand }) => {
  app.settings("manual_qa: true");
  const key = await plan(app, "[]", [
    says("# Prepare Manual QA", { items }),
    { when: "# Build bead 3", turns: [[{ sh: "echo EUR > unit.txt" }, { submit: { summary: "Added it." } }]] },
  ]);
  const [first, second] = [region(page, "Item 1"), region(page, "Item 2")];
  await hand.press(first.getByRole("radio", { name: "Fail" }));
  await expect(first).toContainText("A failure needs a note");
  await hand.type(first.getByLabel("Add a link"), "example.com");
  await page.keyboard.press("Enter");
  await expect(first).toContainText("A link starts with https://");
  await hand.type(first.getByLabel("Add a link"), "https://example.com/shot");
  await page.keyboard.press("Enter");
  const chooser = page.waitForEvent("filechooser");
  await hand.press(button(first, "Attach files"));
  await (await chooser).setFiles({ name: "picked.log", mimeType: "text/plain", buffer: Buffer.from("No unit") });
  await give(first, "drop", "dropped.txt");
  await give(first.getByLabel("Note"), "paste", "pasted.txt");
  await expect(first.getByRole("list", { name: "Evidence" }).getByRole("listitem")).toHaveCount(4);
  await hand.press(button(first, "Remove pasted.txt"));
  await hand.press(button(first, "picked.log"));
  await expect(page.getByRole("dialog")).toContainText("No unit");
  await page.keyboard.press("Escape");
  await hand.press(second.getByRole("radio", { name: "Improvement" }));
  await hand.audit(page);
  await hand.type(second.getByLabel("Note"), "A logo");

  await app.relaunch("SIGKILL");
  await expect(second.getByLabel("Note")).toHaveValue("A logo");
  await hand.press(tab(page, "Coverage"));
  await expect(view(page).getByRole("listitem")).toHaveText([/AC1.*Item 1: Fail/, /AC2.*No item covers it/]);
  await hand.press(tab(page, "Checklist"));
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  // With long timers off, only Submit itself can save the note.
  await page.evaluate(() => {
    const later = setTimeout;
    window.setTimeout = (run, ms, ...rest) => (ms > 300 ? 0 : later(run, ms, ...rest));
  });
  await hand.type(first.getByLabel("Note"), "It has no unit");
  await hand.press(button(page, "Submit"));
  await hand.press(tab(page, "Earlier rounds"));
  await expect(region(page, "Item 1 of round 1")).toContainText("It has no unit");
  await hand.audit(page);
  const { evidence, description } = (await app.ticket(key)).bead_list[2];
  expect([evidence.length, description]).toEqual([2, expect.stringMatching(/no unit.*example.com\/shot/s)]);
  expect((await app.ticket("SHOP-2")).draft.body).toContain("A logo");

  await hand.press(tab(page, "Checklist"));
  await hand.press(first.getByRole("radio", { name: "Waive" }));
  await hand.press(button(page, "Skip Manual QA"));
  await expectChip(page, "Ready to confirm");
  await hand.press(rail(page, "Manual QA"));
  await expect(view(page)).toContainText("Skipped: 1 pending, 1 waive");
});

longStory("the app of an unverified ticket is run, and its folder opened", async ({ app, page, hand }) => {
  const dev = "dev: echo Serving $(cat total.txt) on $PORT; exec sleep 600";
  await app.project({ files: { "total.txt": "2\n", ".ropewalk.yaml": dev } });
  for (const name of ["xdg-open", "open"]) app.program(`bin/${name}`, `echo "$1" > ${app.path("opened")}`);
  const key = await startChore(app);
  await expectChip(page, "Ready to confirm");
  await hand.press(tab(page, "Proof"));
  await expect(view(page)).toContainText("UnverifiedNo check passed");
  await hand.press(button(page, "Run app"));
  const drawer = region(page, "App");
  const { url } = await app.call("App", { key });
  await expect(drawer.getByRole("log")).toContainText(`Serving 3 on ${new URL(url).port}`);
  await hand.press(drawer.getByRole("link"));
  await expect.poll(() => app.openedLinks()).toEqual([url]);
  await hand.audit(page);

  for (const command of ["Open folder", "Stop app"]) {
    await page.keyboard.press("ControlOrMeta+k");
    await hand.type(page.getByRole("combobox"), command);
    await expect(page.getByRole("option", { name: command })).toHaveAttribute("aria-selected", "true");
    await page.keyboard.press("Enter");
  }
  await expect(drawer).toBeHidden();
  expect((await app.call("App", { key })).running).toBe(false);
  expect(app.read("opened").trim()).toBe((await app.ticket(key)).worktree);
});
