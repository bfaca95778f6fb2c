// The machinists tell the terminal what their machines do. A machine that has never reported stays silent, and what a
// visitor has said stands for as long as it holds.
import { hour, minute } from '@shared/core/time';
import { productionDayAt } from '@shared/plant/production-day';
import { jobRuns } from '@shared/production/job-runs';
import { oeeReport } from '@shared/production/oee';
import { demoAccounts } from '@shared/system/demo';
import { calendarOf } from '@server/plant/calendar';
import { lastStates } from '@server/plant/states/state-log';
import { isAtWorkOf, machinistOf, ownPlans } from './production';
import type { Scene } from './scene';

const shortestState = 15 * minute;
const reasons = ['toolChange', 'material', 'inspection', 'adjusting', 'cleaning'];

/** A plan leaves its machine time to spare, so a machine runs only for about as long as its pieces take. */
export async function reportStates({ services, db, random, book }: Scene) {
  const [now, settings] = [services.clock(), await services.settings()];
  const { day } = productionDayAt(await calendarOf({ db, settings }), now);
  const visitors = await db
    .selectFrom('user')
    .select(['id', 'nickName'])
    .where('userName', 'in', demoAccounts)
    .execute();
  const isAtWork = await isAtWorkOf({ db, settings, now });
  const plans = await ownPlans(db, now);
  const today = await book((call) =>
    call('supervisor', oeeReport.list, { beginTime: day, endTime: day, pageSize: 100 }),
  );

  for (const last of await lastStates({ db, now }).execute()) {
    const { machineId, holds, state } = last;
    const isVisitors = visitors.some(({ id, nickName }) => id === last.operatorId || nickName === last.actorName);
    if (!isAtWork(machineId) || (holds && (isVisitors || now - last.startAt < shortestState))) continue;
    const plan = plans.find((one) => one.machineId === machineId && one.workable > 0);
    const personId = plan?.operatorId ?? (await machinistOf(db, machineId));
    if (!personId) continue;

    const { runningMs = 0, earnedMs = 0 } = today.rows.find((row) => row.machineId === machineId) ?? {};
    const slack = runningMs - earnedMs;
    const isOnPlan = !!holds && last.planId === plan?.id;
    const { planId } = last;
    if (plan && (!isOnPlan || state !== 'running') && (!holds || slack < runningMs / 8 + minute))
      await book((call) => call(personId, jobRuns.start, { planId: plan.id, takeOver: true }));
    else if (isOnPlan && state === 'running' && slack > runningMs / 8 + hour)
      await book((call) => call(personId, jobRuns.stop, { machineId, reason: random.pick(reasons) }));
    else if (planId && (isOnPlan ? state === 'stopped' : !plan))
      await book((call) => call(personId, jobRuns.finish, { planId, takeOver: true }));
    else if (!plan && !holds) await book((call) => call(personId, jobRuns.ready, { machineId }));
  }
}
