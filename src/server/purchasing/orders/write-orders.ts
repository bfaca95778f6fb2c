// Raising and changing orders.
import type { Parsed } from '@shared/core/api/route';
import { mostOrderLines, type purchaseOrders } from '@shared/purchasing/orders';
import type { Work } from '@server/core/context';
import { lockRows } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';
import { nextNumber } from '@server/system/numbering/next-numbers';
import { requireApprovedChange, submit } from './approval';
import { saveLines, type AskedLine } from './lines';
import { onOrderOf } from './on-order';
import { linesOf, lockOrder, recordEvent, requireEnabledSupplier, saveOrder, settleOrder } from './order';

type Form = Parsed<typeof purchaseOrders.add>;

async function newDraft(work: Work, heading: Partial<Form> & { supplierId: number }, lines: readonly AskedLine[]) {
  const { supplierId, promisedOn, note } = heading;
  const code = await nextNumber(work, 'purchaseOrder');
  const order = await work.tx
    .insertInto('purchaseOrder')
    .values({ code, supplierId, promisedOn, note, status: 'draft', buyerName: work.actor.name, createdAt: work.now })
    .returningAll()
    .executeTakeFirstOrThrow();
  await saveLines(work, order, lines);
  await recordEvent(work, order.id, 'add');
  return order;
}

export async function addOrder(work: Work, form: Form) {
  await requireEnabledSupplier(work, form.supplierId);
  const order = await newDraft(work, form, form.lines);
  if (!form.draft) await submit(work, order);
  return order.id;
}

export async function editOrder(work: Work, form: Parsed<typeof purchaseOrders.edit>) {
  const { id, supplierId, promisedOn, note, draft } = form;
  const before = await lockOrder(work, form, 'edit');
  const isPlaced = before.placedAt !== null;
  const newSupplier = supplierId !== before.supplierId;
  if (newSupplier && isPlaced)
    throw new Refusal('purchaseOrder.error.otherSupplier', { code: before.code }, { field: 'supplierId' });
  if (newSupplier) await requireEnabledSupplier(work, supplierId);

  const status = draft && !isPlaced ? 'draft' : before.status;
  const order = await saveOrder(work, id, { supplierId, promisedOn, note, status });
  const changes = await saveLines(work, order, form.lines, newSupplier);
  if (changes.length > 0 || newSupplier || order.note !== before.note || status !== before.status)
    await recordEvent(work, id, 'edit', { changes });
  if (order.promisedOn !== before.promisedOn) await recordEvent(work, id, 'promise', { note: order.promisedOn ?? '' });
  if (isPlaced) await requireApprovedChange(work, order, changes);
  else if (!draft) await submit(work, order);
}

export interface Wanted {
  supplierId: number;
  productId: number;
  /** Pieces beyond what is on order and drafted. */
  quantity: number;
  /** `onOrder` + `drafted` as the caller saw it. Whatever was ordered since then comes off `quantity`. */
  seenOnOrder?: number;
}

async function addToDrafts(work: Work, supplierId: number, wanted: readonly Wanted[]) {
  const drafts = await work.tx
    .selectFrom('purchaseOrder')
    .selectAll()
    .where((eb) => eb.and({ supplierId, status: 'draft' }))
    .orderBy('id', 'desc')
    .limit(1)
    .forNoKeyUpdate()
    .execute();
  let rest: AskedLine[] = wanted.map(({ productId, quantity }) => ({ productId, quantity }));
  const ids: number[] = [];
  for (const draft of drafts) {
    const lines = (await linesOf(work.tx, draft.id)).map(({ productId, quantity }) => ({ productId, quantity }));
    const listed = new Set(lines.map(({ productId }) => productId));
    const others = rest.filter(({ productId }) => !listed.has(productId));
    const room = mostOrderLines - lines.length;
    const fitting = [...rest.filter(({ productId }) => listed.has(productId)), ...others.slice(0, room)];
    rest = others.slice(room);
    if (fitting.length === 0) continue;
    await recordEvent(work, draft.id, 'edit', { changes: await saveLines(work, draft, [...lines, ...fitting]) });
    ids.push(draft.id);
  }
  while (rest.length > 0) ids.push((await newDraft(work, { supplierId }, rest.splice(0, mostOrderLines))).id);
  return ids;
}

/** Adds to each supplier's latest draft, or makes one. Resolves to the drafts that have changed. */
export async function draftOrders(work: Work, wanted: readonly Wanted[]) {
  const supplierIds = [...new Set(wanted.map(({ supplierId }) => supplierId))];
  for (const id of supplierIds) await requireEnabledSupplier(work, id);
  // So that of two buyers who click at once, the second sees the first one's draft.
  await lockRows(work.tx, 'supplier', supplierIds);
  const ordered = await onOrderOf(work.tx);
  const stillWanted = wanted.flatMap((one) => {
    const { onOrder = 0, drafted = 0 } = ordered.get(one.productId) ?? {};
    const quantity = one.quantity - Math.max(0, onOrder + drafted - (one.seenOnOrder ?? Infinity));
    return quantity > 0 ? { ...one, quantity } : [];
  });

  const drafts = [];
  for (const [supplierId, own] of Map.groupBy(stillWanted, (one) => one.supplierId))
    for (const id of await addToDrafts(work, supplierId, own)) drafts.push(await settleOrder(work, id));
  return drafts;
}
