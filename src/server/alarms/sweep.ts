import type { Message } from '@shared/core/i18n/messages';
import { jobActor } from '@server/core/auth/actor';
import type { Services, Work } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import { transact } from '@server/core/transact';
import { reviewDataPlace } from '@server/system/backups/data-place';
import { reviewSecondPlace } from '@server/system/backups/second-place';
import { storedClashes } from '@server/system/codes/clashes';
import { endAlarm, ongoing, raiseAlarm } from './episodes/episodes';
import { overdueTools, reviewOverdue } from '@server/crib/loans/tool-conditions';
import { reviewCabinet } from '@server/stock/ledger/watch';

/**
 * Raises what no action announces: tools that have become overdue, codes that clash, and data or backups in an unsafe
 * place. It also looks over every cabinet, since two returns at one moment can each fill one of its last two
 * return slots without seeing the other.
 */
export async function sweepAlarms({ services, signal }: { services: Services; signal: AbortSignal }): Promise<Message> {
  const db = services.database.reader;
  const step = (action: (work: Work) => Promise<void>) => {
    signal.throwIfAborted();
    return transact(services, { actor: jobActor('checkAlarms') }, action);
  };

  const products = await ongoing(db)
    .select('productId')
    .where('kind', '=', 'toolOverdue')
    .$narrowType<{ productId: number }>()
    .union(overdueTools({ db, now: services.clock() }).select('productId'))
    .execute();
  for (const { productId } of products)
    await step(async (work) => {
      await lockRow(work.tx, 'product', productId);
      await reviewOverdue(work, productId);
    });
  for (const { id } of await db.selectFrom('cabinet').select('id').execute())
    await step((work) => reviewCabinet(work, id));
  const found = (await storedClashes(db)).length;
  await step((work) =>
    found > 0 ? raiseAlarm(work, { kind: 'codeClash', facts: { found } }) : endAlarm(work, 'codeClash'),
  );
  await reviewSecondPlace(services);
  await reviewDataPlace(services);

  const { pending } = await db
    .selectFrom('alarm')
    .select(({ fn }) => fn.countAll<number>().as('pending'))
    .where('status', '=', 'pending')
    .executeTakeFirstOrThrow();
  return { key: 'job.result.alarmsChecked', params: { pending } };
}
