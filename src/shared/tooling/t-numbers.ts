export const largestTNumber = 99_999_999;

/**
 * The number in `T1`, `t01`, `1` or `1号`. A lathe's four digits are a station and its offset, so `T0101`, `T0111` and
 * `T1212` are stations 1, 1 and 12. `T1001` could be either, and stays 1001, as a mill means it.
 */
export function readTNumber(typed: string | number) {
  const digits = /^t?[\s-]*(\d{1,8})\s*(?:#|[号號]刀?)?$/i.exec(String(typed).normalize('NFKC').trim())?.[1];
  if (!digits) return undefined;
  const station = /^(0[1-9])\d\d$/.exec(digits) ?? /^0*([1-9]\d)\1$/.exec(digits);
  return Number(station?.[1] ?? digits) || undefined;
}

export const tName = (tNumber: number) => `T${tNumber}`;

/** The number after the highest one, so that a new line goes last. It skips one that would be read as another. */
export function nextTNumber(used: Iterable<number>) {
  const taken = new Set(used);
  let next = (Math.max(0, ...taken) % largestTNumber) + 1;
  while (taken.has(next) || readTNumber(next) !== next) next += 1;
  return next;
}
