import { logTime } from '@server/core/clock-guard';
import type { Tx } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';

/** `event` is a message key, translated when the log is read. */
export async function logSignIn(
  tx: Tx,
  { client, now }: { client: { ip: string }; now: number },
  who: { userName: string; orgId?: number },
  outcome: Refusal | 'signedIn' | 'signedOut' | 'registered' | 'forcedOut',
) {
  const failed = outcome instanceof Refusal;
  const event = failed ? outcome.key : `${outcome === 'forcedOut' ? 'signInLog' : 'account'}.event.${outcome}`;
  const at = await logTime(tx, now);
  await tx
    .insertInto('signInLog')
    .values({ userName: who.userName, orgId: who.orgId, ip: client.ip, ok: Number(!failed), event, at })
    .execute();
}
