import { expect, type Locator, type Page } from "@playwright/test";
import type { App } from "./app";

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });
export const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true });
export const rail = (page: Page, name: string) =>
  button(page.getByRole("navigation", { name: "Phases and pages" }), name);
export const stopPanel = (page: Page) => page.getByRole("complementary", { name: "Why this ticket waits" });
export const log = (page: Page) => page.getByRole("log", { name: "Log entries" });

/** startChore files a Quick chore, starts it and opens its workspace. */
export async function startChore(app: App, ...flags: string[]) {
  const key = await app.chore("Fix the total", ...flags);
  await app.call("Act", { key, action: "start" });
  await app.open({ view: "ticket", key });
  return key;
}

/** expectChip waits for the workspace's header to show a state. */
export const expectChip = (page: Page, chip: string) =>
  expect(page.locator("header").getByText(chip, { exact: true })).toBeVisible();
