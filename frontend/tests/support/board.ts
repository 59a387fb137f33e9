import type { Locator, Page } from "@playwright/test";
import type { Draft } from "../../src/api/generated";
import type { App } from "./app";
import { type Hand, hands, tabTo } from "./hands";
import { button } from "./workspace";
import { fix } from "./world";

export const column = (page: Page, name: string) => page.locator(`[data-column=${name}]`);
export const card = (within: Page | Locator, key: string) => within.locator(`[data-card=${key}]`);
export const cards = (within: Page | Locator) => within.locator("[data-card]");
export const title = (card: Locator) => card.getByRole("button").first();
export const inspector = (page: Page) => page.getByRole("complementary", { name: "Draft inspector" });
export const sheet = (page: Page, name: string) => page.getByRole("dialog", { name });
export const question = (page: Page) => page.getByRole("alertdialog");
export const menuItem = (page: Page, name: string) => page.getByRole("menu").getByLabel(name, { exact: true });

export const openBoard = (app: App, project = "SHOP") => app.open({ view: "board", project });

/** file adds a Quick chore without starting a process, and gives its key. */
export async function file(app: App, title: string, draft: Partial<Draft> = {}, project = "SHOP") {
  const whole = { title, kind: "chore", depth: "quick", ...draft } as Draft;
  return (await app.call("NewTicket", { project, draft: whole, start: false })).key;
}

/** holdAgent makes every run wait, and gives the function that lets them finish. */
export function holdAgent(app: App) {
  app.agent({ runs: [{ turns: [[{ wait_for: app.path("go") }, ...fix]] }] });
  return () => app.write("go");
}

/** pressOn works a control that a card shows only under the pointer or with the focus. */
export async function pressOn(hand: Hand, card: Locator, name: string) {
  await (hand === hands.mouse ? card.hover() : tabTo(title(card)));
  await hand.press(button(card, name));
}

export async function chooseOn(hand: Hand, card: Locator, item: string) {
  await pressOn(hand, card, "Card actions");
  await hand.press(menuItem(card.page(), item));
}
