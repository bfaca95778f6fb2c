// How far measured lives lie from the true ones, over many simulated shops. It times nothing.
import { test } from 'vitest';
import { day } from '@shared/core/time';
import { lifeAfter, measuredLines } from '../support/simulated-lives';
import { secondBrand, simulateShop, tidyHabits, trueLines, type Habits } from '../support/simulated-shop';

const shops = Number(process.env.TOOLCRIB_SHOPS ?? 100);
const tools = 30;

const cases: [name: string, habits: Partial<Habits>][] = [
  ['tidy', tidyHabits],
  ['drawing early', { sideBySide: false }],
  ['side by side', { drawEarly: false }],
  ['usual', {}],
  ['spread 35%', { spread: 0.35 }],
  ['leftovers stay at the machine', { leftovers: 'machine' }],
  ['leftovers go anywhere', { leftovers: 'anywhere' }],
  ['no lists', { hasLists: false }],
  ['another 10% name the wrong job', { misnamed: 0.1 }],
];

const percent = (part = Number.NaN) => `${(100 * part).toFixed(1)}%`;
const mean = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const within = (errors: readonly number[]) => percent(mean(errors.map((error) => Number(Math.abs(error) <= 0.1))));

function figuresOf(errors: readonly number[]) {
  const sizes = errors.map(Math.abs).sort((a, b) => a - b);
  const at = (part: number) => percent(sizes[Math.floor(part * (sizes.length - 1))]);
  return { lives: errors.length, bias: percent(mean(errors)), median: at(0.5), worst: at(1), within10: within(errors) };
}

test('the error of measured lives', { timeout: 3_600_000 }, () => {
  for (const [name, habits] of cases) {
    const table: Record<string, object> = {};
    const results = [];
    const [ranked, whole] = [[], []] as number[][];
    for (let seed = 1; seed <= shops; seed += 1) {
      const shop = simulateShop(seed, { ...habits, days: 210 });
      const found = new Map(measuredLines.map((line) => [line, lifeAfter(shop, line, tools)]));
      for (const [line, one] of found) {
        if (!one) continue;
        // What someone would find who stood at the machine, and counted each tool's pieces.
        const counted = mean(shop.actual.get(line)?.slice(0, tools / line.mounted) ?? []);
        const spread = (one.life.spread ?? 0) / (one.life.piecesPerEdge ?? 1);
        const isCovered = Math.abs(one.measured - line.life) <= 2 * (one.life.standardError ?? 0);
        results.push({
          line,
          error: one.measured / line.life - 1,
          best: counted / line.life - 1,
          spread,
          isCovered,
          tools: one.life.tools,
          days: one.at / day,
        });
      }
      whole.push(Number([...found].every(([{ life }, one]) => one && Math.abs(one.measured / life - 1) <= 0.1)));
      const [before, after] = [trueLines[5], secondBrand].map((line) => line && found.get(line)?.measured);
      if (before && after) ranked.push(Number(after > before));
    }
    table[name] = {
      ...figuresOf(results.map(({ error }) => error)),
      ifCounted: within(results.map(({ best }) => best)),
      allSeven: percent(mean(whole)),
      never: percent(1 - results.length / (shops * measuredLines.length)),
      tools: results.map((one) => one.tools).sort((a, b) => a - b)[results.length >> 1],
      days: Math.round(mean(results.map(({ days }) => days))),
      ranked: ranked.length > 0 ? percent(mean(ranked)) : '-',
      spread: percent(mean(results.map(({ spread }) => spread))),
      twoErrors: percent(mean(results.map(({ isCovered }) => Number(isCovered)))),
    };
    for (const [line, own] of Map.groupBy(name === 'usual' ? results : [], (result) => result.line))
      table[`  product ${line.product} on ${line.operation}, ${line.box} at once`] = {
        ...figuresOf(own.map(({ error }) => error)),
        ifCounted: within(own.map(({ best }) => best)),
      };
    console.table(table);
  }
});
