import { expect, expectAccessible, story, test } from "./fixture";
import { question as confirmation } from "./support/board";
import { field, plan, question, questions, view } from "./support/planning";
import { button, expectChip, rail, stopPanel } from "./support/workspace";

const answers = async (app, key) =>
  Object.fromEntries(
    (await app.call("Stage", { key, topic: "interview" })).settled.map(({ id, answer }) => [id, answer]),
  );

test("half-typed answers survive adaptation and a crash", async ({ app, page }) => {
  const adapted = { questions: [{ ...questions[2], id: "Q6", text: "Where does the sign go?" }] };
  const key = await plan(app, "interview", [
    { when: "# Adapt", turns: [[{ wait_for: app.path("go") }, { submit: adapted }]] },
  ]);
  await page.getByRole("radio", { name: "Dollar" }).click();
  await expect(stopPanel(page).getByRole("textbox")).toHaveCount(0);
  await expectAccessible(page);
  await button(page, "Send answers").click();
  await expect(question(page, "Which dollar?")).toBeVisible();

  const extras = question(page, "What else is on it?");
  await extras.getByRole("checkbox", { name: "Tax" }).click();
  await extras.getByRole("textbox").fill("A <b>thank you");
  await field(page, "Your answer").fill("Your rec");
  app.write("go");
  await expect.poll(async () => (await app.call("Stage", { key, topic: "interview" })).current?.yaml).toContain("Q6");
  await expect(field(page, "Your answer")).toBeFocused();
  await app.relaunch("SIGKILL");
  await expect(field(page, "Your answer")).toHaveValue("Your rec");

  await button(page, "Skip All").click();
  await expect(confirmation(page)).toContainText("answers that you have not sent");
  await button(page, "Go back").click();
  await button(question(page, "What is its heading?"), "Skip").click();
  await button(page, "Restore Q3").click();
  await expect(question(page, "What is its heading?").getByRole("textbox")).toHaveValue("Your rec");
  await button(question(page, "Which dollar?"), "Use recommended").click();
  await button(page, "Send answers").click();
  await expect(page.getByRole("form", { name: "Interview" }).getByRole("heading")).toHaveText([
    "Where does the sign go?",
  ]);
  await button(page, "Skip All").click();
  await expectChip(page, "Gate");
  expect(await answers(app, key)).toEqual({
    Q1: ["Dollar"],
    Q2: ["Tax", "A <b>thank you"],
    Q3: ["Your rec"],
    Q4: ["US"],
    Q6: [],
  });
});

test("Enter takes the recommended answer, digits choose, and letters write", async ({ app, page }) => {
  const key = await plan(app, "interview");
  await expect(page.getByRole("radio", { name: "Euro" })).toBeFocused();
  for (const pressed of ["Enter", "2", "3", "Enter", "A", "Shift+Enter", "1"]) await page.keyboard.press(pressed);
  await expect(field(page, "Your answer")).toHaveValue("A\n1");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("radio", { name: "No" })).toBeFocused();
  await page.keyboard.type("a week");
  await page.keyboard.press("Control+Enter");
  await expectChip(page, "Gate");
  expect(await answers(app, key)).toEqual({ Q1: ["Euro"], Q2: ["Tax", "Logo"], Q3: ["A\n1"], Q5: ["a week"] });
});

story("an answer is edited at the interview's gate, and approved", async ({ app, page, hand }) => {
  const key = await plan(app, "interview, spec");
  await hand.press(button(page, "Use recommended answers"));
  await expectChip(page, "Gate");
  await hand.press(button(page, "Edit Q3"));
  await hand.type(field(page, "Your answer"), "Your receipt");
  await app.relaunch();
  await expect(field(page, "Your answer")).toHaveValue("Your receipt");
  await expect(button(page, "Approve")).toBeDisabled();
  await hand.audit(page);
  await hand.press(button(page, "Save answer"));
  await expect(button(page, "Edit Q3")).toBeVisible();
  await hand.press(button(page, "Approve"));
  await app.until(key, { stop: { gate: "spec" } });
  expect((await answers(app, key)).Q3).toEqual(["Your receipt"]);

  await hand.press(rail(page, "Interview"));
  await hand.press(button(page, "Edit Q1"));
  await expect(view(page)).toContainText("Saving has the spec written again.");
  await hand.press(button(page, "Discard"));
  await hand.press(button(page, "Show the spec"));
  await expect(view(page)).toContainText("Customers get no receipt.");
});

test("a skipped question is restored after the spec is written", async ({ app, page }) => {
  const key = await plan(app, "interview, spec");
  await button(page, "Skip All").click();
  await button(page, "Approve").click();
  await app.until(key, { stop: { gate: "spec" } });
  await rail(page, "Interview").click();
  await button(page, "Restore Q3").click();
  await expectChip(page, "Question");
  await expect(question(page, "What is its heading?")).toBeVisible();
});
