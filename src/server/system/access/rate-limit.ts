import { minute } from '@shared/core/time';
import type { PublicContext } from '@server/core/context';
import { Refusal } from '@server/core/refusal';

/** A whole shift may arrive through one proxy, and a sign-in page fetches a new code after every mistake. */
const attemptsPerMinute = { password: 300, badge: 300, captcha: 600 };

/**
 * Counts an attempt against the caller's address, in a minute that begins with its first one. The lock on a name does
 * not stop one guess at every name. The count is in the database, so replicas share it.
 */
export async function requireUnderRate(
  { services, client: { ip }, now }: PublicContext,
  kind: keyof typeof attemptsPerMinute,
) {
  const { database } = services;
  function requireRoom(since: number, attempts: number) {
    if (attempts <= attemptsPerMinute[kind]) return;
    throw new Refusal('account.error.tooManyAttempts', { seconds: Math.ceil((since + minute - now) / 1000) });
  }

  // A flood is turned away by a read, so that it does not queue up with the factory's writes.
  const known = await database.reader
    .selectFrom('addressAttempts')
    .selectAll()
    .where((eb) => eb.and({ ip, kind }))
    .where('since', '>', now - minute)
    .where('since', '<', now + minute)
    .executeTakeFirst();
  if (known) requireRoom(known.since, known.attempts + 1);

  await database.write(async (tx) => {
    // A minute that lies ahead was counted before the clock was set back.
    await tx
      .deleteFrom('addressAttempts')
      .where((eb) => eb('since', '<=', now - minute).or('since', '>=', now + minute))
      .execute();
    const { since, attempts } = await tx
      .insertInto('addressAttempts')
      .values({ ip, kind, since: now, attempts: 1 })
      .onConflict((conflict) =>
        conflict.columns(['ip', 'kind']).doUpdateSet((eb) => ({ attempts: eb('addressAttempts.attempts', '+', 1) })),
      )
      .returningAll()
      .executeTakeFirstOrThrow();
    requireRoom(since, attempts);
  });
}
