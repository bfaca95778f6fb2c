const usualPrecision = 2;

const decimalsOf = (precision: number) =>
  Number.isInteger(precision) && precision >= 0 && precision <= 10 ? precision : usualPrecision;

/** A part of a whole, in units of the percentage's last decimal. */
const unitsOf = (part: number, whole: number, decimals: number) =>
  whole === 0 ? 0 : Math.round((part * 10 ** (decimals + 2)) / whole);

/** From 0 to 100. Any part of nothing is 0. A precision outside 0 to 10 counts as 2. */
export function percent(part: number, whole: number, precision = usualPrecision): number {
  const decimals = decimalsOf(precision);
  return unitsOf(part, whole, decimals) / 10 ** decimals;
}

/** Each amount's percentage of their sum. What rounding leaves over goes to the last, so that they add up to 100. */
export function percentShares(amounts: readonly number[], precision = usualPrecision): number[] {
  const decimals = decimalsOf(precision);
  const total = amounts.reduce((sum, amount) => sum + amount, 0);
  let left = total === 0 ? 0 : 10 ** (decimals + 2);
  // An amount of nothing must not be given a share, and no share may go below zero.
  const last = amounts.findLastIndex((amount) => amount !== 0);
  return amounts.map((amount, index) => {
    const units = index === last ? left : Math.min(left, unitsOf(amount, total, decimals));
    left -= units;
    return units / 10 ** decimals;
  });
}
