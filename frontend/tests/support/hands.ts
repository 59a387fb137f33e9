import { expect, type Locator, type Page } from "@playwright/test";
import { expectAccessible } from "./accessibility";

/** Hand works controls, by mouse or by keyboard. */
export interface Hand {
  /** press works a button, link, tab, menu item, radio button or checkbox. */
  press(control: Locator): Promise<void>;
  /** type replaces the text of a field. */
  type(field: Locator, text: string): Promise<void>;
  choose(select: Locator, label: string): Promise<void>;
  /** audit runs axe. Both hands reach the same screens, so one of them is enough. */
  audit(page: Page): Promise<void>;
}

const MOST_KEYS = 150;

/** reach presses a key until the control has the focus, or another key if the control comes before the focus. */
async function reach(control: Locator, forwards: string, backwards: string) {
  let element = await control.elementHandle();
  for (let keys = 0; keys < MOST_KEYS; keys++) {
    const side = await element.evaluate(async (element) => {
      // Menus and tabs move the focus in a task of their own.
      await new Promise((resolve) => setTimeout(resolve));
      const focused = document.activeElement;
      if (!element.isConnected) return "replaced";
      if (element === focused) return "here";
      return focused.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_PRECEDING ? "before" : "after";
    });
    if (side === "here") return;
    if (side === "replaced") element = await control.elementHandle();
    else await control.page().keyboard.press(side === "before" ? backwards : forwards);
  }
  throw new Error(`${forwards} never reaches ${control}`);
}

/** tabTo reaches a control with the Tab key alone. */
export const tabTo = (control: Locator) => reach(control, "Tab", "Shift+Tab");

async function pressByKeyboard(control: Locator) {
  await expect(control).toBeEnabled();
  const role = await control.evaluate((element) =>
    element.matches("nav [tabindex='-1']") ? "roving" : (element.role ?? element.getAttribute("type") ?? ""),
  );
  if (role === "roving") {
    await tabTo(control.locator("xpath=ancestor::nav[1]").locator("[tabindex='0']"));
    return reach(control, "ArrowDown", "ArrowUp");
  }
  if (role === "tab" || role === "radio") {
    const group = control.locator("xpath=ancestor::*[@role='tablist' or @role='radiogroup' or self::fieldset][1]");
    await tabTo(group.locator("[aria-selected=true], :checked"));
    return reach(control, "ArrowRight", "ArrowLeft");
  }
  await (role.startsWith("menuitem") ? reach(control, "ArrowDown", "ArrowUp") : tabTo(control));
  await control.page().keyboard.press(role === "checkbox" ? "Space" : "Enter");
}

async function typeOver(page: Page, text: string) {
  await page.keyboard.press("ControlOrMeta+a");
  await (text ? page.keyboard.insertText(text) : page.keyboard.press("Delete"));
}

export const hands: Record<"mouse" | "keyboard", Hand> = {
  mouse: {
    press: (control) => control.click(),
    type: (field, text) => field.click().then(() => typeOver(field.page(), text)),
    choose: async (select, label) => void (await select.selectOption({ label })),
    audit: expectAccessible,
  },
  keyboard: {
    press: pressByKeyboard,
    type: (field, text) => tabTo(field).then(() => typeOver(field.page(), text)),
    async choose(select, label) {
      await expect(select.getByRole("option", { name: label, exact: true })).toBeAttached();
      // Leaving and coming back makes a select forget the letters typed a moment ago.
      await tabTo(select);
      await select.page().keyboard.press("Shift+Tab");
      await tabTo(select);
      // Playwright inserts a character that has no key as text, which lands in the last text field instead.
      await select.page().keyboard.type(label.replace(/[^ -~].*/, "").trimEnd());
      await expect(select.locator("option:checked")).toHaveText(label);
    },
    audit: async () => {},
  },
};
