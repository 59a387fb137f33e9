import { total } from "./basket.js";
import { shipping } from "./shipping.js";

export function checkout(lines, discountPercent) {
  const goods = total(lines, discountPercent);
  const price = goods + shipping(goods);
  return { due: price };
}
