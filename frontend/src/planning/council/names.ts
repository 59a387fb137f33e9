/** Seats count from 0, and members from 1. */
export const memberName = (seat: number) => `Member ${seat + 1}`;

/** signed writes a centred score, which is above or below its ballot's mean. */
export function signed(score: number): string {
  const size = Math.abs(score).toFixed(2);
  return size === "0.00" ? size : `${score > 0 ? "+" : "−"}${size}`;
}
