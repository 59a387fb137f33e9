import AxeBuilder from "@axe-core/playwright";
import { expect, type Page, test } from "@playwright/test";

/** expectAccessible runs every axe rule on the page as it stands, and those about colour again in the dark. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    if (process.env.ROPEWALK_PICTURES) await takePicture(page, colorScheme);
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

/** takePicture saves the page for a person to look at: in the dark it is at the smallest size of the window. */
async function takePicture(page: Page, colorScheme: string) {
  const { title, attachments } = test.info();
  const path = `${process.env.ROPEWALK_PICTURES}/${title.replace(/\W+/g, "-")}-${attachments.length}-${colorScheme}.png`;
  const size = page.viewportSize();
  if (colorScheme === "dark") await page.setViewportSize({ width: 1024, height: 640 });
  await page.screenshot({ path });
  await page.setViewportSize(size);
  await test.info().attach(colorScheme, { path });
}
