// The body of a function that finds a visible element inside a scope, by role and accessible name or by its text.
const [scope, role, name] = arguments;
const implicit = {
  button: "button:not([role])",
  textbox: "input:not([type]), input[type=text], textarea",
  heading: "h1, h2, h3",
  link: "a[href]",
  complementary: "aside",
  checkbox: "input[type=checkbox]",
  radio: "input[type=radio]",
};
const tidy = (text) => text.replace(/\s+/g, " ").trim();
const textOf = (node) => {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  return node.getAttribute?.("aria-hidden") === "true" ? "" : [...node.childNodes].map(textOf).join("");
};
const nameOf = (element) => {
  const ids = element.getAttribute("aria-labelledby")?.split(" ");
  const labels = ids?.map((id) => document.getElementById(id)).filter(Boolean) ?? [...(element.labels ?? [])];
  return tidy(element.getAttribute("aria-label") ?? (labels.length ? labels : [element]).map(textOf).join(" "));
};
// The options of a closed list have no box of their own.
const boxOf = (element) => element.closest("select") ?? element;
const shown = (element) => boxOf(element).getClientRects().length > 0 && getComputedStyle(element).visibility === "visible";
for (const root of document.querySelectorAll(scope)) {
  if (!role && shown(root) && tidy(root.textContent).includes(name)) return root;
  for (const element of role ? root.querySelectorAll(`[role=${role}], ${implicit[role] ?? role}`) : []) {
    if (shown(element) && (!name || nameOf(element) === name)) return element;
  }
}
return null;
