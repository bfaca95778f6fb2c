import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import type { MessageKey } from '@shared/core/i18n/messages';
import { percent } from '@shared/core/percent';
import { formatDate } from '@shared/core/time';
import { costGroupings, groupedBy, orderToolCost, toolCost, type CostGrouping } from '@shared/tooling/cost';
import { survivorOf, withMerged, type Merges } from '@server/catalogue/merged';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveReport } from '@server/core/lists/serve-report';
import { found } from '@server/core/refusal';
import { monthCalendarOf } from '@server/plant/months';
import { goodParts } from '@server/production/figures';
import { stepsOf } from '@server/production/order-access';
import { followedOrders } from '@server/production/queues';
import { chargedTo, isChargedTo } from '@server/stock/ledger/charged-to';
import { notVoided, bookedAction, isCharged, isVoid, netOfVoids, postedIn } from '@server/stock/ledger/movements';
import { sumWhere } from '@server/stock/reports/by-product';
import { inMonthBounds, mergesIn, periodOf, postingsIn, type Period } from '@server/stock/reports/period';
import { groupOf, isProductNamed, namesIn } from './cost-names';
import { listRates } from './list-rates';
import { expectedFor } from './piece-figures';

type Filters = Partial<Parsed<typeof toolCost.person.list>>;

/** The cost of some movements: what was charged, less refunds. */
export const netCost = sql<number>`coalesce(sum(charge), 0)`;

/** A refund is booked against the take's person, organization, machine and order, on the day of its audit. */
async function charges(reading: Reading, by: CostGrouping, filters: Filters, period: Period, merges: Merges) {
  let query = postingsIn(reading, period).where(isCharged);
  for (const field of Object.values(groupedBy)) {
    const id = filters[field];
    if (!id) continue;
    if (field === 'machineId' || field === 'orderId')
      query = query.where(isChargedTo(field, id, 'movement', postedIn(period)));
    else query = query.where(field, 'in', field === 'productId' ? await withMerged(reading.db, [id]) : [id]);
  }
  const isRefund = sql`((charge < 0) <> ${isVoid})`;
  return query
    .select(sql<number>`coalesce(${groupOf(by, merges)}, 0)`.as('id'))
    .select(sumWhere(sql`${bookedAction} = 'take'`, netOfVoids('quantity')).as('taken'))
    .select(sumWhere(sql`not ${isRefund}`, sql`charge`).as('charged'))
    .select(sumWhere(isRefund, sql`0 - charge`).as('refunded'))
    .select([netCost.as('cost'), sql<number>`sum(sum(charge)) over ()`.as('whole')])
    .groupBy(sql`1`);
}

export async function totalCost(reading: Reading, period: Period) {
  const { cost } = await postingsIn(reading, inMonthBounds(await monthCalendarOf(reading), period))
    .select(netCost.as('cost'))
    .where('charge', '<>', 0)
    .executeTakeFirstOrThrow();
  return cost;
}

/** Each grouping's two names on the wire, and what stands for the takes that named none. */
const nameFields: Record<CostGrouping, { name: string; detail?: string; none?: MessageKey }> = {
  person: { name: 'holderName', detail: 'orgName' },
  org: { name: 'orgName' },
  machine: { name: 'machineName', detail: 'machineCode', none: 'cost.noMachine' },
  order: { name: 'orderCode', detail: 'partName', none: 'cost.noOrder' },
  product: { name: 'productName', detail: 'specification' },
};

