// Simulated trials. docs/tool-life.md gives these rates.
import { expect, test } from 'vitest';
import { estimateLife } from '@shared/tooling/life-estimate';
import { differenceOf, measuredCost } from '@server/tooling/cost/comparison/interval';

const trials = 4000;

/** The share of trials that name a winner. Lives are log-normal, and the second product's are `times` as long. */
function winners(tools: readonly [number, number], scatter: number, times = 1) {
  let state = 1;
  const uniform = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  function tried(length: number, life: number) {
    const samples = Array.from({ length }, () => ({ tools: 1, pieces: life * Math.exp(scatter * normal()) }));
    const estimate = estimateLife(samples, { mounted: 1, edges: 1 });
    return estimate.piecesPerEdge ? [measuredCost(40 / estimate.piecesPerEdge, estimate)] : undefined;
  }
  const results = Array.from({ length: trials }, () => [tried(tools[0], 100), tried(tools[1], 100 * times)]);
  return results.filter(([first, second]) => first && second && differenceOf(first, second).isClear).length / trials;
}

test('two products of equal life give a winner about one time in twenty', () => {
  const sizes = [
    [6, 6],
    [10, 10],
    [30, 30],
    [6, 30],
  ] as const;
  const rates = [0.1, 0.3].flatMap((scatter) => sizes.map((tools) => winners(tools, scatter)));
  for (const rate of rates) {
    expect(rate).toBeGreaterThan(0.03);
    expect(rate).toBeLessThan(0.065);
  }
  // Five tools are assumed to scatter widely.
  expect(winners([5, 5], 0.1)).toBeLessThan(0.01);
});

test('a life that is 30% longer is nearly always found with ten tools of each', () => {
  expect(winners([10, 10], 0.15, 1.3)).toBeGreaterThan(0.9);
});
