export const FREE_FROM = 4000;

export function shipping(cents) {
  return cents >= FREE_FROM ? 0 : 495;
}
