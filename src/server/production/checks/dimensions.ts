import type { Parsed } from '@shared/core/api/route';
import { dimensions } from '@shared/production/dimensions';
import { readTolerance } from '@shared/production/tolerances';
import type { Reading, Work } from '@server/core/context';
import { findRow, saveEdit } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { found, Refusal } from '@server/core/refusal';
import { stepsOf } from '../order-access';

type Typed = Parsed<typeof dimensions.save>['operations'][number]['dimensions'][number];

const columns = ['name', 'tolerance', 'low', 'high', 'unit', 'gauge'] as const;

export const dimensionsOf = async (db: Db, operationId: number | null) =>
  operationId === null
    ? []
    : db
        .selectFrom('dimension')
        .select(['id', ...columns])
        .where('operationId', '=', operationId)
        .orderBy('id')
        .execute();

const operationsOf = (db: Db, partId: number) =>
  db
    .selectFrom('operation')
    .select(['id', 'name', 'firstPiece', 'inspected'])
    .where('partId', '=', partId)
    .orderBy('sequence')
    .execute();

async function ofPart({ db }: Reading, { id }: { id: number }) {
  const part = found(await findRow(db, 'part', id));
  const operations = [];
  for (const one of await operationsOf(db, id)) operations.push({ ...one, dimensions: await dimensionsOf(db, one.id) });
  return { ...part, operations };
}

async function ofStep({ db }: Reading, { orderId, stepId }: Parsed<typeof dimensions.ofStep>) {
  const { partId } = found(await findRow(db, 'productionOrder', orderId));
  const { operationId } = found((await stepsOf(db, orderId)).findLast(({ id }) => !stepId || id === stepId));
  return { partId, operationId, dimensions: await dimensionsOf(db, operationId) };
}

function withLimits({ name, tolerance, goodBad, unit, gauge }: Typed, operation: string) {
  const limits = goodBad ? { low: null, high: null } : readTolerance(tolerance);
  if (!('problem' in limits)) return { name, tolerance, ...limits, unit, gauge };
  const problem = { key: `dimension.error.reading.${limits.problem}` } as const;
  throw new Refusal('dimension.error.unread', { operation, name, tolerance, problem }, { field: 'operations' });
}

async function saveDimensions({ tx, changed }: Work, { partId, version, operations }: Parsed<typeof dimensions.save>) {
  await saveEdit(tx, 'part', { id: partId, version }, {});
  const own = await operationsOf(tx, partId);
  for (const { id: operationId, dimensions: typed } of operations) {
    const operation = own.find(({ id }) => id === operationId);
    if (!operation) throw new Refusal('common.error.choiceGone', {}, { field: 'operations' });
    const rows = typed.map((one) => withLimits(one, operation.name));
    const stored = await dimensionsOf(tx, operationId);
    const isSame = (row: (typeof rows)[number], index: number) =>
      columns.every((column) => row[column] === stored[index]?.[column]);
    if (rows.length === stored.length && rows.every(isSame)) continue;
    await tx.deleteFrom('dimension').where('operationId', '=', operationId).execute();
    for (const row of rows)
      await tx
        .insertInto('dimension')
        .values({ ...row, operationId })
        .execute();
  }
  changed('part');
}

/** For a new revision of a part. */
export async function copyDimensions({ tx }: Work, fromId: number, operationId: number) {
  for (const { id: _id, ...dimension } of await dimensionsOf(tx, fromId))
    await tx
      .insertInto('dimension')
      .values({ ...dimension, operationId })
      .execute();
}

export const dimensionEndpoints = [
  read(dimensions.ofPart, ofPart),
  read(dimensions.ofStep, ofStep),
  write(dimensions.save, saveDimensions),
];
