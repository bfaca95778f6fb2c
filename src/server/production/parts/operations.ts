// A part's operations. They keep their ids through every edit, since tolerances, set-up sheets and orders refer to them.
import { sql } from 'kysely';
import type { Work } from '@server/core/context';
import { batches, insertRow } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { hooksOf } from '@server/core/module';
import { copyDimensions } from '../checks/dimensions';
import type { OperationChange } from '../routing/order-operations';
import { checkedRouting, plainRouting, saveMachineIds, withMachineIds, type GivenRouting } from '../routing/routing';

declare module '@server/core/module' {
  interface Hooks {
    /** A new part's operation has been made from another, as in a new revision. */
    afterCopyOperation: (work: Work, fromId: number, operationId: number) => Promise<void>;
  }
}

export interface GivenOperation extends GivenRouting {
  id?: number | null;
  name: string;
  seconds: number;
  /** It has only the place of the one before, so its values are not for the orders that copied that one. */
  replaces?: boolean;
}

export async function operationsWhere(db: Db, column: 'id' | 'partId', values: readonly number[]) {
  const rows = [];
  for (const ids of batches(values))
    rows.push(await db.selectFrom('operation').selectAll().where(column, 'in', ids).orderBy('sequence').execute());
  return withMachineIds(db, 'operation', rows.flat());
}

/** The stored operation that each given one is: by its id, else by its name, else by its place. A null id says that it is new. */
export function matched<Stored extends { id: number; name: string }>(
  given: readonly Pick<GivenOperation, 'id' | 'name'>[],
  stored: readonly Stored[],
) {
  const free = new Set(stored);
  const take = (one: Stored | undefined) => (one && free.delete(one) ? one : undefined);
  const byId = given.map(({ id }) => take(stored.find((one) => one.id === id)));
  const byName = given.map(
    ({ id, name }, index) =>
      byId[index] ?? (id === null ? undefined : take([...free].find((one) => one.name === name))),
  );
  return given.map(({ id }, index) => byName[index] ?? (id === undefined ? take(stored[index]) : undefined));
}

const atLeastOne = ({ t }: Work, given: readonly GivenOperation[]): readonly GivenOperation[] =>
  given.length > 0 ? given : [{ name: t('part.onlyOperation'), seconds: 0 }];

/** An operation with an id is a copy of that one, as in a new revision. */
export async function addOperations(work: Work, partId: number, sent: readonly GivenOperation[]) {
  const given = atLeastOne(work, sent);
  const copiedIds = given.flatMap(({ id }) => id ?? []);
  const originals = await operationsWhere(work.tx, 'id', copiedIds);
  for (const [index, one] of given.entries()) {
    const [{ name }, original] = [one, originals.find(({ id }) => id === one.id)];
    const place = { name, isLast: index === given.length - 1 };
    const { machineIds, ...routing } = await checkedRouting(work, original ?? plainRouting, one, place);
    const id = await insertRow(work.tx, 'operation', { ...routing, name, partId, sequence: index + 1 });
    await saveMachineIds(work, 'operation', id, [], machineIds);
    if (!original) continue;
    await copyDimensions(work, original.id, id);
    for (const hook of hooksOf(work, 'afterCopyOperation')) await hook(work, original.id, id);
  }
}

/** Answers with what became of the operations that were there before. */
export async function editOperations(work: Work, partId: number, sent: readonly GivenOperation[]) {
  const { tx } = work;
  const given = atLeastOne(work, sent);
  const stored = await operationsWhere(tx, 'partId', [partId]);
  const kept = matched(given, stored);
  const gone = stored.filter((one) => !kept.includes(one)).map(({ id }) => id);
  if (gone.length > 0) await tx.deleteFrom('operation').where('id', 'in', gone).execute();
  // No two may have one place, even while they swap.
  await tx
    .updateTable('operation')
    .set({ sequence: sql`-sequence` })
    .where('partId', '=', partId)
    .execute();

  const changes: OperationChange[] = [];
  for (const [index, one] of given.entries()) {
    const [{ name }, before] = [one, kept[index]];
    const after = await checkedRouting(work, before ?? plainRouting, one, { name, isLast: index === given.length - 1 });
    const { machineIds, ...routing } = after;
    const values = { ...routing, name, partId, sequence: index + 1 };
    const id = before?.id ?? (await insertRow(tx, 'operation', values));
    if (before) {
      await tx.updateTable('operation').set(values).where('id', '=', id).execute();
      if (!one.replaces) changes.push({ id, before, after });
    }
    await saveMachineIds(work, 'operation', id, before?.machineIds ?? [], machineIds);
  }
  return changes;
}
