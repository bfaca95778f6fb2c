import { sql, type SqlBool } from 'kysely';
import { alarmKinds, alarmStatuses } from '@shared/alarms/alarm-flow';
import { statistics } from '@shared/boards/statistics';
import { slotStates } from '@shared/stock/slots';
import { survivorOf } from '@server/catalogue/merged';
import { productLabel } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { describedCabinets } from '@server/stock/cabinets/cabinet-list';
import { sumWhere } from '@server/stock/reports/by-product';
import { dayOfQuarter, daysOf, movementsIn, periodOf, quarterOf, type Period } from '@server/stock/reports/period';
import { slotInScope, slotsWithCabinet } from '@server/stock/slots/slot-access';
import { slotState } from '@server/stock/slots/slot-figures';
import { totalCost } from '@server/tooling/cost/cost';

const isTake = sql<SqlBool>`action = 'take'`;
// Collecting scrap moves it without scrapping it again.
const isScrapping = sql<SqlBool>`("toStatus" = 'scrap' and "fromStatus" <> 'scrap')`;
const count = sql<number>`count(*)`.as('amount');

/** Adds up amounts by key. A key without a row has 0. */
function tally<Key extends string>(keys: readonly Key[], amounts: readonly (readonly [Key, number])[]) {
  const sums = Object.fromEntries(keys.map((key) => [key, 0])) as Record<Key, number>;
  for (const [key, amount] of amounts) sums[key] += amount;
  return sums;
}

async function leaders(reading: Reading, period: Period, test: typeof isTake) {
  const most = movementsIn(reading, period)
    .select([survivorOf('movement.productId').as('productId'), sql<number>`sum(quantity)`.as('pieces')])
    .where(test)
    .groupBy(sql`1`)
    .orderBy('pieces', 'desc')
    .orderBy('productId')
    .limit(5);
  const rows = await reading.db
    .selectFrom(most.as('most'))
    .innerJoin('product', 'product.id', 'most.productId')
    .select(['product.id', 'productName', 'specification', 'brandLabel', 'pieces'])
    .orderBy('pieces', 'desc')
    .orderBy('product.id')
    .execute();
  return rows.map((row) => ({ productId: row.id, name: productLabel(row), quantity: row.pieces }));
}

async function toolFigures(reading: Reading, period: Period) {
  const { timeZone } = reading.settings;
  const days = daysOf(period, timeZone);
  const pieces = sql`quantity`;
  const quarters = await movementsIn(reading, period)
    .select(quarterOf('occurredAt').as('quarter'))
    .select([sumWhere(isTake, pieces).as('taken'), sumWhere(sql`action = 'return'`, pieces).as('returned')])
    .select([sumWhere(isScrapping, pieces).as('scrapped'), sumWhere(isScrapping, sql`value`).as('scrapValue')])
    .groupBy(quarterOf('occurredAt'))
    .execute();
  const byDay = Map.groupBy(quarters, ({ quarter }) => dayOfQuarter(quarter, timeZone));
  type Figure = keyof (typeof quarters)[number];
  const sum = (figure: Figure, rows = quarters) => rows.reduce((total, row) => total + row[figure], 0);
  const daily = (figure: Figure) => days.map((day) => sum(figure, byDay.get(day) ?? []));
  return {
    days,
    takes: {
      taken: daily('taken'),
      returned: daily('returned'),
      // By the day of posting, while the pieces count on the day that they moved.
      cost: await totalCost(reading, period),
      leaders: await leaders(reading, period, isTake),
    },
    scrap: {
      scrapped: daily('scrapped'),
      value: sum('scrapValue'),
      leaders: await leaders(reading, period, isScrapping),
    },
  };
}

async function alarmFigures({ db, scope }: Reading, { begin, end }: Period) {
  const rows = await db
    .selectFrom('alarm')
    .select(['kind', 'status', count])
    .where('raisedAt', '>=', begin)
    .where('raisedAt', '<', end)
    .where((eb) => scope.filter(eb.ref('orgId'), eb.ref('ownerId')))
    .groupBy(['kind', 'status'])
    .execute();
  const kinds = rows.map(({ kind, amount }) => [kind, amount] as const);
  const statuses = rows.map(({ status, amount }) => [status, amount] as const);
  return { byKind: tally(alarmKinds.values, kinds), byStatus: tally(alarmStatuses.values, statuses) };
}

async function equipmentFigures({ db, scope }: Reading) {
  const all = await describedCabinets(db)
    .where((eb) => scope.filter(eb.ref('cabinet.orgId')))
    .orderBy('cabinet.id')
    .execute();
  const enabled = all.filter((cabinet) => cabinet.enabled);
  const [online = 0, faulty = 0] = (['online', 'faulty'] as const).map(
    (state) => enabled.filter((one) => one[state]).length,
  );
  const cabinets = { online, offline: enabled.length - online, disabled: all.length - enabled.length, faulty };
  const troubled = enabled
    .filter((cabinet) => cabinet.faulty || (!cabinet.online && cabinet.lastContactAt !== null))
    .toSorted((a, b) => b.faulty - a.faulty)
    .slice(0, 5);
  const slots = await slotsWithCabinet(db)
    .select([slotState.as('state'), count])
    .where((eb) => eb.and({ 'slot.side': 'take', 'slot.retired': 0 }))
    .where(slotInScope(scope))
    .groupBy(slotState)
    .execute();
  const states = slots.map(({ state, amount }) => [state, amount] as const);
  return { cabinets, troubled, slots: tally(slotStates.values, states) };
}

export const statisticsEndpoint = read(
  statistics,
  async (reading, query) => {
    const period = periodOf(reading, query);
    return {
      ...(await toolFigures(reading, period)),
      alarms: await alarmFigures(reading, period),
      equipment: await equipmentFigures(reading),
    };
  },
  { shared: true },
);
