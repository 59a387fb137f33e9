import { expect, expectAccessible, story, test } from "./fixture";
import { card, openBoard, sheet } from "./support/board";
import { button } from "./support/workspace";

const odd = { title: "<img src=x onerror=alert(1)> Gift cards", body: "<b>Pay</b> with several.", labels: ["money"] };

story("a draft starts from an issue, whose text stays text", async ({ app, page, hand }) => {
  await app.project({ github: true });
  const wishes = [...Array(60).keys()].map((n) => ({ title: `Wish ${n}` }));
  app.write("github/acme/shop.json", JSON.stringify({ issues: [odd, ...wishes] }));
  await app.rope("config", "set", "intake", "on");
  await openBoard(app);
  const form = sheet(page, "New Ticket");
  await hand.press(button(page, "New draft"));
  await hand.press(button(form, "Start from Linear issue"));
  await expect(page.getByRole("alert")).toContainText("not signed in to Linear");
  await page.keyboard.press("Escape");

  await hand.press(button(form, "Start from GitHub issue"));
  const picker = sheet(page, "Start from GitHub issue");
  await expect(picker.getByRole("listitem")).toHaveCount(50);
  await hand.press(button(picker, "Load more"));
  await expect(picker.getByRole("listitem")).toHaveCount(61);
  await hand.audit(page);
  await hand.type(picker.getByLabel("Search issues"), "gift");
  await expect(picker.getByRole("listitem")).toHaveCount(1);
  await hand.press(button(picker, /Gift cards/));
  await expect(form.getByLabel("Title")).toHaveValue(odd.title);
  await expect(form.getByLabel("Seed text")).toHaveValue(odd.body);
  await hand.press(button(form, "Use as requirement"));
  await expect(form.getByLabel("On release")).toBeVisible();
  await expect(form.getByText(odd.body)).toBeVisible();
  await hand.audit(page);
  await hand.press(button(form, "Create"));

  await hand.press(card(page, "SHOP-1").getByRole("link", { name: "GitHub issue #1" }));
  await expect.poll(() => app.openedLinks()).toEqual([expect.stringMatching(/acme\/shop\/issues\/1$/)]);
  await expect(card(page, "SHOP-1").getByRole("heading")).toHaveText(odd.title);
  await hand.audit(page);
  expect((await app.ticket("SHOP-1")).draft).toMatchObject({ spec: odd.body, body: "", labels: ["money"] });
});

test("a Linear issue fills the sheet, and warns when it is picked again", async ({ app, page }) => {
  await app.project();
  await app.linear([{ ...odd, priority: 1 }, ...[...Array(55).keys()].map((n) => ({ title: `Wish ${n}` }))]);
  await app.rope("config", "set", "intake", "on");
  await app.quit();
  await openBoard(app);
  const [form, picker] = [sheet(page, "New Ticket"), sheet(page, "Start from Linear issue")];
  const find = async () => {
    await button(page, "New draft").click();
    await button(form, "Start from Linear issue").click();
    await button(picker, "Load more").click();
    await expect(picker.getByRole("listitem")).toHaveCount(56);
    return button(picker, /Gift cards/);
  };
  await (await find()).click();
  await expect(form).not.toContainText("already");
  await button(form, "Create").click();
  await expect(card(page, "SHOP-1").getByRole("link", { name: "Linear issue ENG-1" })).toBeVisible();
  expect(await app.ticket("SHOP-1")).toMatchObject({ title: odd.title, priority: 1 });

  const again = await find();
  await expect(again).toContainText("On the board: SHOP-1");
  await again.click();
  await expect(form).toContainText("ENG-1 is on the board already, as SHOP-1.");
  await expectAccessible(page);
});

test("a list is imported whole or not at all, and the board is exported", async ({ app, page }) => {
  await app.project();
  await app.open({ view: "settings", project: "SHOP" });
  await button(page, "Import and export").click();
  const dialog = sheet(page, "Import and export");
  const choose = async (text: string) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(dialog, "Import a file").click()]);
    await chooser.setFiles({ name: "ideas.yaml", mimeType: "text/yaml", buffer: Buffer.from(text) });
  };
  await choose("- title: One\n- title: Two\n  lane: fast\n");
  await expect(dialog.getByRole("alert")).toContainText("ideas.yaml, line 3");
  await choose("- title: One\n- title: Two\n");
  await expect(dialog.getByRole("status")).toHaveText("Imported 2 tickets.");
  await app.pickFolder(app.work);
  await button(dialog, "Export the board").click();
  await expect(dialog.getByRole("status")).toContainText("Exported 2 tickets");
  await expectAccessible(page);
  expect(JSON.parse(app.read("shop-board.json")).tickets).toMatchObject([{ title: "One" }, { title: "Two" }]);
});
