import type { Parsed, Produced } from '@shared/core/api/route';
import { shownUnitPrice } from '@shared/core/api/values';
import { parts } from '@shared/production/parts';
import { routing } from '@shared/production/routing';
import { requirePermission } from '@server/core/auth/actor';
import type { Reading, Work } from '@server/core/context';
import { insertRow, isReferenced, lockRow, saveEdit } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';
import { listing } from '@server/core/lists/listing';
import { serveResource } from '@server/core/lists/resource';
import { Refusal } from '@server/core/refusal';
import { updateOpenOrders } from '../routing/order-operations';
import { namesIn, type Routing } from '../routing/routing';
import { addOperations, editOperations, operationsWhere, type GivenOperation } from './operations';
import { withFileNames } from '../part-files/file-names';

type PartForm = Omit<Parsed<typeof parts.add>, 'operations'> & { operations: readonly GivenOperation[] };
export type PartRow = Produced<typeof parts.get>;

async function withOperations(found: Row<'part'>[], { db, t }: Reading) {
  const all = await operationsWhere(
    db,
    'partId',
    found.map(({ id }) => id),
  );
  const [machine, group, supplier] = [
    await namesIn(db, 'machine'),
    await namesIn(db, 'machineGroup'),
    await namesIn(db, 'supplier'),
  ];
  const named = all.map((one) => Object.assign(one, { supplierName: supplier(one.supplierId) || null }));
  const operations = Map.groupBy(named, ({ partId }) => partId);
  const [yes, comma] = [t('common.yes'), t('user.nameSeparator')];

  return found.map((part) => {
    const own = operations.get(part.id) ?? [];
    function ofEach(entryOf: (operation: Routing) => string | number) {
      const entries = own.map(entryOf);
      return entries.some(Boolean) ? entries.map((entry) => entry || '-').join(' → ') : '';
    }
    return Object.assign(part, {
      operations: own,
      operationNames: own.length > 1 ? own.map(({ name }) => name).join(' → ') : '',
      operationSeconds: own.length > 1 ? own.map(({ seconds }) => seconds).join(' → ') : '',
      seconds: own.reduce((total, { seconds }) => total + seconds, 0),
      setupTimes: ofEach(({ setupMinutes }) => setupMinutes),
      machineNames: ofEach(({ machineIds }) => machineIds.map(machine).join(comma)),
      groupNames: ofEach(({ machineGroupId }) => group(machineGroupId)),
      batches: ofEach(({ batch }) => batch),
      supplierNames: ofEach(({ supplierId }) => supplier(supplierId)),
      leadTimes: ofEach(({ leadDays }) => leadDays),
      prices: ofEach(({ price }) => price && shownUnitPrice.encode(price)),
      firstPieces: ofEach(({ firstPiece }) => firstPiece && yes),
      inspections: ofEach(({ inspected }) => inspected && yes),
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

async function checked({ tx, changed }: Work, part: Omit<PartForm, 'operations' | 'updateOrders'>, except = 0) {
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

export async function addPart(work: Work, { operations, updateOrders: _noOrdersYet, ...part }: PartForm) {
  const id = await insertRow(work.tx, 'part', await checked(work, part));
  await addOperations(work, id, operations);
  return id;
}

export async function editPart(work: Work, form: PartForm & { id: number; version?: number | null }) {
  const { id, version, operations, updateOrders, ...part } = form;
  if (updateOrders) requirePermission(work.actor, routing.editOrder.permission);
  await requireDrawingKept(work, id, part);
  await saveEdit(work.tx, 'part', { id, version }, await checked(work, part, id));
  const changes = await editOperations(work, id, operations);
  if (updateOrders) await updateOpenOrders(work, id, changes);
}

/** Locks a part and raises its version, for something that hangs on its operations. A stale `version` is refused. */
export const countAsEdit = ({ tx }: Work, part: { id: number; version?: number | null }) =>
  saveEdit(tx, 'part', part, {});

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
