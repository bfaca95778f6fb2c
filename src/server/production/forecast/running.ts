// Which plans are going on now, and when they should end. Slips come late, so no report does not yet mean no work.
import { hour, minute } from '@shared/core/time';
import { productionOrderStatus } from '@shared/production/flow';
import { slipHours } from '@shared/production/schedule';
import { hasOutput, lengthOn, spanOf, type Job } from './jobs';
import type { PlantTime } from './plant-time';
import type { Plan } from './shop';
import { roundUp } from './work-clock';

const slip = slipHours * hour;

/** A planner who plans by hand may mean hours that the calendar does not have. Only a downtime overrules them. */
export const isByHandAndClear = (time: PlantTime, plan: Plan) =>
  plan.workSeconds === null && time.downIn(plan.machineId, spanOf(plan)).length === 0;

/** Its machine has worked on it ahead of its time. A plan by hand may instead have been put off since, on purpose. */
const isBegunEarly = ({ reports, machineId, workSeconds }: Plan) =>
  workSeconds !== null && reports.at(-1)?.machineId === machineId;

/** It goes on from its start or its last report, until it should have ended and `slipHours` more have passed. */
function runningOf(time: PlantTime, job: Job, plan: Plan, now: number): Job['running'] {
  const clock = time.clock(plan.machineId);
  const begunAt = plan.run?.since ?? (isBegunEarly(plan) ? 0 : plan.startAt);
  const since = Math.min(Math.max(begunAt, plan.reports.at(-1)?.endAt ?? 0), now);
  const silence = clock.workedIn({ from: since, until: now });
  const isAsPlanned = !plan.run && !hasOutput(job) && isByHandAndClear(time, plan);
  if (!plan.run && !hasOutput(job) && silence === 0 && !(isAsPlanned && clock.workedIn(spanOf(plan)) === 0))
    return null;

  const expected = isAsPlanned ? plan.endAt : clock.after(since, lengthOn(job, plan.machineId));
  if (!plan.run?.holds && expected < now && clock.workedIn({ from: expected, until: now }) > slip) return null;
  return { until: expected > now ? roundUp(expected, 1000) : roundUp(now, minute), isSilent: silence > slip };
}

/** The operation before has begun, and what was to be finished first should be finished. */
function mayHavePieces({ stage: { before } }: Job, plan: Plan, now: number) {
  if (!before) return true;
  const isOver = ({ running }: Job) => !!running && running.until <= roundUp(now, minute);
  const inWorkshop = before.jobs.filter((job) => job.plan);
  return (
    (before.step.good > 0 || inWorkshop.some(({ running }) => running)) &&
    inWorkshop.every((job) => (job.slot?.endAt ?? 0) > plan.startAt || isOver(job))
  );
}

/** A job that someone has put on its machine has it alone. Another without output has started if its time has come, its pieces can be there and its machine was free. */
export function markRunning(time: PlantTime, jobs: readonly Job[], now: number) {
  const begun = jobs
    .flatMap((job) => (job.plan ? { job, plan: job.plan } : []))
    .filter(({ plan }) => !!plan.run || plan.startAt <= now || isBegunEarly(plan))
    .filter(({ job }) => job.stage.order.status === productionOrderStatus.underway)
    .sort(
      (a, b) =>
        Number(!!b.plan.run) - Number(!!a.plan.run) ||
        Number(hasOutput(b.job)) - Number(hasOutput(a.job)) ||
        a.plan.startAt - b.plan.startAt ||
        a.job.stage.step.sequence - b.job.stage.step.sequence,
    );
  const occupied = new Set<number>();
  const taken = new Set<number>();
  for (const { job, plan } of begun) {
    if (taken.has(plan.machineId)) continue;
    if (!plan.run && !hasOutput(job) && (occupied.has(plan.machineId) || !mayHavePieces(job, plan, now))) continue;
    job.running = runningOf(time, job, plan, now);
    if (!job.running) continue;
    job.isStarted = true;
    if (plan.run) taken.add(plan.machineId);
    if (job.running.until > roundUp(now, minute)) occupied.add(plan.machineId);
  }
}
