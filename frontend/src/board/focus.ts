import type { Card } from "../api/generated";

/** The cards on screen, by their element. */
export const drawnCards = new WeakMap<Element, Card>();

/** The card that last had the focus keeps its turn while it changes column, or the board is left. */
let lastKey: string | undefined;

let byKeyboard = false;

export function noteInput({ type }: Event) {
  byKeyboard = type === "keydown";
}

export function noteCardFocus(key: string) {
  lastKey = key;
}

const cardsIn = (root: ParentNode) => [...root.querySelectorAll<HTMLElement>("[data-card]")];
const lastCard = () => cardsIn(document).find((card) => card.dataset.card === lastKey);
const activeCard = () => document.activeElement?.closest<HTMLElement>("[data-card]");

export function focusedCard(): Card | undefined {
  const element = activeCard();
  return element ? drawnCards.get(element) : undefined;
}

/** restoreCardFocus gives a focus that the keyboard has lost back to the last card; with a key, only to that one. */
export function restoreCardFocus(key = lastKey) {
  if (byKeyboard && key === lastKey && document.activeElement === document.body) {
    lastCard()?.querySelector("button")?.focus({ preventScroll: true });
  }
}

/** moveCardFocus goes to a neighbouring card, passing over empty columns. From elsewhere it enters the cards. */
export function moveCardFocus(across: number, down: number) {
  const from = activeCard();
  const to = from ? neighbour(from, across, down) : (lastCard() ?? cardsIn(document)[0]);
  to?.querySelector("button")?.focus({ preventScroll: true });
  to?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function neighbour(from: HTMLElement, across: number, down: number) {
  const lists = [...document.querySelectorAll("[data-column], [data-cards]")]
    .map(cardsIn)
    .filter((list) => list.length);
  const at = lists.findIndex((list) => list.includes(from));
  if (down) return lists[at]?.[lists[at].indexOf(from) + down];
  const distance = (card: HTMLElement) => Math.abs(card.getBoundingClientRect().top - from.getBoundingClientRect().top);
  return lists[at + across]?.reduce((nearest, card) => (distance(card) < distance(nearest) ? card : nearest));
}
