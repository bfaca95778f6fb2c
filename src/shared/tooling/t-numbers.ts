export const largestTNumber = 99_999_999;

/**
 * The number in `T1`, `t01`, `1` or `1号`. A lathe's four digits are a station and its offset, so `T0101`, `T0111` and
 * `T1212` are stations 1, 1 and 12. `T1001` could be either, and stays 1001, as a mill means it.
 */
export function readTNumber(typed: string) {
  const digits = /^t?[\s-]*(\d{1,8})\s*(?:#|[号號]刀?)?$/i.exec(typed.normalize('NFKC').trim())?.[1];
  if (!digits) return undefined;
  const hasOffset = /^(0[1-9]\d\d|([1-9]\d)\2)$/.test(digits);
  return Number(hasOffset ? digits.slice(0, 2) : digits) || undefined;
}

export const tName = (tNumber: number) => `T${tNumber}`;

/** The number after the highest one, so that a new line goes last. */
export const nextTNumber = (used: Iterable<number>) => Math.max(0, ...used) + 1;
