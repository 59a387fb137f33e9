// Each test gets `app`: a fresh HOME and data folder with the real backend running in them.
//
//   await app.project();                                  // the repository "shop", attached as SHOP
//   const key = await app.chore("Fix the total");         // or any command, through app.rope(...)
//   await app.open({ view: "board", project: "SHOP" });
//
// ROPEWALK_BIN names the folder of the binaries, ROPEWALK_DIST the built front end and ROPEWALK_RESULTS the output.
// With ROPEWALK_PICTURES, every accessibility check saves its screens to that folder instead: see `make pictures`.
import { test as base, expect, type Page } from "@playwright/test";
import { App } from "./support/app";
import { type Hand, hands } from "./support/hands";

export { expectAccessible } from "./support/accessibility";
export { tabTo } from "./support/hands";
export { fix, shop } from "./support/world";
export { type App, expect };

export const test = base.extend<{ app: App }>({
  app: async ({ page }, use) => {
    const thrown: Error[] = [];
    page.on("pageerror", (error) => thrown.push(error));
    const app = new App(page);
    try {
      await app.start();
      await use(app);
    } finally {
      await app.close();
    }
    expect(thrown, "errors that the page threw").toEqual([]);
  },
});

type Tell = (scene: { app: App; page: Page; hand: Hand }) => Promise<void>;

/** story runs twice: once with the mouse, and once with the keyboard alone. */
export function story(title: string, tell: Tell, { long = false } = {}) {
  for (const [name, hand] of Object.entries(hands)) {
    const tag = long && name === "keyboard" ? ["@on-demand"] : [];
    test(`${title}, by ${name}`, { tag }, ({ app, page }) => tell({ app, page, hand }));
  }
}

/** longStory leaves its keyboard run to `make test-keyboard`. */
export const longStory = (title: string, tell: Tell) => story(title, tell, { long: true });
