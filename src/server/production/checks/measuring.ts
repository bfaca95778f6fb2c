// What every kind of check does with its values and its time.
import { day, formatTime, minute } from '@shared/core/time';
import type { CheckResult, Measurement } from '@shared/production/checks';
import type { Measured } from '@shared/production/dimensions';
import { daysAheadOfPlan } from '@shared/production/reporting';
import { isGoodBad, judge, tally } from '@shared/production/tolerances';
import type { Work } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { requireOpenMonth } from '@server/plant/months';
import type { ProductionOrder } from '../order-access';
import { dimensionsOf } from './dimensions';

const underValues = { field: 'measured' };

/** Each dimension of the operation with its values, and a copy of its tolerance. */
export async function measurementsOf({ tx }: Work, step: Row<'orderStep'>, measured: Measured): Promise<Measurement[]> {
  const listed = await dimensionsOf(tx, step.operationId);
  const given = new Map(measured.map(({ dimensionId, values }) => [dimensionId, values]));
  if (given.size < measured.length) throw new Refusal('check.error.dimensionTwice', {}, underValues);
  if (measured.some(({ dimensionId }) => !listed.some(({ id }) => id === dimensionId)))
    throw new Refusal('check.error.tolerancesChanged', {}, underValues);

  const samples = Math.max(0, ...measured.map(({ values }) => values.findLastIndex(Boolean) + 1));
  return listed.map(({ id, ...dimension }) => {
    const values = Array.from({ length: samples }, (_, sample) => {
      const typed = given.get(id)?.[sample];
      const value = typed ? judge(dimension, typed)?.value : '';
      if (value !== undefined) return value;
      const key = isGoodBad(dimension) ? 'check.error.notGoodOrBad' : 'check.error.notANumber';
      throw new Refusal(key, { name: dimension.name, value: typed ?? '' }, underValues);
    });
    return Object.assign(dimension, { values });
  });
}

interface Inspection {
  accepted: number;
  rework: number;
  rejected: number;
  measured: Measured;
  concession: string;
}

/** What is stored of an inspection of several pieces. A sample that is out of tolerance goes on only by a concession. */
export async function judgedInspection(work: Work, step: Row<'orderStep'>, form: Inspection) {
  const { accepted, rework, rejected } = form;
  const [quantity, held] = [accepted + rework + rejected, rework + rejected];
  const measurements = await measurementsOf(work, step, form.measured);
  const { samples, badSamples } = tally(measurements);
  if (samples > quantity) throw new Refusal('check.error.tooManySamples', { samples, quantity }, underValues);
  const isConcession = badSamples > held;
  if (isConcession && !form.concession)
    throw new Refusal('check.error.badAccepted', { count: badSamples - held }, { field: 'concession' });

  const result: CheckResult = isConcession ? 'concession' : held === 0 ? 'passed' : accepted > 0 ? 'partly' : 'failed';
  return {
    result,
    quantity,
    accepted,
    rework,
    rejected,
    measurements: JSON.stringify(samples > 0 ? measurements : []),
    concession: isConcession ? form.concession : '',
  };
}

/** A workshop PC's clock may run this far ahead of the server's. */
const clockSlack = 5 * minute;

/** The time on a slip, or now. It can be no earlier than work on the order could have begun. */
export async function timeOfCheck(work: Work, order: ProductionOrder, typed: number | null | undefined) {
  const { tx, now, settings } = work;
  if (typed == null) return now;
  const under = { field: 'checkedAt' };
  if (typed > now + clockSlack) throw new Refusal('check.error.inFuture', {}, under);
  const plans = await tx.selectFrom('productionPlan').select('startAt').where('orderId', '=', order.id).execute();
  const earliest = Math.min(order.createdAt, ...plans.map(({ startAt }) => startAt)) - daysAheadOfPlan * day;
  if (typed < earliest)
    throw new Refusal(
      'check.error.tooEarly',
      { earliest: formatTime(earliest, settings.timeZone).slice(0, 16) },
      under,
    );
  await requireOpenMonth(work, typed, under.field);
  return Math.min(typed, now);
}
