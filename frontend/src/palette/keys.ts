/** The shortcuts, as Keys draws them. What starts agents takes two keys, so that a stray letter never does. */
export const keys = {
  palette: "Mod K",
  search: "/",
  help: "?",
  home: "H",
  board: "B",
  settings: "Mod ,",
  newDraft: "C",
  edit: "E",
  loop: "Shift P",
  needsYou: "1",
  advancing: "2",
  inLoop: "3",
  archived: "A",
};

/** keysOf names a key press in the same way. */
export function keysOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  const letter = /^\p{L}$/u.test(key);
  const parts = [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shiftKey && (letter || key.length > 1) && "Shift"];
  return [...parts, letter ? key.toUpperCase() : key].filter(Boolean).join(" ");
}
