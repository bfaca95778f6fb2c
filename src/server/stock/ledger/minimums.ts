// Products below their minimum. The purchase list, the alarm and the boards all read this one rule.
import { sql, type SqlBool } from 'kysely';
import { isStock } from '@shared/stock/tool-flow';
import { endAlarm, ongoing, raiseAlarms } from '@server/alarms/episodes';
import { productLabel } from '@server/catalogue/products';
import type { Reading, Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { companyOf } from '@server/system/access/data-scope';
import type { AlarmReview } from '@server/system/alarms';
import { slotInScope, slotsWithCabinet, stockOrg } from '../slots/slot-access';
import type { Way } from './position';
import { prebuilt } from './prebuilt';
import { ofProduct, totalIsStock } from './totals';

// A lent tool comes back, so lending it is no reason to buy another.
const onLoan = sql`(product.kind = 'lent' and total.status not in ('grinding', 'scrap'))`;
const onBooks = sql`(select coalesce(sum(total.quantity), 0) from "toolTotal" as total where ${ofProduct} and (${totalIsStock} or ${onLoan}))`;
// Stock that is reported missing cannot be used, however long its decision takes.
const frozen = sql`(select count(*) from "approvalRequest" as request join "requestTool" on "requestId" = request.id
  where request."productId" = product.id and request.status = 'unapproved' and request."ofStock" = 1)`;

/** For a query on `product`: in all slots and storerooms of the factory. */
export const usableStock = sql<number>`(${onBooks} - ${frozen})`;

export const isBelowMinimum = sql<SqlBool>`(product.enabled = 1 and product."minStock" > 0 and ${usableStock} < product."minStock")`;

const openStorerooms = (db: Db) => db.selectFrom('storeroom').where('storeroom.enabled', '=', 1);

/** A minimum holds for the whole factory. It concerns whoever has a storeroom, and whoever has a slot for the product. */
export async function shortProducts({ db, scope }: Reading) {
  const short = db.selectFrom('product').where(isBelowMinimum);
  if (scope.covers({ orgId: await companyOf(db) })) return short;
  const ownStorerooms = openStorerooms(db)
    .select('storeroom.id')
    .where((eb) => scope.filter(eb.ref('storeroom.orgId')));
  const inOwnSlots = slotsWithCabinet(db).select('slot.productId').where(slotInScope(scope));
  return short.where((eb) => eb.or([eb.exists(ownStorerooms), eb('product.id', 'in', inOwnSlots)]));
}

declare module '@server/core/context' {
  interface ActionState {
    /** The products whose usable stock has changed. They are locked. */
    restocked?: Set<number>;
  }
}

/** Their minimums are reviewed once, before the commit. So an alarm does not end and begin again between two steps. */
export function noteStockChange({ state }: Work, productId: number) {
  (state.restocked ??= new Set()).add(productId);
}

export const changesStock = ({ from, to }: Way) => (!!from && isStock(from.status)) !== isStock(to.status);

const hasAlarm = sql<SqlBool>`exists (select 1 from alarm
  where alarm."productId" = product.id and alarm.kind = 'belowMinimum' and alarm."endedAt" is null)`;

/** The products whose alarm has to begin or end. */
const outOfStep = (db: Db) =>
  db
    .selectFrom('product')
    .select(['id', 'productName', 'specification', 'brandLabel', 'minStock', usableStock.as('inStock')])
    .select(sql<number>`case when ${hasAlarm} then 1 else 0 end`.as('hadAlarm'))
    .where(sql<SqlBool>`${isBelowMinimum} <> ${hasAlarm}`)
    .orderBy('id');
const oneOutOfStep = prebuilt((db, id: number) => outOfStep(db).where('id', '=', id));

type Reviewed = Awaited<ReturnType<typeof oneOutOfStep>>;

/** Each alarm is that of the one organization that it concerns, or else the company's and told to all of them. */
async function raiseFor(work: Work, products: Reviewed) {
  const { tx } = work;
  const companyId = await companyOf(tx);
  const storerooms = await openStorerooms(tx).select('orgId').distinct().execute();
  const productIds = products.map(({ id }) => id);
  const slots = await slotsWithCabinet(tx)
    .select(['slot.productId', stockOrg.as('orgId')])
    .distinct()
    .where('slot.productId', 'in', productIds)
    .execute();
  const conditions = products.map(({ id, inStock, minStock, ...product }) => {
    const places = [...storerooms, ...slots.filter(({ productId }) => productId === id)];
    const orgIds = [...new Set(places.map(({ orgId }) => orgId))].sort((a, b) => a - b);
    const owners = orgIds.length === 1 ? { orgId: orgIds[0] } : { orgId: companyId, alsoForOrgs: orgIds.join() };
    const about = { subject: id, productId: id, objectName: productLabel(product), ...owners };
    return { ...about, kind: 'belowMinimum', facts: { inStock, minStock } } as const;
  });
  await raiseAlarms(work, conditions);
}

/** One query for a take, unless an alarm begins or ends. */
async function reviewLocked(work: Work, productIds: readonly number[]) {
  for (const ids of batches(productIds)) {
    const products = await (ids.length === 1
      ? oneOutOfStep(work.tx, ids[0] ?? 0)
      : outOfStep(work.tx).where('id', 'in', ids).execute());
    for (const { id } of products.filter(({ hadAlarm }) => hadAlarm)) await endAlarm(work, 'belowMinimum', id);
    const fallen = products.filter(({ hadAlarm }) => !hadAlarm);
    if (fallen.length > 0) await raiseFor(work, fallen);
  }
}

/** What it finds may be changing under a booking, so it locks those products and looks again. */
export async function reviewAllMinimums(work: Work) {
  const { tx } = work;
  const productIds = (await outOfStep(tx).clearSelect().select('id').execute()).map(({ id }) => id);
  for (const ids of batches(productIds))
    await tx.selectFrom('product').select('id').where('id', 'in', ids).orderBy('id').forNoKeyUpdate().execute();
  await reviewLocked(work, productIds);

  const ofDeleted = ongoing(tx)
    .select('subject')
    .where('kind', '=', 'belowMinimum')
    .where(sql<SqlBool>`not exists (select 1 from product where product.id = alarm."productId")`);
  for (const { subject } of await ofDeleted.execute()) await endAlarm(work, 'belowMinimum', subject);
}

/** An action that has changed products, as an import does, need not say which. */
export async function reviewMinimums(work: Work, topics: ReadonlySet<string>) {
  const { restocked = [], onlySavedProduct } = work.state;
  if (topics.has('product') && !onlySavedProduct) return reviewAllMinimums(work);
  await reviewLocked(work, [...new Set([...restocked, ...(onlySavedProduct ? [onlySavedProduct] : [])])]);
}

/** For what was below its minimum before an upgrade. */
export const sweepMinimums: AlarmReview = (_services, step) => step(reviewAllMinimums);
