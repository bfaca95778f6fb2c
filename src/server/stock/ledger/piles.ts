// People deal in "three of these, from there", not in codes. A pile is the interchangeable tools in one position.
import { sql, type Expression, type SqlBool } from 'kysely';
import type { Destination, Pile } from '@shared/stock/piles';
import { stockStatuses, toolStatuses, type PlaceKind, type ToolStatus } from '@shared/stock/tool-flow';
import { productLabel, productNameColumns } from '@server/catalogue/products';
import type { Scope } from '@server/core/auth/scope';
import type { Reading, Work } from '@server/core/context';
import { chosenRow, lockRow, lockRows } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { shortList } from '@server/system/users/user-changes';
import { requireOpen, slotLabel, visibleSlot } from '../slots/slot-access';
import { arrivedAfter } from './backdating';
import { binsOf } from './bin-names';
import { ownCost } from './consignment';
import { missedFirst, releaseLacking } from './late-picks';
import { wearOfPile } from './life-left';
import { inSlot, inStoreroom, placeNamer, type MoveDetails, type Place, type Tool } from './position';

/** The tools of these statuses in one place that are neither frozen nor reserved, oldest first. */
export const toolsAt = (db: Db, { place, placeId }: Place, ...statuses: ToolStatus[]) =>
  db
    .selectFrom('tool')
    .selectAll()
    .where('place', '=', place)
    .where('placeId', placeId === null ? 'is' : '=', placeId)
    .where('status', 'in', statuses)
    .where('frozen', '=', 0)
    .where('reservedFor', 'is', null)
    .orderBy('receivedAt')
    .orderBy('id');

/** Joins a tool to its place, if that is of this kind. */
export const joinPlace =
  (place: PlaceKind, table: string = place) =>
  <Join>(join: { on(test: Expression<SqlBool>): Join }) =>
    join.on(sql`tool.place = ${sql.lit(place)} and ${sql.ref(`${table}.id`)} = tool."placeId"`);

/** Every tool, with its product and whichever of `slot` and `cabinet`, `storeroom` or `keeper` its place is. */
export const toolsWithPlace = (db: Db) =>
  db
    .selectFrom('tool')
    .innerJoin('product', 'product.id', 'tool.productId')
    .leftJoin('slot', joinPlace('slot'))
    .leftJoin('cabinet', 'cabinet.id', 'slot.cabinetId')
    .leftJoin('storeroom', joinPlace('storeroom'))
    .leftJoin('user as keeper', joinPlace('person', 'keeper'));

/** The subquery lets the database use the index of places, and so skip the years of scrap that lie in storerooms. */
export const inAnyStoreroom = sql<SqlBool>`tool.place = 'storeroom' and tool."placeId" in (select every.id from storeroom as every)`;

/** A tool belongs to its place's organization. At the grinder, or gone, it stays that of its last movement. */
export const toolOrg = sql<number>`coalesce(slot."orgId", cabinet."orgId", storeroom."orgId", keeper."orgId", tool."orgId")`;

export const toolInScope = (scope: Scope) =>
  scope.filter(toolOrg, sql<number | null>`coalesce(tool."holderId", slot."occupantId")`);

/** Empty at the grinder, and when gone. */
export const toolPlaceName = sql<string>`coalesce(cabinet.name || ' ' || slot.position, storeroom.name, keeper."nickName", '')`;

export const markedCode = sql<string | null>`case when product.marked = 1 then tool.code end`;

export const isClaimed = sql<number>`case when tool.frozen = 1 or tool."reservedFor" is not null then 1 else 0 end`;

const isConsumable = sql<number>`case when product.kind = 'consumable' then 1 else 0 end`;

/** Returns and scrap lie in a storeroom too, but not in their product's bins. */
const pileBins = sql<string>`case
  when tool.place = 'storeroom' and tool.status in (${sql.join(stockStatuses.map((status) => sql.lit(status)))})
  then ${binsOf('tool.placeId', 'product.id')} else '' end`;

