import { sql } from 'kysely';
import type { Parsed } from '@shared/api/route';
import { costGroupings, groupedBy, toolCost, type CostGrouping } from '@shared/crib/cost';
import { percent } from '@shared/percent';
import { formatDate } from '@shared/time';
import type { Reading } from '@server/core/context';
import { listing } from '@server/core/lists/listing';
import { sumWhere } from './by-product';
import { movementsIn, periodOf } from './period';
import { serveReport } from './serve-report';

type Filters = Partial<Parsed<typeof toolCost.person.list>>;

/** A refund is booked against the take's person, organization, machine and order, on the day of its audit. */
function charges(reading: Reading, by: CostGrouping, filters: Filters) {
  let query = movementsIn(reading, periodOf(reading, filters)).where((eb) =>
    eb.or([eb('action', '=', 'take'), eb('charge', '<>', 0)]),
  );
  for (const field of Object.values(groupedBy)) {
    const id = filters[field];
    if (id) query = query.where(field, '=', id);
  }
  return query
    .select(sql<number>`coalesce(${sql.ref(groupedBy[by])}, 0)`.as('id'))
    .select(sumWhere(sql`action = 'take'`, sql`quantity`).as('taken'))
    .select(sumWhere(sql`charge > 0`, sql`charge`).as('charged'))
    .select(sumWhere(sql`charge < 0`, sql`0 - charge`).as('refunded'))
    .select([sql<number>`sum(charge)`.as('cost'), sql<number>`sum(sum(charge)) over ()`.as('whole')])
    .groupBy(groupedBy[by]);
}

function named(reading: Reading, by: CostGrouping, filters: Filters) {
  const sums = reading.db.selectFrom(charges(reading, by, filters).as('sums')).selectAll('sums');
  const people = sums
    .innerJoin('user', 'user.id', 'sums.id')
    .innerJoin('org', 'org.id', 'user.orgId')
    .select(['user.nickName as holderName', 'org.name as orgName']);
  return {
    person: people,
    org: sums.innerJoin('org', 'org.id', 'sums.id').select('org.name as orgName'),
    machine: sums
      .leftJoin('machine', 'machine.id', 'sums.id')
      .select(sql<string>`coalesce(machine.name, ${reading.t('cost.noMachine')})`.as('machineName'))
      .select(sql<string>`coalesce(machine.code, '')`.as('machineCode')),
    order: sums
      .leftJoin('productionOrder', 'productionOrder.id', 'sums.id')
      .leftJoin('part', 'part.id', 'productionOrder.partId')
      .select(sql<string>`coalesce("productionOrder".code, ${reading.t('cost.noOrder')})`.as('orderCode'))
      .select(sql<string>`coalesce(part.name, '')`.as('partName')),
    product: sums.innerJoin('product', 'product.id', 'sums.id').select(['productName', 'specification']),
  }[by] as typeof sums;
}

function periodName(reading: Reading, query: Record<string, unknown>) {
  const { begin, end } = periodOf(reading, query);
  return [begin, end - 1].map((instant) => formatDate(instant, reading.settings.timeZone)).join('~');
}

export const costEndpoints = costGroupings.flatMap((by) => {
  const rows = listing(
    toolCost[by].list,
    {
      query: (reading, filters) => named(reading, by, filters),
      order: [
        ['cost', 'desc'],
        ['id', 'asc'],
      ],
    },
    async (summed) => summed.map((row) => Object.assign(row, { share: percent(row.cost, Math.max(row.whole, 0)) })),
  );
  return serveReport(toolCost[by], rows, { period: periodName });
});
