export function total(lines, discountPercent = 0) {
  const discounted = (line) => Math.round(line.cents * (1 - discountPercent / 100)) * line.count;
  return lines.reduce((sum, line) => sum + discounted(line), 0);
}
