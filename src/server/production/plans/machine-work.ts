// What a machine is on, what comes next and how full it is: by what was reported of it, and else by its plans.
import { day, hour } from '@shared/core/time';
import type { Span } from '@shared/plant/production-day';
import { lengthOf, lengthOutside } from '@shared/plant/working-time';
import { productionOrderStatus } from '@shared/production/flow';
import { loadDays } from '@shared/production/plans';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import { lastStates } from '@server/plant/states/state-log';
import { workCalendarOf } from '@server/plant/work-calendar';
import { unfinished } from '../plan-done';
import { describedPlans } from './plan-rows';

interface Job {
  id: number;
  /** Its order's. */
  status: number;
  startAt: number;
  endAt: number;
  good: number;
  scrap: number;
  reopened: number;
}

function activityOf(plan: Job, now: number) {
  if (plan.status === productionOrderStatus.toPlan || (plan.startAt > now && plan.good + plan.scrap === 0))
    return 'idle';
  if (plan.status === productionOrderStatus.paused) return 'paused';
  if (plan.endAt > now) return 'planned';
  // Nothing says that the machine has been set up for it again.
  return plan.reopened ? 'idle' : 'overrunning';
}

type LastState = Pick<Row<'machineState'>, 'state' | 'planId'> & { holds: number };

/**
 * A machine's state, and of its unfinished plans, the earliest first, the one that it `isOn` or else the one that comes
 * next. What was last reported decides while it holds, and a job that was started stays on the machine after that.
 * Otherwise a plan of an order underway is `planned` once it has begun, by the clock or by a report of output, and
 * `overrunning` once its time is up.
 */
export function currentJob<Plan extends Job>(plans: readonly Plan[], now: number, last?: LastState) {
  const started = plans.find(({ id }) => id === last?.planId);
  const [plan] = (['planned', 'overrunning', 'paused', 'idle'] as const).flatMap(
    (state) => plans.find((candidate) => activityOf(candidate, now) === state) ?? [],
  );
  const job = started ?? plan ?? null;
  if (last?.holds && last.state !== 'unknown') return { state: last.state, job, isOn: !!started, isReported: true };
  if (started) return { state: 'unknown', job, isOn: true, isReported: false } as const;
  const state = plan ? activityOf(plan, now) : 'idle';
  return { state, job, isOn: state !== 'idle', isReported: false } as const;
}

const inHours = (time: number) => Math.round((time / hour) * 10) / 10;

export async function machineWork(reading: Reading, { id }: { id: number }) {
  const { db, scope, now } = reading;
  // Someone who sees only some of its plans would be told that it is free when it is not.
  if (!scope.covers(found(await findRow(db, 'machine', id)))) return { work: null };
  const rows = await describedPlans(reading)
    .where('plan.machineId', '=', id)
    .where(unfinished(now))
    .orderBy('plan.startAt')
    .orderBy('plan.id')
    .execute();
  const plans = rows.map((plan) =>
    Object.assign(plan, { status: plan.orderStatus, reopened: Number(plan.state === 'reopened') }),
  );
  const last = await lastStates(reading).where('machineId', '=', id).executeTakeFirst();
  const { job, isOn, isReported } = currentJob(plans, now, last);
  const calendar = await workCalendarOf(reading);
  const downtimes = calendar.downtimes.filter(({ machineId }) => machineId === id);
  const isDown = downtimes.some(({ from, until }) => from <= now && now < until);
  const isOff = !isReported && calendar.workingSpans(id, { from: now, until: now + 1 }).length === 0;
  const current = isOn && !isDown && !isOff ? job : null;
  const others = plans.filter((plan) => plan !== current);

  const week = { from: now, until: now + loadDays * day };
  const timeUp = (span: Span) => lengthOutside(calendar.workingSpans(id, span), downtimes);
  function timeAhead({ startAt, endAt }: { startAt: number; endAt: number }) {
    const ahead = { from: Math.max(startAt, now), until: Math.min(endAt, week.until) };
    if (ahead.from >= ahead.until) return 0;
    // Work that is planned wholly in a downtime still has to be done, and so has work wholly outside the working time.
    const whole = {
      from: Math.max(startAt, now - loadDays * day),
      until: Math.min(endAt, week.until + loadDays * day),
    };
    if (timeUp(whole) > 0) return timeUp(ahead);
    return lengthOf(calendar.workingSpans(id, whole).length > 0 ? calendar.workingSpans(id, ahead) : [ahead]);
  }
  return {
    work: {
      isDown: Number(isDown),
      isOff: Number(isOff),
      isStarted: Number(!!current && current.id === last?.planId),
      current,
      next:
        others.find((plan) => plan.id === last?.planId) ??
        others.find((plan) => plan.state !== 'paused') ??
        others[0] ??
        null,
      plannedHours: inHours(plans.reduce((sum, plan) => sum + timeAhead(plan), 0)),
      workingHours: inHours(timeUp(week)),
      overdue: plans.filter(({ endAt }) => endAt <= now).length,
    },
  };
}
