import { expect, test } from 'vitest';
import { fallIn } from '@shared/tooling/life-fall';
import { seededRandom } from '@server/app/random';
import { isLong } from '../support/long-run';

const single = { mounted: 1, edges: 1 };
const stints = (...lives: number[]) => lives.map((pieces) => ({ tools: 1, pieces }));
const steady = [90, 110, 90, 110, 90, 110, 90, 110, 90, 110];

test('a fall needs ten stints behind it, three low ones, and more than their spread explains', () => {
  expect(fallIn(stints(...steady, 60, 70, 65), single)).toEqual({ established: 100, lately: 65, tools: 3 });
  expect(fallIn(stints(...steady.slice(1), 60, 70, 65), single)).toBeUndefined();
  expect(fallIn(stints(...steady, 100, 100, 30), single)).toBeUndefined();
  expect(fallIn(stints(...steady, 80, 80, 80), single)).toBeUndefined();
  expect(fallIn(stints(...steady.map((life) => life * 4 - 300), 60, 70, 65), single)).toBeUndefined();
});

test('a fall is over when life recovers, or has become the usual life', () => {
  expect(fallIn(stints(...steady, ...Array(10).fill(60)), single)).toMatchObject({ lately: 60 });
  expect(fallIn(stints(...steady, 60, 60, 60, 100, 100), single)).toBeUndefined();
  expect(fallIn(stints(...steady, ...Array(30).fill(60)), single)).toBeUndefined();
});

/** Normal lives around 100, of which one in 25 ends early in a breakage. */
function lifeSource(spread: number) {
  const random = seededRandom(Math.round(spread * 100));
  const uniform = () => random.between(1, 1_000_000) / 1_000_001;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return (share = 1) => Math.max(100 * share * (1 + spread * normal()), 1) * (random.chance(0.04) ? uniform() : 1);
}

test.each([
  [0.1, 0.9],
  [0.2, 0.7],
  [0.3, 0.3],
])('with a spread of %s, false alarms are rare, and a halved life is mostly seen', (spread, seen) => {
  const next = lifeSource(spread);
  const runs = isLong ? 2000 : 200;
  let [falseAlarms, early, late] = [0, 0, 0];
  for (let run = 0; run < runs; run += 1) {
    const lives: number[] = [];
    const hasFallen = () => !!fallIn(stints(...lives.slice(-40)), single);
    for (let raised = false; lives.length < 100;) {
      lives.push(next());
      const holds = hasFallen();
      falseAlarms += Number(holds && !raised);
      raised = holds;
    }
    const after = Array.from({ length: 10 }, () => lives.push(next(0.5)) && hasFallen());
    early += Number(after.slice(0, 5).includes(true));
    late += Number(after.includes(true));
  }
  if (isLong)
    console.info({ spread, perThousand: (falseAlarms * 10) / runs, byFifth: early / runs, byTenth: late / runs });
  // A tenth of the runs gives a rougher figure.
  expect(falseAlarms / (runs * 100)).toBeLessThan(isLong ? 0.002 : 0.003);
  expect(late / runs).toBeGreaterThan(seen);
});
