// Numbers are on labels and papers, and ids are in cabinets and other programs, so neither is issued twice.
import { day, formatDate } from '@shared/core/time';
import type { MergeDb } from '@server/core/db/merge-db';
import type { HasModules } from '@server/core/module';
import { builtInRule } from './built-in-rules';
import { periodLengths } from './next-numbers';
import type { Segment } from './segments';

const lastIdOf = (merge: MergeDb, table: string) =>
  merge.number('select max(seq) from main.sqlite_sequence where name = ?', table);

export function continueIdsAfter(merge: MergeDb, table: string, id: number) {
  const last = Math.max(id, lastIdOf(merge, table));
  merge.run('delete from main.sqlite_sequence where name = ?', table);
  merge.run('insert into main.sqlite_sequence values (?, ?)', table, BigInt(last));
}

const keepHighest = 'on conflict do update set last = max(last, excluded.last)';

export function keepTodaysNumbers(merge: MergeDb) {
  const added = merge.list<number>(
    'select id from today.numberRule where key not in (select key from main.numberRule)',
  );
  merge.copyRows('numberRule');
  merge.copyRows('numberSegment', `ruleId in (${added.join()})`);
  const sameRule = 'join today.numberRule as theirs on theirs.id = ruleId join main.numberRule as own using (key)';
  merge.run(`insert into main.numberCounter (ruleId, day, last)
    select own.id, day, last from today.numberCounter ${sameRule} where true ${keepHighest}`);
  merge.run(`insert or ignore into main.assignedNumber (ruleId, number)
    select own.id, number from today.assignedNumber ${sameRule}`);
  for (const { name, seq } of merge.all<{ name: string; seq: number }>('select * from today.sqlite_sequence'))
    continueIdsAfter(merge, name, seq);
}

const longestPeriods: Record<Segment['reset'], number> = { never: 3650, year: 366, month: 31, day: 1 };

/**
 * For when nothing says how far the factory had come. Each day since the backup is allowed five times the factory's
 * average, and at least 1,000 or what the table's module asks for.
 */
export function leaveGaps(
  { modules }: HasModules,
  merge: MergeDb,
  { backupAt, now, timeZone }: { backupAt: number; now: number; timeZone: string },
) {
  const dailyGaps = new Map(modules.flatMap(({ restore }) => Object.entries(restore?.dailyGaps ?? {})));
  const age = Math.max(30, (backupAt - merge.number('select min(createdAt) from main.org')) / day);
  function gapIn(table: string, mostDays = longestPeriods.never) {
    const average = merge.number(`select count(*) from main."${table}"`) / age;
    const days = 1 + Math.min(Math.max(0, now - backupAt) / day, mostDays);
    return Math.ceil(days * Math.max(5 * average, dailyGaps.get(table) ?? 1000));
  }

  for (const table of merge.list(
    `select name from main.sqlite_schema where type = 'table' and sql like '%autoincrement%'`,
  ))
    continueIdsAfter(merge, table, lastIdOf(merge, table) + gapIn(table));

  // The backup's own period too, since a power cut that ruins a file can also reset the clock.
  const dates = [backupAt, now].map((at) => formatDate(at, timeZone));
  const serials = merge.all<Segment & { ruleId: number; key: string }>(`select key, segment.*
    from main.numberSegment as segment join main.numberRule as rule on rule.id = ruleId where kind = 'serial'`);
  for (const { ruleId, key, start, step, reset } of serials) {
    const gap = gapIn(builtInRule({ modules }, key)?.column[0] ?? 'assignedNumber', longestPeriods[reset]);
    for (const [period, date] of new Map(dates.map((one) => [`${one.slice(0, periodLengths[reset])}%`, one]))) {
      const highest = merge.number(
        'select max(last) from main.numberCounter where ruleId = ? and day like ?',
        ruleId,
        period,
      );
      const last = Math.max(highest, start - step) + gap * step;
      merge.run(
        `insert into main.numberCounter (ruleId, day, last) values (?, ?, ?) ${keepHighest}`,
        ruleId,
        date,
        last,
      );
    }
  }
}
