// What every seeded test shares: its seeds, its journal, and the rules that hold for any request. It knows no feature.
import { isDeepStrictEqual } from 'node:util';
import { expect, onTestFailed, test } from 'vitest';
import type { Route } from '@shared/core/api/route';
import { minute } from '@shared/core/time';
import type { Client } from '../../support/client';
import { isLong } from '../../support/long-run';
import { randomFrom, type Random } from './random';

export interface Run {
  random: Random;
  /** How many steps to take, at least. */
  steps: number;
  /** Adds a line to what a failure prints. */
  note: (line: string) => void;
}

interface Size {
  runs: number;
  steps: number;
}

/** From 1 up, unless `TOOLCRIB_SEED` names some, with commas between them. */
function seedsOf({ runs }: Size) {
  const named = process.env.TOOLCRIB_SEED;
  if (!named) return Array.from({ length: runs }, (_, index) => index + 1);
  if (!/^\d{1,9}(,\d{1,9})*$/.test(named)) throw new Error(`TOOLCRIB_SEED takes whole numbers, not "${named}".`);
  return named.split(',').map(Number);
}

/** Declares one test per seed. */
export function seededTest(title: string, sizes: { usual: Size; long: Size }, body: (run: Run) => Promise<void>) {
  const size = isLong ? sizes.long : sizes.usual;
  for (const seed of seedsOf(size)) {
    test(`${title} (seed ${seed})`, { timeout: 20 * minute }, async ({ task }) => {
      const journal: string[] = [];
      const replay = `TOOLCRIB_SEED=${seed} npm ${isLong ? 'run test:long' : 'test'} -- server ${task.file.name}`;
      onTestFailed(() => console.error([...journal, `Seed ${seed} failed here. To replay it: ${replay}`].join('\n')));
      const note = (line: string) => void journal.push(`${journal.length + 1}. ${line}`);
      await body({ random: randomFrom(seed), steps: size.steps, note });
    });
  }
}

export interface Attempt {
  route: Route;
  input: object;
  /** Without one, the server may do it or refuse it. */
  outcome?: 'done' | 'refused';
}

/** Sends a request, and reads the state after it. It is done, or else refused with a cause and without any change. */
export async function attempt<State>(
  { note }: Run,
  client: Client,
  { route, input, outcome }: Attempt,
  { label, before, read }: { label: string; before: State; read: () => Promise<State> },
) {
  const answer: { code: number; error?: string; msg: string; data?: unknown } = await client.attempt(route, input);
  const done = answer.code === 200;
  const verdict = done ? 'done' : `${answer.code} ${answer.error}: ${answer.msg}`;
  note(`${label}: ${route.path} ${JSON.stringify(input)} → ${verdict}`);

  const allowed = { done: [200], refused: [400], either: [200, 400] }[outcome ?? 'either'];
  expect(allowed, `${label} → ${verdict}`).toContain(answer.code);
  const after = await read();
  if (!done) {
    expect(answer.msg, 'a refusal is in words, with nothing left to fill in').not.toMatch(
      /^$|^\S+\.error\.|[{}]|undefined|NaN/,
    );
    // `expect` alone would take most of the run's time.
    if (!isDeepStrictEqual(after, before)) expect(after, 'a refusal changes nothing').toEqual(before);
  }
  return { done, data: answer.data, error: answer.error, after };
}
