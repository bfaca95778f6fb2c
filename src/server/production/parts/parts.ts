import type { Parsed } from '@shared/core/api/route';
import { parts } from '@shared/production/parts';
import type { Reading, Work } from '@server/core/context';
import { batches, insertRow, isReferenced, lockRow, saveEdit } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';
import { listing } from '@server/core/lists/listing';
import { serveResource } from '@server/core/lists/resource';
import { Refusal } from '@server/core/refusal';
import { withFileNames } from '../part-files/file-names';

type PartForm = Parsed<typeof parts.add>;

async function withOperations(found: Row<'part'>[], { db }: Reading) {
  const all: Row<'operation'>[] = [];
  for (const ids of batches(found.map(({ id }) => id)))
    all.push(
      ...(await db.selectFrom('operation').selectAll().where('partId', 'in', ids).orderBy('sequence').execute()),
    );
  const operations = Map.groupBy(all, ({ partId }) => partId);
  return found.map((part) => {
    const own = operations.get(part.id) ?? [];
    return Object.assign(part, {
      operations: own,
      operationNames: own.length > 1 ? own.map(({ name }) => name).join(' → ') : '',
      operationSeconds: own.length > 1 ? own.map(({ seconds }) => seconds).join(' → ') : '',
      seconds: own.reduce((total, { seconds }) => total + seconds, 0),
    });
  });
}

export const partRows = listing(
  parts.list,
  {
    query: ({ db }) => db.selectFrom('part').selectAll(),
    order: ['drawingNumber', 'revision'],
  },
  async (rows, reading) => withFileNames(await withOperations(rows, reading), reading),
);

async function checked({ tx, changed }: Work, part: Omit<PartForm, 'operations'>, except = 0) {
  const { drawingNumber, revision } = part;
  const twin = tx
    .selectFrom('part')
    .select('name')
    .where('drawingNumber', '=', drawingNumber)
    .where('revision', '=', revision);
  const other = await twin.where('id', '!=', except).executeTakeFirst();
  if (other) throw new Refusal('part.error.drawingTaken', other, { field: 'drawingNumber' });
  changed('part');
  return { ...part, initials: await initialsOf(part.name) };
}

/** Lots are traced to the drawing that they were made to. */
async function requireDrawingKept({ tx }: Work, id: number, form: Pick<PartForm, 'drawingNumber' | 'revision'>) {
  const part = await lockRow(tx, 'part', id);
  const field = (['drawingNumber', 'revision'] as const).find((name) => form[name] !== part[name]);
  if (!field) return;
  const made = tx
    .selectFrom('outputReport')
    .innerJoin('productionOrder', 'productionOrder.id', 'outputReport.orderId')
    .select('outputReport.id')
    .where('partId', '=', id)
    .where('voidedAt', 'is', null);
  if (await made.limit(1).executeTakeFirst()) throw new Refusal('part.error.drawingInUse', {}, { field });
}

async function saveOperations({ tx, t }: Work, partId: number, given: PartForm['operations']) {
  const operations = given.length > 0 ? given : [{ name: t('part.onlyOperation'), seconds: 0 }];
  await tx.deleteFrom('operation').where('partId', '=', partId).execute();
  await tx
    .insertInto('operation')
    .values(operations.map(({ name, seconds }, index) => ({ name, seconds, partId, sequence: index + 1 })))
    .execute();
}

export async function addPart(work: Work, { operations, ...part }: PartForm) {
  const id = await insertRow(work.tx, 'part', await checked(work, part));
  await saveOperations(work, id, operations);
  return id;
}

export async function editPart(work: Work, { id, version, operations, ...part }: Parsed<typeof parts.edit>) {
  await requireDrawingKept(work, id, part);
  await saveEdit(work.tx, 'part', { id, version }, await checked(work, part, id));
  await saveOperations(work, id, operations);
}

export const partEndpoints = serveResource(parts, partRows, {
  add: addPart,
  edit: editPart,
  async remove({ tx, changed }, id) {
    const { name } = await lockRow(tx, 'part', id);
    if (await isReferenced(tx, 'productionWorkOrder', 'partId', id))
      throw new Refusal('common.error.hasHistory', { name });
    await tx.deleteFrom('part').where('id', '=', id).execute();
    changed('part');
  },
});
