import type { Visit } from '@server/core/context';
import type { Tx } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';

/** `event` is a message key, translated when the log is read. */
export async function logSignIn(
  tx: Tx,
  { client, now }: Visit,
  who: { userName: string; orgId?: number },
  outcome: Refusal | 'signedIn' | 'signedOut' | 'registered',
) {
  const failed = outcome instanceof Refusal;
  const event = failed ? outcome.key : `account.event.${outcome}`;
  await tx
    .insertInto('signInLog')
    .values({ userName: who.userName, orgId: who.orgId, ip: client.ip, ok: Number(!failed), event, at: now })
    .execute();
}
