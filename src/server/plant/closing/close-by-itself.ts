import { jobActor } from '@server/core/auth/actor';
import type { Services } from '@server/core/context';
import { transact } from '@server/core/transact';
import type { Task } from '@server/system/declarations';
import { closeDueMonths } from './closing';

const closeDue = (services: Services) => transact(services, { actor: jobActor('closeMonths') }, closeDueMonths);

export const closeMonths: Task['run'] = async ({ services }) => {
  const closed = await closeDue(services);
  const month = closed.at(-1);
  return month
    ? { key: 'job.result.monthsClosed', params: { closed: closed.length, month } }
    : { key: 'job.result.noMonthDue' };
};

/** A factory that has never closed a month closes what is due before it serves, so an upgrade keeps its figures. */
export async function closeEarlierMonths(services: Services) {
  const db = services.database.reader;
  // The server must start all the same. The job closes them once the clock is settled.
  if ((await services.clockGuard.read(db)).trouble) return;
  const hasClosed = await db.selectFrom('monthEvent').select('id').limit(1).executeTakeFirst();
  const job = db.selectFrom('job').select('id').where('task', '=', 'closeMonths').where('enabled', '=', 1);
  if (!hasClosed && (await job.executeTakeFirst())) await closeDue(services);
}
