import type { Card, Column } from "../api/generated";

const TITLE_LINE = 19;
const TITLE_LINES = 3;
/** A line of a title seldom holds more. */
const LINE_LETTERS = 32;
const DETAIL_LINE = 22;
const BEAD_BAR = 12;

/** lowestRow is the height of a column's barest card, with the gap below it. */
export const lowestRow = ({ column }: Column) => (column === "backlog" || column === "done" ? 98 : 124);

/** extraHeight is a low guess at what a card adds to the barest one. */
function extraHeight({ title, labels, remark, proof, conflicts, beads, verdict, column }: Card) {
  const lines = Math.min(TITLE_LINES, Math.ceil(title.length / LINE_LETTERS));
  const details = [labels.length, remark, proof, conflicts.length].filter(Boolean).length;
  const bar = beads > 0 && !verdict && column !== "done";
  return (lines - 1) * TITLE_LINE + details * DETAIL_LINE + (bar ? BEAD_BAR : 0);
}

/** cardsToFill guesses how many of a column's first cards it takes to fill a height, without laying any out. */
export function cardsToFill(column: Column, height: number) {
  let cards = 0;
  for (let filled = 0; filled < height && cards < column.count; cards++) {
    const card = column.cards[cards];
    filled += lowestRow(column) + (card ? extraHeight(card) : 0);
  }
  return cards;
}
