import { formatPrice } from "./money.js";

export function receipt({ due }) {
  return [`To pay: ${formatPrice(due)}`];
}
