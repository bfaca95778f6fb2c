// After a wrong clock, mends what production worked out from times.
import { day, longestHoliday } from '@shared/core/time';
import { addDays, productionDayAt } from '@shared/plant/production-day';
import { middleOf } from '@shared/production/planning';
import type { Work } from '@server/core/context';
import { calendarOf } from '@server/plant/calendar';
import type { TimeMap } from '@server/system/clock/time-map';

async function refileOutput(work: Work, { trueTime }: TimeMap) {
  const { tx, now } = work;
  const calendar = await calendarOf(work);
  const reports = tx
    .selectFrom('outputReport')
    .select(['id', 'startAt', 'endAt', 'dispatchId'])
    .where('endAt', '>', now);
  for (const { id, startAt, endAt, dispatchId } of await reports.execute()) {
    // What a supplier returned counts for the day on which it came back.
    const times = { startAt: trueTime(dispatchId ? endAt : startAt), endAt: trueTime(endAt) };
    const worked = productionDayAt(calendar, middleOf(times));
    const shift = { day: worked.day, shiftName: worked.shift?.name ?? '' };
    await tx.updateTable('outputReport').set(shift).where('id', '=', id).execute();
  }
}

/** A plan's times were typed. They move only if they plainly follow the wrong calendar, and then by whole days. */
async function movePlans({ tx, now }: Work, { trueTime }: TimeMap) {
  const orders = await tx
    .selectFrom('productionEvent')
    .innerJoin('productionOrder', 'productionOrder.workOrderId', 'productionEvent.workOrderId')
    .select(({ fn }) => ['productionOrder.id as orderId', fn.min('at').as('at')])
    .where('at', '>', now + longestHoliday)
    .groupBy('productionOrder.id')
    .execute();
  for (const { orderId, at } of orders) {
    const shift = Math.round((at - trueTime(at)) / day) * day;
    await tx
      .updateTable('productionPlan')
      .set((eb) => ({ startAt: eb('startAt', '-', shift), endAt: eb('endAt', '-', shift) }))
      .where('orderId', '=', orderId)
      .where('startAt', '>', at - 7 * day)
      .execute();
  }
}

/** A promised date was counted from the day of sending, so it moves with that day. */
async function movePromises({ tx, now }: Work, { trueTime }: TimeMap) {
  const dispatches = await tx
    .selectFrom('dispatch')
    .innerJoin('dispatchNote as note', 'note.id', 'dispatch.noteId')
    .select(['dispatch.id', 'dispatch.promisedOn', 'note.sentAt'])
    .where('note.sentAt', '>', now + longestHoliday)
    .execute();
  for (const { id, promisedOn, sentAt } of dispatches) {
    const moved = addDays(promisedOn, -Math.round((sentAt - trueTime(sentAt)) / day));
    await tx.updateTable('dispatch').set({ promisedOn: moved }).where('id', '=', id).execute();
  }
}

export async function redateProduction(work: Work, map: TimeMap) {
  await refileOutput(work, map);
  await movePlans(work, map);
  await movePromises(work, map);
}
