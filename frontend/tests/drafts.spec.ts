import { expect, story, test } from "./fixture";
import { card, chooseOn, column, file, holdAgent, inspector, openBoard, question, sheet, title } from "./support/board";
import { button } from "./support/workspace";

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

async function pick(page, press: Promise<void>, name: string, buffer: Buffer, mimeType = "text/markdown") {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press]);
  await chooser.setFiles({ name, mimeType, buffer });
}

story("every field of a new ticket survives a crash, and is filed", async ({ app, page, hand }) => {
  await app.project();
  app.agent({ models: ["small", "large"], runs: [] });
  const [blocker, parent] = [await file(app, "Rework the basket"), await file(app, "Checkout")];
  await openBoard(app);
  const form = sheet(page, "New Ticket");
  await hand.press(button(page, "New draft"));
  await expect(form.getByLabel("Title")).toBeFocused();
  await expect(button(form, "Create")).toBeDisabled();
  await hand.type(form.getByLabel("Title"), "Gift cards <b>");
  await hand.type(form.getByLabel("Seed text"), "Pay with **several**.");
  await hand.choose(form.getByLabel("Kind"), "Feature");
  await hand.choose(form.getByLabel("Depth"), "Standard");
  await hand.choose(form.getByLabel("Priority"), "1 (first)");
  await hand.press(form.getByRole("radio", { name: "Manual" }));
  await hand.press(button(form, "Seat: sim"));
  await hand.choose(page.getByLabel("Model"), "large");
  await page.keyboard.press("Escape");
  await hand.type(form.getByLabel("Blocked by"), "basket");
  await expect(form.getByRole("option", { name: "Rework the basket" })).toBeVisible();
  await hand.audit(page);
  await page.keyboard.press("Enter");
  await hand.type(form.getByLabel("Parent"), parent.toLowerCase());
  await hand.type(form.getByLabel("Labels"), "money, checkout");
  await hand.press(form.getByText(/^Advanced/));
  const attempts = form.locator("[data-setting=bead_attempts]");
  await hand.type(attempts.getByRole("textbox"), "many");
  await page.keyboard.press("Enter");
  await expect(attempts.getByRole("alert")).toBeVisible();
  await hand.type(attempts.getByRole("textbox"), "2");
  await page.keyboard.press("Enter");
  await expect(form.getByText("Advanced · 2 overrides")).toBeVisible();

  await app.relaunch("SIGKILL");
  await hand.press(button(page, "New draft"));
  await hand.press(button(form, "Create"));
  await expect(card(page, "SHOP-3")).toContainText("Gift cards <b>");
  expect((await app.ticket("SHOP-3")).draft).toMatchObject({
    body: "Pay with **several**.",
    kind: "feature",
    depth: "standard",
    priority: 1,
    lane: "manual",
    labels: ["money", "checkout"],
    blocked_by: [blocker],
    parent,
    overrides: { bead_attempts: "2", interviewer: JSON.stringify({ agent: "sim", model: "large" }) },
  });
  await hand.press(button(page, "Open"));
  await hand.press(button(inspector(page), blocker));
  await expect(inspector(page).getByRole("heading", { level: 2 })).toHaveText("Rework the basket");
});

story("a refused ticket keeps its text, and Create & Start works while paused", async ({ app, page, hand }) => {
  await app.project();
  holdAgent(app);
  await openBoard(app);
  const form = sheet(page, "New Ticket");
  await hand.press(button(page, "Write a draft"));
  await hand.type(form.getByLabel("Title"), "x".repeat(501));
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(form.getByRole("alert")).toContainText("500");
  await hand.press(button(form, "Close"));
  await hand.press(button(page, "New draft"));
  await expect(form.getByLabel("Title")).toHaveValue("x".repeat(501));
  await hand.press(button(form, "Discard"));
  await hand.press(button(question(page), "Discard"));
  await expect(form.getByLabel("Title")).toHaveValue("");

  await hand.type(form.getByLabel("Title"), "Fix the total");
  await hand.choose(form.getByLabel("Kind"), "Chore");
  await hand.choose(form.getByLabel("Depth"), "Quick");
  await hand.type(form.getByLabel("Blocked by"), "SHOP-9");
  await hand.press(button(form, "Create & Start"));
  await expect(form.getByRole("alert")).toContainText("SHOP-9");
  await hand.press(button(form, "Remove SHOP-9"));
  await hand.press(button(form, "Create & Start"));
  await expect(card(column(page, "build"), "SHOP-1")).toContainText("Advancing");
  await expect(page.getByText("Loop paused")).toBeVisible();
});

