import { setImmediate } from 'node:timers/promises';
import { sql, type DeleteResult } from 'kysely';
import { day } from '@shared/core/time';
import type { Row, TableWithId, Tx, Db } from '@server/core/db/schema';
import { tableShapes } from '@server/core/db/table-shapes';
import type { Task, TaskContext } from '../declarations';

/** Deletes a little at a time until nothing is left, so that people's own work never waits long. */
export async function deleteInBatches({ services, signal }: TaskContext, step: (tx: Tx) => Promise<DeleteResult>) {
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
    const removed = await deleteInBatches(context, (tx) =>
      tx
        .deleteFrom(table)
        .where('id', 'in', tx.selectFrom(table).select('id').where('at', '<', before).limit(1000))
        .executeTakeFirstOrThrow(),
    );
    return { key: 'job.result.entriesPurged', params: { removed, days } };
  };

export const purgeExpired: Task['run'] = ({ services, now }) =>
  services.database.write(async (tx) => {
    const purge = async (table: 'session' | 'revokedSession' | 'captcha' | 'personalCode') => {
      const expired = tx.deleteFrom(table).where('expiresAt', '<=', now);
      return Number((await expired.executeTakeFirstOrThrow()).numDeletedRows);
    };
    await purge('revokedSession');
    const params = {
      sessions: await purge('session'),
      codes: (await purge('captcha')) + (await purge('personalCode')),
    };
    return { key: 'job.result.expiredPurged', params };
  });

/**
 * A column that holds a picture's address is named `picture`, `image`, `logo` or `avatar`, or ends in one of these. A
 * picture that only some other column names would be deleted.
 */
export async function pictureColumns(db: Db) {
  const named = [...(await tableShapes(db))].flatMap(([table, columns]) =>
    [...columns.keys()]
      .filter((name) => /(picture|image|logo|avatar)$/i.test(name))
      .map((name) => [table, name] as const),
  );
  return [...named, ['parameter', 'value'] as const];
}

/** The age spares a picture whose form is still being filled in. */
export const purgePictures: Task['run'] = async (context) => {
  const before = context.now - context.days * day;
  const used = (await pictureColumns(context.services.database.reader)).map(
    ([table, column]) => sql`select ${sql.id(column)} from ${sql.id(table)} where ${sql.id(column)} <> ''`,
  );
  const unused = sql<boolean>`'/api/file/image/' || "key" not in (${sql.join(used, sql` union all `)})`;
  const removed = await deleteInBatches(context, (tx) =>
    tx
      .deleteFrom('image')
      .where('key', 'in', tx.selectFrom('image').select('key').where(unused).where('createdAt', '<', before).limit(20))
      .executeTakeFirstOrThrow(),
  );
  return { key: 'job.result.picturesPurged', params: { removed } };
};
