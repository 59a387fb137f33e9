export const taxRates = { standard: 0.175, reduced: 0.05 };
