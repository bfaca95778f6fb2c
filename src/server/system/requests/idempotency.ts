import { routeKey, type Route } from '@shared/core/api/route';
import { day } from '@shared/core/time';
import type { Actor } from '@server/core/auth/actor';
import { digest, stretch } from '@server/core/auth/secrets';
import type { Work } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { isSecretField } from './operation-log';

const lifetime = 7 * day;

export interface Attempt {
  key: string;
  fingerprint: string;
}

const sortedKeys = (_: string, value: unknown) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** Identifies a request by its key and by what it asks. Undefined when it is not to be remembered. */
export async function attemptOf(
  route: Route,
  key: string | undefined,
  input: Record<string, unknown>,
): Promise<Attempt | undefined> {
  if (key === undefined || route.secret) return undefined;
  if (!/^[\x20-\x7e]{1,200}$/.test(key)) throw new Refusal('common.error.badIdempotencyKey');

  const fields = { ...input };
  for (const [name, value] of Object.entries(input))
    if (value instanceof File) fields[name] = digest(await value.bytes());
  const request = `${routeKey(route)} ${JSON.stringify(fields, sortedKeys)}`;
  // A fast hash of a request with a password in it would let that password be guessed from the table.
  const fingerprint = Object.keys(input).some(isSecretField) ? digest(await stretch(request, key)) : digest(request);
  return { key, fingerprint };
}

const idOf = (actor: Actor, { key }: Attempt) => ({ actor: `${actor.kind}:${actor.id}`, key });

export async function wasAnswered(db: Db, actor: Actor, attempt: Attempt | undefined) {
  if (!attempt) return false;
  const same = { ...idOf(actor, attempt), fingerprint: attempt.fingerprint };
  return !!(await db
    .selectFrom('idempotency')
    .select('key')
    .where((eb) => eb.and(same))
    .executeTakeFirst());
}

/**
 * Runs `action` once per key. The key is claimed first, so a simultaneous repeat waits for the first one's commit
 * and then reads its result. A refusal rolls the claim back with everything else.
 */
export async function once(
  { tx, actor, now }: Work,
  route: Route,
  attempt: Attempt | undefined,
  action: () => Promise<unknown>,
): Promise<unknown> {
  if (!attempt) return action();
  const id = idOf(actor, attempt);

  // A clock that has leapt would make every key look old.
  if (!route.anyClock)
    await tx
      .deleteFrom('idempotency')
      .where('createdAt', '<', now - lifetime)
      .execute();
  const claimed = await tx
    .insertInto('idempotency')
    .values({ ...id, fingerprint: attempt.fingerprint, result: '', createdAt: now })
    .onConflict((conflict) => conflict.doNothing())
    .returning('key')
    .executeTakeFirst();

  if (!claimed) {
    const first = await tx
      .selectFrom('idempotency')
      .select(['fingerprint', 'result'])
      .where((eb) => eb.and(id))
      .executeTakeFirstOrThrow();
    if (first.fingerprint !== attempt.fingerprint) throw new Refusal('common.error.idempotencyKeyReused');
    return (JSON.parse(first.result) as { output?: unknown }).output;
  }

  const output = await action();
  await tx
    .updateTable('idempotency')
    .set({ result: JSON.stringify({ output }) })
    .where((eb) => eb.and(id))
    .execute();
  return output;
}
