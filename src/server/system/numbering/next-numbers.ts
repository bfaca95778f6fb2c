import { sql } from 'kysely';
import { dateFormat, formatDate, wallClock } from '@shared/core/time';
import type { Reading, Work } from '@server/core/context';
import type { Db, Row } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import { lockCodes, noteSpellings, reservedAs } from '../codes/claim';
import { ownersOf } from '../codes/owners';
import { builtInRule, type RuleKey } from './built-in-rules';
import { render, segmentsOf, serialOf, type Segment } from './segments';

type Rule = Pick<Row<'numberRule'>, 'id' | 'key'>;

/** How many characters of `yyyy-MM-dd` name the period. */
export const periodLengths: Record<Segment['reset'], number> = { never: 0, year: 4, month: 7, day: 10 };

async function takenAmong(reading: Reading, rule: Rule, candidates: readonly { number: string }[]) {
  const numbers = candidates.map(({ number }) => number);
  const builtIn = builtInRule(reading, rule.key);
  const kind = builtIn?.scannedAs;
  if (kind) {
    const owners = await ownersOf(reading, numbers);
    return new Set(numbers.filter((number) => owners(number).length > 0 || reservedAs(kind, number)));
  }
  const column = sql.ref(builtIn?.column[1] ?? 'number');
  const rows = builtIn
    ? sql`${sql.table(builtIn.column[0])} where`
    : sql`"assignedNumber" where "ruleId" = ${rule.id} and`;
  const query = sql<{ taken: string }>`select ${column} as taken from ${rows} ${column} in (${sql.join(numbers)})`;
  return new Set((await query.execute(reading.db)).rows.map(({ taken }) => taken));
}

const highestBetween = (db: Db, ruleId: number, first: string, last: string) =>
  db
    .selectFrom('numberCounter')
    .select(sql<number | null>`max("last")`.as('highest'))
    .where('ruleId', '=', ruleId)
    .where((eb) => eb.between('day', first, last))
    .execute();

const saveCounter = (db: Db, ruleId: number, day: string, last: number) =>
  db
    .insertInto('numberCounter')
    .values({ ruleId, day, last })
    .onConflict((conflict) => conflict.columns(['ruleId', 'day']).doUpdateSet({ last }))
    .execute();

const lockedRule = (db: Db, key: string) =>
  db.selectFrom('numberRule').selectAll().where('key', '=', key).forNoKeyUpdate().execute();

/** The next free numbers and the last one's serial. They follow the period's highest serial, whatever was edited since. */
async function upcoming(reading: Reading, rule: Rule, segments: Segment[], count: number, input: string) {
  const { db, now, settings } = reading;
  const { start, step, reset } = serialOf(segments);
  const today = wallClock(now, settings.timeZone);
  const period = today.format(dateFormat).slice(0, periodLengths[reset]);
  const highest = (await highestBetween(db, rule.id, period, `${period}~`))[0]?.highest ?? null;

  const free: { serial: number; number: string }[] = [];
  let first = Math.max(start, highest === null ? 0 : highest + step);
  // Usually none is taken, so the first batch is no larger than needed.
  for (let batch = Math.min(count, 500); free.length < count; batch = 500) {
    const candidates = Array.from({ length: batch }, (_, index) => {
      const serial = first + index * step;
      return { serial, number: render(segments, today, input, serial) };
    });
    const taken = await takenAmong(reading, rule, candidates);
    free.push(...candidates.filter(({ number }) => !taken.has(number)).slice(0, count - free.length));
    first += batch * step;
  }
  return { numbers: free.map(({ number }) => number), last: free.at(-1)?.serial };
}

/** The number that these segments would give next. Without an input, Xs stand where it would go. */
export async function previewNumber(reading: Reading, rule: Rule, segments: Segment[], input = '') {
  const standIn = 'X'.repeat(segments.find(({ kind }) => kind === 'input')?.width ?? 0);
  return (await upcoming(reading, rule, segments, 1, input || standIn)).numbers.join('');
}

/** The lock lasts until the transaction ends, so simultaneous saves get different numbers. */
export const lockRule = async ({ tx }: Work, key: string) => found((await lockedRule(tx, key))[0]);

/** Uses up the next numbers of a locked rule. A save that is then refused uses none. */
export async function takeNumbers(work: Work, rule: Rule, segments: Segment[], count: number, input = '') {
  const { numbers, last } = await upcoming(work, rule, segments, count, input);
  if (last === undefined) return numbers;
  await saveCounter(work.tx, rule.id, formatDate(work.now, work.settings.timeZone), last);
  work.changed('numbering');
  return numbers;
}

/** Assigns `count` numbers by a built-in rule, in the transaction that saves what they number. */
export async function nextNumbers(work: Work, key: RuleKey, count: number): Promise<string[]> {
  const scannedAs = builtInRule(work, key)?.scannedAs;
  if (scannedAs) await lockCodes(work.tx);
  const rule = await lockRule(work, key);
  const numbers = await takeNumbers(work, rule, await segmentsOf(work.tx, rule.id), count);
  if (scannedAs) await noteSpellings(work.tx, numbers);
  return numbers;
}

export const nextNumber = async (work: Work, key: RuleKey) => (await nextNumbers(work, key, 1)).join('');
