import type { Dayjs } from 'dayjs';
import { sql } from 'kysely';
import { wallClock } from '@shared/time';
import type { Work } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { builtInRules, type RuleKey } from './built-in-rules';

type Segment = Row<'numberSegment'>;

const periodFormats: Record<Segment['reset'], string> = {
  never: '[all]',
  year: 'YYYY',
  month: 'YYYY-MM',
  day: 'YYYY-MM-DD',
};

function render(segments: readonly Segment[], today: Dayjs, input: string, serial: number): string {
  const parts = segments.map(({ kind, value, width }) => {
    if (kind === 'date') return today.format(value.toUpperCase());
    if (kind === 'serial') return String(serial).padStart(width, '0');
    return kind === 'input' ? input : value;
  });
  return parts.join('');
}

/**
 * Assigns `count` numbers by a rule, skipping any that are taken. The counter's row stays locked until the caller's
 * transaction ends, so simultaneous saves get different numbers and a refused save uses none up.
 */
export async function nextNumbers(
  { tx, now, settings, t }: Work,
  key: RuleKey,
  count: number,
  input = '',
): Promise<string[]> {
  const segments = await tx
    .selectFrom('numberSegment')
    .innerJoin('numberRule', 'numberRule.id', 'numberSegment.ruleId')
    .selectAll('numberSegment')
    .where('numberRule.key', '=', key)
    .orderBy('numberSegment.sort')
    .orderBy('numberSegment.id')
    .execute();
  const serial = segments.find(({ kind }) => kind === 'serial');
  if (!serial) throw new Refusal('numbering.error.noSerial', { rule: t(`numbering.builtIn.${key}`) });

  const today = wallClock(now, settings.timeZone);
  const { ruleId, start, step, reset } = serial;
  const { table, column } = builtInRules[key];
  const numbers: string[] = [];

  while (numbers.length < count) {
    const wanted = Math.min(count - numbers.length, 500);
    const first = start + (wanted - 1) * step;
    const advanced = sql<number>`"numberCounter"."last" + ${wanted * step}`;
    const { last } = await tx
      .insertInto('numberCounter')
      .values({ ruleId, period: today.format(periodFormats[reset]), last: first })
      .onConflict((conflict) =>
        conflict
          .columns(['ruleId', 'period'])
          .doUpdateSet({ last: sql`case when ${advanced} < ${first} then ${first} else ${advanced} end` }),
      )
      .returning('last')
      .executeTakeFirstOrThrow();

    const candidates = Array.from({ length: wanted }, (_, index) =>
      render(segments, today, input, last - (wanted - 1 - index) * step),
    );
    const inUse = sql<{
      taken: string;
    }>`select ${sql.ref(column)} as taken from ${sql.table(table)} where ${sql.ref(column)} in (${sql.join(candidates)})`;
    const taken = new Set((await inUse.execute(tx)).rows.map((row) => row.taken));
    numbers.push(...candidates.filter((candidate) => !taken.has(candidate)));
  }
  return numbers;
}

export const nextNumber = async (work: Work, key: RuleKey, input?: string) =>
  (await nextNumbers(work, key, 1, input)).join('');
