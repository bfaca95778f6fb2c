// One alarm for each order whose planned work is about to start, or running, and lacks a tool.
import { defaultLanguage } from '@shared/core/i18n/languages';
import { day, formatDate, hour } from '@shared/core/time';
import { followConditions, restateAlarm } from '@server/alarms/episodes';
import { jobActor } from '@server/core/auth/actor';
import { everything } from '@server/core/auth/scope';
import type { Reading, Work } from '@server/core/context';
import { translators } from '@server/core/translate';
import { toolWaitsIn } from '@server/production/forecast/tool-waits';
import { ownerOf } from '@server/production/order-access';
import type { AlarmReview } from '@server/system/alarms';
import { needOf } from './need';
import type { Supplied } from './supply';

declare module '@server/system/alarms' {
  interface AlarmFacts {
    toolShort: { part: string; machine: string; date: string; tools: string };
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
