export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

export async function timed<T>(action: () => T | Promise<T>) {
  const started = performance.now();
  const result = await action();
  return { result, time: performance.now() - started };
}

/** Prints a figure beside its target. A miss is reported, and fails nothing. */
export function report(name: string, figure: number, target: number | { least: number }, unit: string, beside = '') {
  const shown = (value: number) => `${Number(value.toPrecision(3))} ${unit}`;
  const [limit, met] =
    typeof target === 'number'
      ? [`at most ${shown(target)}`, figure <= target]
      : [`at least ${shown(target.least)}`, figure >= target.least];
  console.log(
    [name.padEnd(58), shown(figure).padStart(10), limit.padEnd(18), met ? 'met   ' : 'MISSED', beside].join('  '),
  );
}