const consignorId = sql<number | null>`case when tool.consigned = 1 then tool."supplierId" end`;
const consignorName = sql<string | null>`min((select name from supplier where supplier.id = ${consignorId}))`;

interface PileOptions {
  byHolder?: boolean;
  /** Each supplier's consigned pieces are a pile of their own. */
  byOwner?: boolean;
  /** Only the piles with these ids are needed. */
  keys?: readonly number[];
}

/** The rows of `pileRow`, within scope. A marked product's pieces are listed one by one. */
export function pilesOf(
  { db, scope }: Reading,
  statuses: readonly ToolStatus[] | undefined,
  { byHolder = false, byOwner = false, keys }: PileOptions = {},
) {
  const holderId = byHolder ? sql<number | null>`tool."holderId"` : sql<number | null>`cast(null as integer)`;
  const holderName = byHolder ? sql<string | null>`min(holder."nickName")` : sql<string | null>`cast(null as text)`;
  const productsOfKeys = db
    .selectFrom('tool as first')
    .select('first.productId')
    .where('first.id', 'in', keys ?? []);
  const position = ['tool.status', 'tool.place', 'tool.placeId', 'tool.condition'] as const;
  return toolsWithPlace(db)
    .leftJoin('user as holder', 'holder.id', 'tool.holderId')
    .select(['product.id as productId', ...productNameColumns, ...position])
    .select([markedCode.as('code'), sql<string>`min(${toolPlaceName})`.as('placeName'), isClaimed.as('claimed')])
    .select([holderId.as('holderId'), holderName.as('holderName'), sql<number>`sum(${ownCost})`.as('value')])
    .select(({ fn }) => [fn.min('tool.id').as('id'), fn.countAll<number>().as('quantity')])
    .select(({ fn }) => [fn.min('tool.movedAt').as('since'), fn.min('tool.lent').as('lent')])
    .select([pileBins.as('bins'), isConsumable.as('consumable'), ...wearOfPile])
    .$if(!!statuses, (query) => query.where('tool.status', 'in', statuses ?? []))
    .where(toolInScope(scope))
    .$if(!!keys, (query) => query.where('tool.productId', 'in', productsOfKeys))
    .groupBy(['product.id', ...position, markedCode, isClaimed])
    .$if(byHolder, (query) => query.groupBy('tool.holderId'))
    .$if(byOwner, (query) =>
      query.select([consignorId.as('consignorId'), consignorName.as('consignorName')]).groupBy(consignorId),
    );
}

type Slip = Pick<MoveDetails, 'occurredAt'>;

async function toolsOfMovement(db: Db, id: number) {
  const lines = await db.selectFrom('movementTool').select('toolId').where('movementId', '=', id).execute();
  return new Set(lines.map(({ toolId }) => toolId));
}

