// The last three weeks of the machines' states. They are worked out from the output reports, so the two agree, and
// written in bulk, since thousands of taps on the terminal would slow the demo's making.
import type { Insertable } from 'kysely';
import { day, hour, minute, wallClock } from '@shared/core/time';
import { faultReason } from '@shared/plant/machine-states';
import { productionOrderStatus } from '@shared/production/flow';
import type { Tables, Tx } from '@server/core/db/schema';
import { found } from '@server/core/refusal';
import { seededRandom, type Random } from '../../random';
import { daysAgo, hoursAgo, type Stage } from '../stage';
import type { Story } from '../timeline';

const loggedDays = 21;

type State = Insertable<Tables['machineState']>;
type Said = Pick<State, 'state' | 'reason' | 'planId' | 'operatorId' | 'actorName'>;

/** Each with its least and most minutes. The more often one is listed, the likelier it is. */
// oxfmt-ignore
const stops = [
  ['toolChange', 4, 12], ['toolChange', 4, 12], ['toolChange', 4, 12], ['toolChange', 5, 15],
  ['adjusting', 8, 25], ['adjusting', 8, 25], ['material', 20, 70], ['material', 15, 40],
  ['inspection', 10, 35], ['tool', 10, 30], ['cleaning', 10, 20], ['fault', 25, 90],
] as const;

const reportsSince = (tx: Tx, since: number) =>
  tx
    .selectFrom('outputReport as report')
    .innerJoin('orderStep as step', 'step.id', 'report.stepId')
    .innerJoin('productionPlan as plan', 'plan.id', 'report.planId')
    .innerJoin('productionOrder as order', 'order.id', 'report.orderId')
    .innerJoin('user', 'user.id', 'report.operatorId')
    .select(['report.machineId', 'report.planId', 'report.operatorId', 'user.nickName as actorName'])
    .select(['report.startAt', 'report.endAt', 'report.good', 'report.scrap', 'step.seconds', 'step.setupMinutes'])
    .select(['plan.endAt as plannedUntil', 'order.status'])
    .select((eb) => eb('plan.quantity', '-', eb.ref('plan.good')).as('left'))
    .where('report.voidedAt', 'is', null)
    .where('report.endAt', '>', since)
    .orderBy('report.startAt')
    .orderBy('report.id')
    .execute();

type Report = Awaited<ReturnType<typeof reportsSince>>[number];

/** What a report's time was spent on, each with its length. The pieces come first, and the rest gets what room is left. */
function workOf(random: Random, report: Report, room: number, isNewJob: boolean) {
  const { planId, operatorId, actorName } = report;
  const job = { planId, operatorId, actorName };
  const running = Math.min(
    ((report.good + report.scrap) * report.seconds * 1000) / (random.between(84, 96) / 100),
    room,
  );
  let spare = room - running;
  const take = (minutes: number) => {
    const length = Math.min(minutes * minute, spare);
    spare -= length;
    return length;
  };
  const setup = take(isNewJob ? report.setupMinutes + random.between(-5, 20) : 0);
  const count = Math.round((running / (3 * hour)) * (random.between(60, 160) / 100));
  const run: [Said, number] = [{ ...job, state: 'running' }, running / (count + 1)];
  const steps: [Said, number][] = [[{ ...job, state: 'setup' }, setup], run];
  for (let stop = 0; stop < count; stop += 1) {
    const [reason, least, most] = random.pick(stops);
    const state = reason === faultReason ? 'fault' : 'stopped';
    steps.push([{ ...job, state, reason }, take(random.between(least, most))], run);
  }
  return { steps, spare };
}

export async function* logMachineStates(stage: Stage): Story {
  yield hoursAgo(stage, 0);
  const { tx, now, settings } = stage.present;
  const random = seededRandom(13);
  const since = daysAgo(stage, loggedDays, 7);
  const reports = Map.groupBy(await reportsSince(tx, since), ({ machineId }) => machineId);
  // The five-axis machine has no terminal, so it shows what a machine without states looks like.
  const machineIds = [...stage.machineIds.milling.slice(0, -1), ...stage.machineIds.turning];
  const goesOn = (report?: Report) =>
    report?.status === productionOrderStatus.underway && report.plannedUntil > now && report.left > 0;
  const atWork = machineIds.filter((id) => goesOn(reports.get(id)?.at(-1)));
  // Of what the calls for help have written, the faults stay, and the rest is laid around them.
  await tx
    .deleteFrom('machineState')
    .where((eb) => eb.or([eb('state', '!=', 'fault'), eb('endAt', 'is', null), eb('machineId', 'not in', machineIds)]))
    .execute();
  const called = await tx.selectFrom('machineState').selectAll().orderBy('startAt').execute();
  const faults = Map.groupBy(called, ({ machineId }) => machineId);

  for (const machineId of machineIds) {
    const rows: State[] = [];
    let reached = since;
    let last: Report | undefined;
    function say(said: Said, until: number) {
      const [startAt, endAt] = [reached, Math.min(Math.round(until / 1000) * 1000, now)];
      if (endAt <= startAt) return;
      reached = endAt;
      if (said.state === 'unknown') return;
      const add = (from: number, to: number) => {
        const times = { startAt: from, endAt: to, confirmedAt: to, lapsesAt: to };
        if (from < to) rows.push({ reason: '', ...said, machineId, source: 'person', ...times });
      };
      let from = startAt;
      for (const fault of faults.get(machineId) ?? []) {
        add(from, Math.min(fault.startAt, endAt));
        from = Math.max(from, fault.endAt ?? now);
      }
      add(from, endAt);
    }
    /** The night shift says nothing of the machines that it does not work. */
    function standUntil(until: number) {
      const actorName = last?.actorName ?? stage.accounts.supervisor.name;
      while (until - reached > 1000) {
        const wall = wallClock(reached, settings.timeZone);
        const sinceMorning = (wall.diff(wall.startOf('day')) + 17 * hour) % day;
        const [state, ends] = sinceMorning < 16 * hour ? (['idle', 16 * hour] as const) : (['unknown', day] as const);
        say({ state, actorName }, Math.min(until, reached + Math.max(ends - sinceMorning, 1000)));
      }
    }

    for (const report of reports.get(machineId) ?? []) {
      standUntil(report.startAt);
      const { steps, spare } = workOf(
        random,
        report,
        Math.max(report.endAt - reached, 0),
        report.planId !== last?.planId,
      );
      say({ state: 'idle', actorName: report.actorName }, reached + spare);
      for (const [said, length] of steps) say(said, reached + length);
      last = report;
    }

    if (last && atWork.includes(machineId)) {
      const job = { planId: last.planId, operatorId: last.operatorId, actorName: last.actorName };
      const isStopped = machineId === atWork.at(-1);
      say({ ...job, state: 'running' }, isStopped ? now - 11 * minute : now);
      say({ ...job, state: 'stopped', reason: 'material' }, now);
    } else {
      standUntil(now - 30 * minute);
      say({ state: 'idle', actorName: last?.actorName ?? stage.accounts.supervisor.name }, now);
    }
    Object.assign(found(rows.at(-1)), { endAt: null, lapsesAt: now + 8 * hour });
    await tx.insertInto('machineState').values(rows).execute();
  }
}
