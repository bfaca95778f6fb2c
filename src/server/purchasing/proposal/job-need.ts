// What the scheduled jobs will draw of each product before a purchase could be put off any longer.
import { day } from '@shared/core/time';
import { jobMarginDays } from '@shared/purchasing/reorder';
import type { Reading } from '@server/core/context';
import { isPaused } from '@server/production/forecast/shop';
import { needOf } from '@server/tooling/need/need';

export const noJobs = {
  /** From the stock, and not given back. */
  drawn: 0,
  /** What has to be got for them, and for paused and later jobs. */
  short: 0,
  laterShort: 0,
  /** When the first job that lacks it should start. */
  shortAt: Infinity,
};

/** Work for which the schedule finds no time may start any day, and so counts. */
export async function jobNeedOf(reading: Reading, leadDaysOf: (productId: number) => number) {
  const needs = new Map<number, typeof noJobs>();
  function of(productId: number) {
    const need = needs.get(productId) ?? { ...noJobs };
    needs.set(productId, need);
    return need;
  }
  for (const { order, startAt, productId, own, substitutes, toGet } of (await needOf(reading)).claims) {
    const isSoonFor = (id: number) =>
      !isPaused(order) && (startAt ?? 0) <= reading.now + (leadDaysOf(id) + jobMarginDays) * day;
    const need = of(productId);
    if (toGet > 0) need.shortAt = Math.min(need.shortAt, startAt ?? Infinity);
    need[isSoonFor(productId) ? 'short' : 'laterShort'] += toGet;
    if (isSoonFor(productId)) need.drawn += own.given - own.back;
    for (const other of substitutes)
      if (isSoonFor(other.productId)) of(other.productId).drawn += other.given - other.back;
  }
  return needs;
}