async function named(reading: Reading, by: CostGrouping, filters: Filters) {
  const calendar = await monthCalendarOf(reading);
  const period = inMonthBounds(calendar, periodOf(reading, filters));
  const months = calendar.between(period.begin, period.end);
  const names = namesIn(months, by, sql`sums.id`);
  const { name, detail, none } = nameFields[by];
  const all = await charges(reading, by, filters, period, mergesIn(months.at(-1)));
  const asked = filters.keyword ? all.where(isProductNamed(months, filters.keyword)) : all;
  const sums = reading.db.selectFrom(asked.as('sums')).selectAll('sums');
  return sums.select([
    sql`coalesce(${names.name}, ${none ? reading.t(none) : ''})`.as(name),
    ...(detail ? [sql`coalesce(${names.detail}, '')`.as(detail)] : []),
    ...(by === 'product' ? [sql`coalesce(${names.brand}, '')`.as('brandName')] : []),
  ]) as typeof sums;
}

async function periodName(reading: Reading, query: Record<string, unknown>) {
  const { begin, end } = periodOf(reading, query);
  return { name: [begin, end - 1].map((instant) => formatDate(instant, reading.settings.timeZone)).join('~') };
}

const reportEndpoints = costGroupings.flatMap((by) => {
  const rows = listing(
    toolCost[by].list,
    {
      query: (reading, filters) => named(reading, by, filters),
      countsInPage: true,
      pastNames: true,
      order: ['cost desc', 'id'],
    },
    async (summed) => summed.map((row) => Object.assign(row, { share: percent(row.cost, Math.max(row.whole, 0)) })),
  );
  return serveReport(toolCost[by], rows, { period: periodName });
});

async function expectedOfOrder(reading: Reading, orderId: number, parts: number) {
  const steps = await stepsOf(reading.db, orderId);
  const rates = await listRates(
    reading,
    steps.flatMap(({ operationId }) => operationId ?? []),
    reading.now,
  );
  if (rates.size === 0) return undefined;
  const charged = await reading.db
    .selectFrom('movement')
    .select([chargedTo('stepId').as('stepId'), netCost.as('cost')])
    .where(isChargedTo('orderId', orderId))
    .groupBy(sql`1`)
    .execute();
  return expectedFor(
    steps.map((step) => ({
      operationId: step.operationId,
      cost: charged.find(({ stepId }) => stepId === step.id)?.cost ?? 0,
      cut: step.supplierId ? 0 : step === steps.at(-1) ? parts : step.good - step.rejected,
      rates: rates.get(step.operationId ?? 0),
    })),
  );
}

/** Whoever may see the order sees all that it cost, also for tools that another workshop's people took. */
async function costOfOrder(reading: Reading, { id }: { id: number }) {
  const { parts } = found(
    await followedOrders(reading).select(goodParts.as('parts')).where('productionOrder.id', '=', id).executeTakeFirst(),
  );
  const sums = reading.db
    .selectFrom('movement')
    .where(isChargedTo('orderId', id))
    .where(notVoided)
    .where(isCharged)
    .select(survivorOf('movement.productId').as('productId'))
    .select(sumWhere(sql`action = 'take'`, sql`quantity`).as('taken'))
    .select(sumWhere(sql`charge < 0`, sql`0 - charge`).as('refunded'))
    .select(netCost.as('cost'))
    .groupBy(sql`1`);
  const products = await reading.db
    .selectFrom(sums.as('sums'))
    .innerJoin('product', 'product.id', 'sums.productId')
    .select(['product.id', ...productNameColumns, 'taken', 'refunded', 'sums.cost'])
    .orderBy('sums.cost', 'desc')
    .orderBy('product.id')
    .execute();

  const expected = await expectedOfOrder(reading, id, parts);
  const perPart = (fen: number) => (parts > 0 ? Math.round((fen * 100) / parts) / 10_000 : null);
  const cost = products.reduce((total, product) => total + product.cost, 0);
  return {
    cost,
    goodParts: parts,
    perPart: perPart(cost),
    expectedPerPart: typeof expected === 'number' ? perPart(expected / 100) : null,
    products: products.map((product) => Object.assign(product, { perPart: perPart(product.cost) })),
  };
}

export const costEndpoints = [...reportEndpoints, read(orderToolCost, costOfOrder)];