async function pickFrom(work: Work, pile: Pile & Slip, taken: readonly Tool[]): Promise<Tool[]> {
  const { productId, status, place, placeId, condition, holderId, codes, quantity, occurredAt } = pile;
  const others = new Set(taken.filter((tool) => tool.productId === productId).map(({ id }) => id));
  let query = toolsWithPlace(work.tx)
    .selectAll('tool')
    .where((eb) => eb.and({ 'tool.productId': productId, 'tool.status': status, 'tool.place': place }))
    .where('tool.placeId', placeId === null ? 'is' : '=', placeId)
    .where(toolInScope(work.scope));
  if (condition) query = query.where('tool.condition', '=', condition);
  if (holderId) query = query.where('tool.holderId', '=', holderId);
  if (pile.consignorId) query = query.where(consignorId, '=', pile.consignorId);
  if (pile.dispatchId) query = query.where('tool.lastMovementId', '=', pile.dispatchId);
  const among = pile.receiptId ? await toolsOfMovement(work.tx, pile.receiptId) : undefined;
  if (among) query = query.where('tool.id', 'in', [0, ...among]);
  // A named tool that is frozen or reserved is refused for that cause when it is moved.
  query = codes?.length ? query.where('tool.code', 'in', codes) : query.where(isClaimed, '=', 0);
  if (occurredAt != null) query = query.orderBy(arrivedAfter(work, occurredAt));
  const free = await query
    .orderBy('tool.consigned')
    .orderBy('tool.receivedAt')
    .orderBy('tool.id')
    .limit(quantity + others.size)
    .execute();
  const wanted = { ...pile, statuses: [status], except: others, among };
  const picked = await missedFirst(work, wanted, free);
  picked.push(...(await releaseLacking(work, wanted, picked)));
  if (picked.length === quantity) return picked;

  const where = {
    place: (await placeNamer(work, [[place, placeId]]))(place, placeId),
    product: productLabel(await lockRow(work.tx, 'product', productId)),
    status: { key: toolStatuses.label(status) },
  };
  const code = codes?.find((one) => !picked.some((tool) => tool.code === one));
  if (code) throw new Refusal('tool.error.notInPile', { ...where, code });
  throw new Refusal('tool.error.pileTooSmall', { ...where, available: picked.length, wanted: quantity });
}

/** The most specific piles pick first, so that a general one does not use up the tools that they ask for. */
const narrowness = ({ codes, receiptId, dispatchId, holderId, condition, consignorId: ownerId }: Pile) =>
  codes?.length ? 5 : [receiptId ?? dispatchId, holderId, condition, ownerId].filter(Boolean).length;

/** Locks the products, and gives the oldest free tools of each pile, our own first. No tool is given twice. */
export async function pickPiles(work: Work, piles: readonly Pile[], { occurredAt }: Slip = {}): Promise<Tool[]> {
  await lockRows(
    work.tx,
    'product',
    piles.map(({ productId }) => productId),
  );
  const picked = piles.map((): Tool[] => []);
  for (const [index, pile] of [...piles.entries()].toSorted(([, a], [, b]) => narrowness(b) - narrowness(a)))
    picked[index] = await pickFrom(work, { ...pile, occurredAt }, picked.flat());
  return picked.flat();
}

export function requireEnabledProduct(product: Row<'product'>, field?: string) {
  if (!product.enabled) throw new Refusal('product.error.disabled', { name: productLabel(product) }, { field });
}

export async function chosenStoreroom({ db, scope }: Reading, id: number, field = 'storeroomId') {
  const storeroom = await chosenRow(db, 'storeroom', id, field);
  scope.require(storeroom);
  return storeroom;
}

/** The open slot or the storeroom that a form names. Whether the tools suit it and fit is checked as they move. */
export async function destination(work: Work, { slotId, storeroomId }: Destination) {
  if (slotId) {
    const slot = await visibleSlot(work, slotId);
    requireOpen(slot);
    return { place: inSlot(slotId), orgId: slot.stockOrgId, name: slotLabel(slot) };
  }
  const { id, orgId, name } = await chosenStoreroom(work, storeroomId ?? 0);
  return { place: inStoreroom(id), orgId, name };
}

/** What they have parked for themselves is still theirs. */
export async function requireEmptyHanded(work: Work, { id, nickName: name }: Row<'user'>) {
  const held = await work.tx
    .selectFrom('tool')
    .innerJoin('product', 'product.id', 'tool.productId')
    .select((eb) => ['productName', 'specification', 'brandLabel', eb.fn.countAll<number>().as('quantity')])
    .where('holderId', '=', id)
    .where('status', 'in', ['inUse', 'personalStorage'])
    .groupBy(['product.id', 'productName', 'specification', 'brandLabel'])
    .orderBy('product.id')
    .execute();
  if (held.length === 0) return;
  const lines = held.map((product) => `${productLabel(product)} × ${product.quantity}`);
  const total = held.reduce((sum, { quantity }) => sum + quantity, 0);
  throw new Refusal('user.error.holdsTools', { name, total, tools: shortList(work, lines) });
}
