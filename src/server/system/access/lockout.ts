import { minute } from '@shared/core/time';
import type { Db, Tx } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';

const allowedFailures = 5;
/** Over all addresses. It takes five PCs to reach it, and it spares the one that the person last signed in from. */
const allowedInAll = 25;
const lockTime = 10 * minute;

export const clearLock = (tx: Tx, name: string) => tx.deleteFrom('signInLock').where('name', '=', name).execute();

/** Those that are locked at some address. */
export async function lockedNames(db: Db, now: number) {
  const locks = await db
    .selectFrom('signInLock')
    .select('name')
    .where('lastFailureAt', '>', now - lockTime)
    .groupBy('name')
    .having(({ fn, eb }) => eb(fn.max('failures'), '>=', allowedFailures).or(fn.sum('failures'), '>=', allowedInAll))
    .execute();
  return new Set(locks.map(({ name }) => name));
}

/** Without one, attempts from everywhere count together. */
export interface Origin {
  address: string;
  /** Whether the name's owner last signed in from there. */
  isUsual: boolean;
}

/**
 * Counts one attempt against a name, whether or not anyone has that name, and says why it fails if it does. Its row is
 * locked meanwhile, so simultaneous guesses are counted one by one. The refusal is returned rather than thrown, because
 * the count must be committed.
 */
export async function countAttempt(
  tx: Tx,
  name: string,
  correct: boolean,
  now: number,
  { address, isUsual }: Origin = { address: '', isUsual: false },
): Promise<Refusal | undefined> {
  await tx
    .deleteFrom('signInLock')
    .where('lastFailureAt', '<=', now - lockTime)
    .execute();
  // A failure that lies ahead was counted before the clock was set back.
  await tx
    .updateTable('signInLock')
    .set({ lastFailureAt: now })
    .where('name', '=', name)
    .where('lastFailureAt', '>', now)
    .execute();
  const own = await tx
    .insertInto('signInLock')
    .values({ name, address, failures: 0, lastFailureAt: now })
    .onConflict((conflict) => conflict.columns(['name', 'address']).doUpdateSet({ name }))
    .returningAll()
    .executeTakeFirstOrThrow();
  const all = await tx
    .selectFrom('signInLock')
    .selectAll()
    .where('name', '=', name)
    .where('failures', '>', 0)
    .execute();

  const locked = (since: number) =>
    new Refusal('account.error.locked', { minutes: Math.ceil((since + lockTime - now) / minute) });
  const here = all.find((lock) => [address, ''].includes(lock.address) && lock.failures >= allowedFailures);
  if (here) return locked(here.lastFailureAt);
  if (!isUsual && all.reduce((total, { failures }) => total + failures, 0) >= allowedInAll)
    return locked(Math.min(...all.map(({ lastFailureAt }) => lastFailureAt)));

  if (correct)
    return void (await tx
      .deleteFrom('signInLock')
      .where((eb) => eb.and({ name, address }))
      .execute());
  const failures = own.failures + 1;
  await tx
    .updateTable('signInLock')
    .set({ failures, lastFailureAt: now })
    .where((eb) => eb.and({ name, address }))
    .execute();
  return failures >= allowedFailures
    ? locked(now)
    : new Refusal('account.error.wrongPassword', { left: allowedFailures - failures });
}
