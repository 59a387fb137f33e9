const percents = new Map([["WELCOME10", 10]]);

export function discountFor(code) {
  return percents.get(code) ?? 0;
}
