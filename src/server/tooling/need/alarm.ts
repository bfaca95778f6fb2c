// One alarm for each order whose planned work is about to start, or running, and lacks a tool.
import { defaultLanguage } from '@shared/core/i18n/languages';
import { productionOrderStatus } from '@shared/production/flow';
import { day, formatDate, hour } from '@shared/core/time';
import { endAlarm, followConditions, ongoing, restateAlarm } from '@server/alarms/episodes';
import { jobActor } from '@server/core/auth/actor';
import { everything } from '@server/core/auth/scope';
import type { Reading, Work } from '@server/core/context';
import { translators } from '@server/core/translate';
import { toolWaitsIn } from '@server/production/forecast/tool-waits';
import { ownerOf } from '@server/production/order-access';
import type { Booked, Position } from '@server/stock/ledger/position';
import type { AlarmReview } from '@server/system/alarms';
import { shelfStatuses } from './free-stock';
import { needOf } from './need';
import type { Supplied } from './supply';

declare module '@server/system/alarms' {
  interface AlarmFacts {
    toolShort: { part: string; machine: string; date: string; tools: string };
  }
}

declare module '@server/core/context' {
  interface ActionState {
    /** The products of which something has come onto a shelf. */
    arrived?: Set<number>;
  }
}

/** So that Monday morning's work is told of on Friday. */
const soonInWorkingTime = 8 * hour;

/** People go by the plan, so that counts where the forecast is later. Work without a plan is not about to start. */
function startOf({ step, planId, startAt }: Supplied) {
  const plan = step.plans.find(({ id }) => id === planId);
  return plan && startAt !== null ? Math.min(plan.startAt, startAt) : null;
}

async function shortSoon(reading: Reading) {
  const { now, settings } = reading;
  const dateOf = (at: number) => formatDate(at, settings.timeZone);
  const { claims, waitsOf, workedUntil } = await needOf(reading);
  function isSoon(claim: Supplied) {
    const [startAt, { machineId }] = [startOf(claim), claim];
    if (startAt === null || machineId === null) return false;
    return dateOf(startAt) <= dateOf(now + day) || workedUntil(machineId, startAt) < soonInWorkingTime;
  }
  const soon = claims.filter((claim) => claim.short > 0 && isSoon(claim));
  const { lackedBy } = toolWaitsIn(reading, waitsOf(soon));
  return [...Map.groupBy(soon, ({ order }) => order)].map(([order, [first]]) => ({
    subject: order.id,
    objectName: order.code,
    ...ownerOf(order),
    facts: {
      part: order.partName,
      machine: first?.machineName ?? '',
      date: dateOf((first && startOf(first)) ?? now),
      tools: lackedBy(order.id),
    },
  }));
}

async function follow(work: Work, conditions: Awaited<ReturnType<typeof shortSoon>>) {
  await followConditions(work, 'toolShort', conditions);
  for (const condition of conditions) await restateAlarm(work, { ...condition, kind: 'toolShort' });
}

export const reviewShortages = async (work: Work) => follow(work, await shortSoon(work));

const isOnShelf = (position: Position | undefined) => shelfStatuses.some((status) => status === position?.status);

export function noteArrival({ state }: Work, { productId, from, to }: Booked) {
  if (isOnShelf(to) && !isOnShelf(from)) (state.arrived ??= new Set()).add(productId);
}

async function listsAny({ db }: Reading, orderIds: number[], productIds: ReadonlySet<number>) {
  const lines = await db
    .selectFrom('orderStep as step')
    .innerJoin('toolLine as line', 'line.operationId', 'step.operationId')
    .leftJoin('productSubstitute as pair', 'pair.productId', 'line.productId')
    .select(['line.productId', 'pair.substituteId'])
    .where('step.orderId', 'in', orderIds)
    .execute();
  return lines.some(({ productId, substituteId }) => productIds.has(productId) || productIds.has(substituteId ?? 0));
}

/**
 * Ends the alarms that an action has answered. Need is too slow to work out at every take and report, so that is done
 * only when a tool of such an order has arrived, or a list or the catalogue has changed. The sweep sees the rest.
 */
export async function endShortages(work: Work, topics: ReadonlySet<string>) {
  const { tx, state } = work;
  const isEdited = topics.has('part') || topics.has('product');
  if (!state.arrived && !isEdited && !topics.has('production')) return;
  const alarmed = await ongoing(tx).select('subject').where('kind', '=', 'toolShort').orderBy('id').execute();
  const orderIds = alarmed.map(({ subject }) => Number(subject));
  if (orderIds.length === 0) return;

  if (isEdited || (state.arrived && (await listsAny(work, orderIds, state.arrived)))) {
    const conditions = await shortSoon(work);
    for (const id of orderIds) {
      const condition = conditions.find(({ subject }) => subject === id);
      await (condition ? restateAlarm(work, { ...condition, kind: 'toolShort' }) : endAlarm(work, 'toolShort', id));
    }
    return;
  }
  const stopped = tx
    .selectFrom('productionOrder')
    .select('id')
    .where('id', 'in', orderIds)
    .where('status', 'not in', [productionOrderStatus.toPlan, productionOrderStatus.underway]);
  for (const { id } of await stopped.execute()) await endAlarm(work, 'toolShort', id);
}

/** It reads outside the transaction, so that takes do not wait for it. */
export const sweepShortages: AlarmReview = async ({ database, clock, settings, modules }, step) => {
  const conditions = await shortSoon({
    db: database.reader,
    now: clock(),
    settings: await settings(),
    modules,
    actor: jobActor('checkAlarms'),
    scope: everything(),
    language: defaultLanguage,
    t: translators[defaultLanguage],
  });
  await step((work) => follow(work, conditions));
};
