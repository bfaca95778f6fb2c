// The figures of every enabled product. `reorderOf` has the arithmetic.
import { sql } from 'kysely';
import { day, formatDate, startOfDay } from '@shared/core/time';
import { amountOf } from '@shared/core/unit-prices';
import { proposalTopics } from '@shared/purchasing/proposal';
import { reorderOf } from '@shared/purchasing/reorder';
import { termsOf } from '@server/catalogue/prices/terms';
import type { Reading } from '@server/core/context';
import { usableStock } from '@server/stock/ledger/minimums';
import { ofProduct } from '@server/stock/ledger/totals';
import { onOrderOf } from '../orders/on-order';
import { dailyUseOf } from './daily-use';
import { jobNeedOf, noJobs } from './job-need';

const unused = { used: 0, days: 0, usedRecently: 0, recentDays: 0, dailyUse: 0, weeklySpread: 0 };
const unordered = { onOrder: 0, drafted: 0 };
/** Stock that lasts longer is given no day. */
const farthestDays = 730;

/** A product without a usual supplier is bought where it was last ordered, so that nobody is asked twice. */
async function buyingTermsOf(reading: Reading) {
  const terms = await termsOf(reading);
  const ordered = await reading.db
    .selectFrom('purchaseOrderLine as line')
    .innerJoin('purchaseOrder', 'purchaseOrder.id', 'line.purchaseOrderId')
    .select(['line.productId', 'purchaseOrder.supplierId'])
    .where('line.productId', 'in', (eb) => eb.selectFrom('product').select('id').where('supplierId', 'is', null))
    .where('purchaseOrder.status', '<>', 'cancelled')
    .orderBy('line.id')
    .execute();
  const latest = new Map(ordered.map((line) => [line.productId, line]));
  for (const [supplierId, lines] of Map.groupBy(latest.values(), (line) => line.supplierId)) {
    const productIds = lines.map(({ productId }) => productId);
    for (const [productId, own] of await termsOf(reading, { supplierId, productIds })) terms.set(productId, own);
  }
  return terms;
}

const sharedTerms = { path: 'buyingTerms', watches: ['product', 'supplier', 'purchaseOrder'] } as const;

/** Blunt tools that have not been sent out may lie for months, so they do not count. */
const sentToGrinder = sql<number>`(select coalesce(sum(total.quantity), 0) from "toolTotal" as total
  where ${ofProduct} and total.status = 'grinding' and total.place = 'grinder')`;

async function figuresOf(reading: Reading) {
  const { db, now, settings } = reading;
  const products = await db
    .selectFrom('product')
    .select(['id', 'kind', 'minStock', 'packSize', usableStock.as('inStock'), sentToGrinder.as('atGrinder')])
    .where('enabled', '=', 1)
    .execute();
  const termsNow = () => buyingTermsOf(reading);
  const terms = await (reading.share?.(sharedTerms, `${settings.leadDays}`, termsNow) ?? termsNow());
  const [paces, orders] = [await dailyUseOf(reading), await onOrderOf(db)];
  const leadDaysOf = (productId: number) => terms.get(productId)?.leadDays ?? settings.leadDays;
  const needs = await jobNeedOf(reading, leadDaysOf);
  const noon = startOfDay(now, settings.timeZone) + day / 2;

  return products.map(({ id: productId, kind, minStock, packSize, inStock, atGrinder }) => {
    const [leadDays, isLent] = [leadDaysOf(productId), kind === 'lent'];
    const { supplierId = null, price = 0 } = terms.get(productId) ?? {};
    const pace = (isLent ? undefined : paces.get(productId)) ?? unused;
    const { dailyUse, weeklySpread } = pace;
    const { onOrder, drafted } = orders.get(productId) ?? unordered;
    const { drawn, short, laterShort, shortAt } = needs.get(productId) ?? noJobs;
    // Jobs that lack a tool have used up its stock, or cannot get at it.
    const jobNeed = short > 0 ? inStock + short : drawn;
    const expected = inStock + atGrinder + onOrder + drafted;
    const reorder = reorderOf({ dailyUse, weeklySpread, leadDays, minStock, packSize, jobNeed, isLent, expected });
    const daysLeft = dailyUse > 0 ? Math.floor(inStock / dailyUse) : Infinity;
    const runsOutAt = Math.min(daysLeft > farthestDays ? Infinity : noon + daysLeft * day, Math.max(shortAt, now));
    const cost = amountOf(reorder.quantity, price);
    const own = { productId, supplierId, price, cost, minStock, inStock, atGrinder, onOrder, drafted };
    return Object.assign(own, pace, reorder, { leadDays, jobNeed, short, laterShort, runsOutAt });
  });
}

export type Figures = Awaited<ReturnType<typeof figuresOf>>[number];

export const runsOutOn = ({ runsOutAt }: Figures, { settings }: Reading) =>
  runsOutAt === Infinity ? null : formatDate(runsOutAt, settings.timeZone);

/** A dashboard asks again after every take, so in a rush this waits for the bookings. */
const shared = { path: 'proposal', watches: proposalTopics, passive: true };

/** Callers share it until something changes, and must not change it. */
export const proposalOf = (reading: Reading) =>
  reading.share?.(shared, `${reading.settings.leadDays}`, () => figuresOf(reading)) ?? figuresOf(reading);
