// Gauges are reviewed a product at a time, under the product's lock, as stock actions are.
import { sql } from 'kysely';
import { calibrationStates } from '@shared/stock/calibration';
import { placeKinds } from '@shared/stock/tool-flow';
import { followConditions, ongoing, restateAlarm } from '@server/alarms/episodes';
import { productLabel } from '@server/catalogue/products';
import type { Work } from '@server/core/context';
import { batches, lockRow } from '@server/core/db/rows';
import type { AlarmReview } from '@server/system/alarms';
import { toolOrg, toolPlaceName } from '../ledger/piles';
import { slotIdOf, type Booked } from '../ledger/position';
import { reviewSlots } from '../ledger/slot-alarms';
import { calibrationState, gaugesInService, isBarred } from './state';

/** One episode per gauge and state, which follows the gauge from hand to hand. Those with no date share one. */
async function reviewAlarms(work: Work, productId: number) {
  const gauges = await gaugesInService(work)
    .select(['tool.id', 'tool.code', 'tool.place', 'tool.placeId', 'calibratedOn', 'calibrationDueOn'])
    .select(['productName', 'specification', 'brandLabel', toolOrg.as('orgId'), toolPlaceName.as('placeName')])
    .select(calibrationState(work).$notNull().as('state'))
    .where('tool.productId', '=', productId)
    .orderBy('tool.id')
    .execute();

  const due = gauges
    .filter(({ state }) => state !== 'valid' && state !== 'undated')
    .map((gauge) => ({
      subject: `${gauge.id}/${gauge.state}`,
      objectName: gauge.code,
      orgId: gauge.orgId,
      ownerId: gauge.place === 'person' ? gauge.placeId : null,
      productId,
      facts: {
        product: productLabel(gauge),
        state: { key: calibrationStates.label(gauge.state) },
        date: gauge.calibrationDueOn ?? gauge.calibratedOn ?? '',
        holder: gauge.placeName || { key: placeKinds.label(gauge.place) },
      },
    }));
  await followConditions(work, 'calibrationDue', due, productId);
  for (const condition of due) await restateAlarm(work, { ...condition, kind: 'calibrationDue' });

  const undated = gauges.filter(({ state }) => state === 'undated');
  const missing = undated.slice(0, 1).map((gauge) => ({
    subject: productId,
    objectName: productLabel(gauge),
    orgId: gauge.orgId,
    productId,
    facts: { quantity: undated.length },
  }));
  await followConditions(work, 'calibrationMissing', missing, productId);
  for (const condition of missing) await restateAlarm(work, { ...condition, kind: 'calibrationMissing' });
}

/** Brings `outOfCalibration`, and with it the slots' figures and alarms, in line with today's date. */
async function reviewAvailability(work: Work, productId: number) {
  const barred = sql<number>`case when ${isBarred(work)} then 1 else 0 end`;
  const stale = await gaugesInService(work)
    .select(['tool.id', 'tool.place', 'tool.placeId'])
    .where('tool.productId', '=', productId)
    .where('outOfCalibration', '!=', barred)
    .execute();
  if (stale.length === 0) return;
  const flipped = { outOfCalibration: sql<number>`1 - "outOfCalibration"` };
  for (const ids of batches(stale.map(({ id }) => id)))
    await work.tx.updateTable('tool').set(flipped).where('id', 'in', ids).execute();
  await reviewSlots(work, [...new Set(stale.flatMap((tool) => slotIdOf(tool) ?? []))]);
  work.changed('stock');
}

/** The caller has locked the product. */
export async function reviewGaugesOf(work: Work, productId: number) {
  await reviewAvailability(work, productId);
  await reviewAlarms(work, productId);
}

/** After every movement, so that an alarm names who holds its gauge now. */
export async function reviewMovedGauges(work: Work, { productId, tools }: Booked) {
  if (tools.some(({ calibratedOn }) => calibratedOn !== null)) await reviewAlarms(work, productId);
}

export const reviewGauges: AlarmReview = async ({ database: { reader: db } }, step) => {
  const products = await ongoing(db)
    .select('productId')
    .where('kind', 'in', ['calibrationDue', 'calibrationMissing'])
    .$narrowType<{ productId: number }>()
    .union(db.selectFrom('product').select('id as productId').where('calibrationMonths', '>', 0))
    .orderBy('productId')
    .execute();
  for (const { productId } of products)
    await step(async (work) => {
      await lockRow(work.tx, 'product', productId);
      await reviewGaugesOf(work, productId);
    });
};
