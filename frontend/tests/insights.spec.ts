import { expect, fix, longStory } from "./fixture";
import { button, tab } from "./support/workspace";

longStory("a history is charted, and its lessons are accepted, edited and dropped", async ({ app, page, hand }) => {
  const spend = { usage: { tokens: 100, cost: 0.25 } };
  const runs = [
    { when: "Stumble", unless: "Earlier attempts", turns: [[{ submit: { summary: "Nothing." } }]] },
    { when: "Trip", unless: "Earlier attempts", turns: [[{ exit: 3 }]] },
    { turns: [[spend, ...fix]] },
  ];
  app.agent({ runs });
  await app.project();
  await app.open({ view: "board", project: "SHOP" });
  await hand.press(button(page, "Insights"));
  await expect(page.getByText("Nothing to chart")).toBeVisible();
  for (const title of ["Stumble", "Trip", "Walk"]) {
    const key = await app.chore(title, "--start");
    await app.until(key, { chip: "ready_to_confirm" });
    await app.rope("finish", key);
  }
  const chart = (name) => page.getByRole("region", { name });
  await expect(chart("Done")).toContainText("3 tickets");
  await expect(chart("Cost")).toContainText("$0.75In all; the median ticket cost $0.25");
  await expect(chart("Lead time").getByRole("img").last()).toHaveAccessibleName(/^\d+ \w+: [\d.]+ s$/);
  await expect(page.getByRole("row", { name: "sim" })).toContainText("33 %1 of 3 beadsNo votes$0.75");
  await hand.audit(page);
  await page.getByRole("radio", { name: "90 days" }).check();
  await expect(chart("Done").getByRole("img").last()).toHaveAccessibleName(/^Week of/);

  await hand.press(button(page, "Board"));
  await hand.press(button(page, "2 lessons"));
  await expect(tab(page, "Lessons 2 offered")).toHaveAttribute("aria-selected", "true");
  const lesson = page.getByLabel("Lesson 1");
  await expect(lesson).toHaveValue(/^What failed: .*changed no file.*What worked: Corrected the total.$/);
  await lesson.fill(" ");
  await hand.press(button(page, "Accept").first());
  await expect(page.getByText("A lesson needs a text.")).toBeVisible();
  await lesson.fill("Edit total.txt.");
  await hand.press(button(page, "Accept").first());
  await expect(chart("Accepted").getByRole("textbox")).toHaveValue("Edit total.txt.");
  await hand.audit(page);
  await hand.press(button(page, "Reject"));
  await lesson.fill("Edit total.txt by hand.");
  await hand.press(button(page, "Save"));
  await expect
    .poll(() => app.rope("lessons"))
    .toMatchObject({ offered: [], accepted: [{ text: "Edit total.txt by hand." }] });
  await hand.press(button(page, "Remove"));
  await expect(page.getByText("No lessons yet")).toBeVisible();
});
