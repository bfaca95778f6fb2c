import { randomBytes } from 'node:crypto';
import { minute } from '@shared/core/time';
import { digest } from '@server/core/auth/secrets';
import type { Reading, Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';

const lifetime = 2 * minute;

export const isPersonalCode = (text: string) => /^U:/i.test(text);

/**
 * The code names its own expiry, so it is still refused as expired once its row is purged or replaced.
 * It has one letter case, since Caps Lock changes what a scanner types.
 */
export async function issuePersonalCode({ tx, actor, now }: Work) {
  const expiresAt = now + lifetime;
  const code = `U:${expiresAt.toString(36)}-${randomBytes(16).toString('hex')}`.toUpperCase();
  const values = { codeHash: digest(code), expiresAt };
  await tx
    .insertInto('personalCode')
    .values({ userId: actor.id, ...values })
    .onConflict((conflict) => conflict.column('userId').doUpdateSet(values))
    .execute();
  return { code, expires_in: lifetime / 1000 };
}

/** Who is showing a code, if it is one that still counts. It is not used up. */
export async function holdersOfPersonalCode({ db, now }: Reading, code: string) {
  if (!isPersonalCode(code)) return [];
  const holders = await db
    .selectFrom('personalCode')
    .select('userId')
    .where('codeHash', '=', digest(code.toUpperCase()))
    .where('expiresAt', '>', now)
    .execute();
  return holders.map(({ userId }) => userId);
}

/** Uses a code up, and gives the id of the user who showed it. */
export async function redeemPersonalCode({ tx, now }: Work, code: string) {
  const used = await tx
    .deleteFrom('personalCode')
    .where('codeHash', '=', digest(code.toUpperCase()))
    .where('expiresAt', '>', now)
    .returning('userId')
    .executeTakeFirst();
  if (used) return used.userId;
  const [, expiry = ''] = /^U:(\w+)-\w{32}$/i.exec(code) ?? [];
  throw new Refusal(Number.parseInt(expiry, 36) <= now ? 'counter.error.codeExpired' : 'counter.error.codeInvalid');
}
