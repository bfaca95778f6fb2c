import dayjs from 'dayjs';
import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { dateFormat } from '@shared/core/time';
import { calibrationStates } from '@shared/stock/calibration';
import { gauges } from '@shared/stock/gauges';
import type { Reading, Work } from '@server/core/context';
import { findRow, lockRows } from '@server/core/db/rows';
import { read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { found, notFound, Refusal } from '@server/core/refusal';
import { toolInScope, toolPlaceName } from '../ledger/piles';
import { reviewGaugesOf } from './alarms';
import { calibrationState, gaugesInService, todayOf } from './state';

const visibleGauges = (reading: Reading) => gaugesInService(reading).where(toolInScope(reading.scope));

/** Of the calibration that counts for `tool`. An older certificate that is entered later does not replace a newer one. */
const latest = <Value>(column: 'calibratedOn' | 'dueOn' | 'certificate') =>
  sql<Value>`(select latest.${sql.id(column)} from calibration as latest
    where latest."toolId" = tool.id and latest."withdrawnBy" is null order by latest."calibratedOn" desc, latest.id desc limit 1)`;

const rows = listing(gauges.list, {
  query(reading) {
    const state = calibrationState(reading).$notNull();
    const ranks = calibrationStates.values.map((one, rank) => sql`when ${sql.lit(one)} then ${sql.lit(rank)}`);
    return visibleGauges(reading)
      .select(['tool.id', 'tool.code', 'tool.status', 'tool.calibratedOn', 'tool.calibrationDueOn as dueOn'])
      .select(['tool.productId', 'productName', 'specification', 'calibrationMonths', toolPlaceName.as('placeName')])
      .select(['product.brandLabel as brandName', 'tool.place', 'tool.placeId'])
      .select([state.as('state'), sql<number>`case ${state} ${sql.join(ranks, sql` `)} end`.as('urgency')])
      .select(sql<string>`coalesce(${latest('certificate')}, '')`.as('certificate'));
  },
  order: ['urgency', 'dueOn', 'id'],
});

async function chosenGauges(reading: Reading, toolIds: readonly number[]) {
  const chosen = await visibleGauges(reading)
    .select(['tool.id', 'tool.productId', 'calibrationMonths'])
    .where('tool.id', 'in', toolIds)
    .orderBy('tool.id')
    .execute();
  if (chosen.length < new Set(toolIds).size) throw notFound();
  return chosen;
}

type Chosen = Awaited<ReturnType<typeof chosenGauges>>;

/** Changes the calibrations of some gauges, and then their dates and alarms. */
async function changeCalibrations(
  work: Work,
  toolIds: readonly number[],
  change: (chosen: Chosen) => Promise<unknown>,
) {
  const chosen = await chosenGauges(work, toolIds);
  const products = await lockRows(
    work.tx,
    'product',
    chosen.map(({ productId }) => productId),
  );
  await change(chosen);
  await work.tx
    .updateTable('tool')
    .set({ calibratedOn: latest<string | null>('calibratedOn'), calibrationDueOn: latest<string | null>('dueOn') })
    .where('id', 'in', toolIds)
    .execute();
  for (const { id } of products) await reviewGaugesOf(work, id);
  work.changed('stock');
}

function calibrate(work: Work, { toolIds, dueOn, ...calibration }: Parsed<typeof gauges.calibrate>) {
  const { calibratedOn, result } = calibration;
  if (calibratedOn > todayOf(work)) throw new Refusal('gauge.error.inFuture', {}, { field: 'calibratedOn' });
  const nextDue = (months: number) =>
    result === 'failed' ? null : (dueOn ?? dayjs(calibratedOn).add(months, 'month').format(dateFormat));
  const recorded = { ...calibration, actorName: work.actor.name, recordedAt: work.now };
  return changeCalibrations(work, toolIds, (chosen) =>
    work.tx
      .insertInto('calibration')
      .values(
        chosen.map(({ id, calibrationMonths }) => ({ ...recorded, toolId: id, dueOn: nextDue(calibrationMonths) })),
      )
      .execute(),
  );
}

async function withdraw(work: Work, { id }: { id: number }) {
  const { toolId } = found(await findRow(work.tx, 'calibration', id));
  const standing = work.tx.updateTable('calibration').where('id', '=', id).where('withdrawnBy', 'is', null);
  await changeCalibrations(work, [toolId], () => standing.set({ withdrawnBy: work.actor.name }).execute());
}

async function history(reading: Reading, { id }: { id: number }) {
  await chosenGauges(reading, [id]);
  const own = reading.db.selectFrom('calibration').selectAll().where('toolId', '=', id);
  return own.orderBy('calibratedOn', 'desc').orderBy('id', 'desc').execute();
}

export const gaugeEndpoints = [
  ...rows.endpoints(gauges.export),
  read(gauges.history, history),
  write(gauges.calibrate, calibrate),
  write(gauges.withdraw, withdraw),
];
