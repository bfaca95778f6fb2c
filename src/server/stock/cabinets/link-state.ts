// What the cabinet link records on cabinets and tools.
import { sql, type SelectQueryBuilder } from 'kysely';
import type { Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Tables, Tx } from '@server/core/db/schema';
import type { WrongTries } from '@server/system/pairing/guesses';

/** `ids` selects the cabinets, so that the caller's test and the change are one statement. */
export async function setOnline({ tx, now }: Work, ids: SelectQueryBuilder<Tables, never, { id: number }>) {
  await tx
    .updateTable('cabinet')
    .set({ online: 1, lastContactAt: now, plainRefused: 0 })
    .where('id', 'in', ids)
    .execute();
}

/** Without ids, every cabinet. Resolves to whether any was online. */
export async function setOffline({ tx }: Work, ids?: readonly number[]) {
  const online = tx.updateTable('cabinet').set({ online: 0 }).where('online', '=', 1);
  const { numUpdatedRows } = await (ids ? online.where('id', 'in', ids) : online).executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

/** Resolves to whether the cabinet has indeed been silent since that time. */
export async function setOfflineIfSilent({ tx }: Work, id: number, since: number) {
  const silent = tx.updateTable('cabinet').set({ online: 0 }).where('lastContactAt', '<', since);
  return !!(await silent.where('id', '=', id).returning('id').executeTakeFirst());
}

/** The cabinet came without TLS, and was turned away. */
export async function setPlainRefused({ tx }: Work, id: number) {
  await tx.updateTable('cabinet').set({ plainRefused: 1 }).where('id', '=', id).execute();
}

/** After its secret was issued or revoked. */
export async function resetLinkState({ tx }: Work, id: number) {
  await tx.updateTable('cabinet').set({ online: 0, plainRefused: 0 }).where('id', '=', id).execute();
}

/** Adds cutting time, in milliseconds, that a machine has reported. */
export async function addRunTime({ tx, changed }: Work, toolIds: readonly number[], duration: number, endAt: number) {
  for (const ids of batches(toolIds))
    await tx
      .updateTable('tool')
      .set((eb) => ({ runTime: eb('runTime', '+', duration) }))
      .set({ lastRunAt: sql`case when "lastRunAt" > ${endAt} then "lastRunAt" else ${endAt} end` })
      .where('id', 'in', ids)
      .execute();
  changed('stock');
}

export const saveWrongTries = (tx: Tx, id: number, tries: WrongTries) =>
  tx.updateTable('cabinet').set(tries).where('id', '=', id).execute();
