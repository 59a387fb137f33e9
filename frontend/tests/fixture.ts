// Each test gets `app`: a fresh HOME and data folder with the real backend running in them.
//
//   await app.project();                                  // the repository "shop", attached as SHOP
//   const key = await app.chore("Fix the total");         // or any command, through app.rope(...)
//   await app.open({ view: "board", project: "SHOP" });
//
// ROPEWALK_BIN names the folder of the binaries, ROPEWALK_DIST the built front end and ROPEWALK_RESULTS the output.
import { test as base, expect } from "@playwright/test";
import { App } from "./support/app";

export { expectAccessible, tabTo } from "./support/accessibility";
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
