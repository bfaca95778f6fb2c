import { setImmediate } from 'node:timers/promises';
import { sql, type DeleteResult } from 'kysely';
import { day } from '@shared/core/time';
import type { Row, Tables, TableWithId, Tx } from '@server/core/db/schema';
import type { Task, TaskContext } from '../declarations';

/** Deletes a little at a time until nothing is left, so that people's own work never waits long. */
export async function inSteps({ services, signal }: TaskContext, step: (tx: Tx) => Promise<DeleteResult>) {
  for (let removed = 0; ;) {
    signal.throwIfAborted();
    const { numDeletedRows } = await services.database.write(step);
    if (numDeletedRows === 0n) return removed;
    removed += Number(numDeletedRows);
    await setImmediate();
  }
}

type LogTable = { [T in TableWithId]: Row<T> extends { at: number } ? T : never }[TableWithId];

export const purgeLog =
  (table: LogTable): Task['run'] =>
  async (context) => {
    const { now, days } = context;
    const before = now - days * day;
    const removed = await inSteps(context, (tx) =>
      tx
        .deleteFrom(table)
        .where('id', 'in', tx.selectFrom(table).select('id').where('at', '<', before).limit(1000))
        .executeTakeFirstOrThrow(),
    );
    return { key: 'job.result.entriesPurged', params: { removed, days } };
  };

export const purgeExpired: Task['run'] = ({ services, now }) =>
  services.database.write(async (tx) => {
    const purge = async (table: 'session' | 'captcha' | 'personalCode') => {
      const expired = tx.deleteFrom(table).where('expiresAt', '<=', now);
      return Number((await expired.executeTakeFirstOrThrow()).numDeletedRows);
    };
    const params = {
      sessions: await purge('session'),
      codes: (await purge('captcha')) + (await purge('personalCode')),
    };
    return { key: 'job.result.expiredPurged', params };
  });

type Column = { [Table in keyof Tables]: [Table, keyof Row<Table> & string] }[keyof Tables];

/** Every column that can hold a picture's address. A picture that only some other column names would be deleted. */
export const pictureColumns: readonly Column[] = [
  ['brand', 'logo'],
  ['cabinet', 'advertImage'],
  ['parameter', 'value'],
  ['product', 'picture'],
  ['user', 'avatar'],
];

/** The age spares a picture whose form is still being filled in. */
export const purgePictures: Task['run'] = async (context) => {
  const before = context.now - context.days * day;
  const used = pictureColumns.map(([table, column]) => sql`select ${sql.ref(column)} from ${sql.table(table)}`);
  const unused = sql<boolean>`'/api/file/image/' || "key" not in (${sql.join(used, sql` union all `)})`;
  const removed = await inSteps(context, (tx) =>
    tx
      .deleteFrom('image')
      .where('key', 'in', tx.selectFrom('image').select('key').where(unused).where('createdAt', '<', before).limit(20))
      .executeTakeFirstOrThrow(),
  );
  return { key: 'job.result.picturesPurged', params: { removed } };
};
