import type { Message } from '@shared/core/i18n/messages';
import { jobActor } from '@server/core/auth/actor';
import type { Services, Work } from '@server/core/context';
import { transact } from '@server/core/transact';

/** Runs every module's reviews. The highest layer's go first, so that the shop floor's alarms never wait for a slow disk. */
export async function sweepAlarms({ services, signal }: { services: Services; signal: AbortSignal }): Promise<Message> {
  const step = (action: (work: Work) => Promise<void>) => {
    signal.throwIfAborted();
    return transact(services, { actor: jobActor('checkAlarms') }, action);
  };
  for (const { alarmReviews = [] } of services.modules.toReversed())
    for (const review of alarmReviews) await review(services, step);

  const { pending } = await services.database.reader
    .selectFrom('alarm')
    .select(({ fn }) => fn.countAll<number>().as('pending'))
    .where('status', '=', 'pending')
    .executeTakeFirstOrThrow();
  return { key: 'job.result.alarmsChecked', params: { pending } };
}
