import AxeBuilder from "@axe-core/playwright";
import { expect, type Page, test } from "@playwright/test";

/** expectAccessible runs every axe rule on the page as it stands, and those about colour again in the dark. */
export async function expectAccessible(page: Page) {
  if (process.env.ROPEWALK_PICTURES) return takePictures(page);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    // Legacy mode spares opening a second page, which only frames need.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    if (colorScheme === "dark") axe.withRules(["color-contrast", "link-in-text-block"]);
    const { violations } = await axe.analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect(found, `axe in ${colorScheme}`).toEqual([]);
  }
}

/** takePictures saves the page for a person to look at: dark and light, in the smallest window and in a large one. */
async function takePictures(page: Page) {
  const { title, attachments } = test.info();
  const name = `${process.env.ROPEWALK_PICTURES}/${title.replace(/\W+/g, "-")}-${attachments.length}`;
  for (const size of [{ width: 1024, height: 640 }, page.viewportSize()]) {
    await page.setViewportSize(size);
    for (const colorScheme of ["dark", "light"] as const) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${name}-${size.width}-${colorScheme}.png` });
    }
  }
  await test.info().attach("pictures", { body: name });
}