story("the inspector configures, edits, deletes and starts drafts", async ({ app, page, hand }) => {
  await app.project();
  holdAgent(app);
  app.settings("bead_attempts: 3");
  const [spare, key] = [await file(app, "Spare"), await file(app, "Fix the total", { body: "It is **wrong**." })];
  await openBoard(app);
  const panel = inspector(page);
  await expect(card(page, spare)).toContainText("Nothing yet");
  await hand.press(title(card(page, spare)));
  await hand.press(button(panel, "Delete Draft"));
  await hand.press(button(question(page), "Delete"));
  await expect(panel.or(card(page, spare))).toHaveCount(0);

  await hand.press(title(card(page, key)));
  await expect(panel.locator("strong")).toHaveText("wrong");
  await hand.press(panel.getByRole("radio", { name: "Auto" }));
  await expect(button(card(page, key), "Play")).toBeVisible();
  await hand.press(button(panel, /^Quick · sim/));
  const attempts = panel.locator("dl > div", { hasText: "Bead attempts" }).getByRole("definition");
  await expect(attempts).toHaveText("3 user");
  await hand.audit(page);
  await hand.press(button(panel, "Configure"));
  await hand.press(button(sheet(page, "Configure Draft"), "Close"));
  await hand.press(button(panel, "Configure Draft"));
  await hand.type(page.getByRole("textbox", { name: "Bead attempts" }), "7");
  await hand.audit(page);
  await hand.press(button(page, "Save"));
  await expect(attempts).toHaveText("7 ticket");

  await hand.press(button(panel, "Edit Draft"));
  await hand.type(page.getByLabel("Title"), "Mend the total");
  await hand.press(button(page, "Save"));
  await hand.press(button(panel, "Close the inspector"));
  await expect(panel).toHaveCount(0);
  await hand.press(button(page, "Mend the total"));
  await hand.press(button(panel, "Play"));
  await expect(card(column(page, "build"), key)).toBeVisible();
  await expect(panel).toHaveCount(0);
});

story("a draft carries a spec and images", async ({ app, page, hand }) => {
  await app.project();
  const key = await file(app, "Gift cards");
  await openBoard(app);
  await chooseOn(hand, card(page, key), "Edit");
  const form = sheet(page, "Edit Draft");
  const spec = `\uFEFF# Gift cards\r\n\r\n${"A customer pays with several cards.\r\n\r\n".repeat(80)}The end.`;
  await pick(page, hand.press(button(form, "Attach a spec")), "spec.md", Buffer.from(spec, "utf16le"));
  await expect(form.getByRole("alert")).toContainText("spec.md is not UTF-8");
  await pick(page, hand.press(button(form, "Attach a spec")), "spec.md", Buffer.from(spec));
  await expect(form.getByLabel("On release").locator(":checked")).toHaveText("Complete if needed");
  await hand.press(button(form, "See more"));
  await expect(sheet(page, "Spec")).toContainText("The end.");
  await hand.audit(page);
  await page.keyboard.press("Escape");
  await hand.choose(form.getByLabel("On release"), "Use as written");
  await expect(form.getByLabel("On release")).toHaveAccessibleDescription(/as written/);
  await expect(form.getByLabel("Guidance (optional)")).toHaveAccessibleDescription(/not used/);
  await hand.type(form.getByLabel("Guidance (optional)"), "Keep it small.");
  await pick(page, hand.press(button(form, "Add an image")), "shot.png", Buffer.from(PNG, "base64"), "image/png");
  await expect(form.getByRole("img", { name: "Pasted 1" })).toBeVisible();
  await hand.audit(page);
  await hand.press(button(form, "Save"));
  await expect(card(page, key)).toContainText("Spec");
  expect((await app.ticket(key)).draft).toMatchObject({
    spec: expect.stringMatching(/^# Gift cards\n\nA customer/),
    body: expect.stringContaining("](image:"),
    on_release: "as_written",
    guidance: "Keep it small.",
  });

  await chooseOn(hand, card(page, key), "Edit");
  await hand.press(button(form, "Remove image 1"));
  await hand.press(button(form, "Remove the spec"));
  await hand.press(button(form, "Save"));
  await expect(card(page, key)).toContainText("Nothing yet");
});

test("an image is pasted at the caret, and an unsaved edit undoes nothing done meanwhile", async ({ app, page }) => {
  await app.project();
  const key = await file(app, "Gift cards", { body: "BeforeAfter" });
  await app.open({ view: "board", project: "SHOP", draft: key });
  await button(page, "Edit Draft").click();
  await page.getByRole("textbox", { name: "Seed text" }).evaluate((area: HTMLTextAreaElement, png) => {
    area.focus();
    area.setSelectionRange(6, 6);
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))], "", { type: "image/png" }));
    area.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, PNG);
  await expect(page.getByRole("textbox", { name: "Seed text" })).toHaveValue(
    /^Before\n!\[pasted image\]\(image:.*\)\nAfter$/,
  );
  await app.call("SetLane", { key, lane: "manual" });
  await app.relaunch();
  await button(page, "Edit Draft").click();
  await button(page, "Save").click();
  await expect(inspector(page).getByRole("img", { name: "pasted image" })).toBeVisible();
  expect((await app.ticket(key)).lane).toBe("manual");
});

test("an input method's Enter and Escape neither file nor close the sheet", async ({ app, page }) => {
  await app.project();
  await openBoard(app);
  await button(page, "New draft").click();
  const field = sheet(page, "New Ticket").getByLabel("Title");
  const keyboard = await page.context().newCDPSession(page);
  await field.focus();
  await keyboard.send("Input.imeSetComposition", { text: "ごうけい", selectionStart: 4, selectionEnd: 4 });
  await field.dispatchEvent("keydown", { key: "Escape", isComposing: true });
  await field.dispatchEvent("keydown", { key: "Enter", keyCode: 229, ctrlKey: true });
  await keyboard.send("Input.insertText", { text: "合計を直す" });
  await button(page, "Create").click();
  await expect(card(page, "SHOP-1")).toContainText("合計を直す");
  await page.keyboard.press("/");
  await page.keyboard.insertText("合計");
  await expect(page.getByRole("option")).toContainText(["合計を直す"]);
});
