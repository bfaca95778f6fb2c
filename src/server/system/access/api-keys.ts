import { minute } from '@shared/core/time';
import type { Services } from '@server/core/context';
import { prebuilt } from '@server/core/db/prebuilt';
import { loadUser, type Actor } from '@server/core/auth/actor';
import { bestEffortWrite } from './best-effort-write';
import { digest } from '@server/core/auth/secrets';

/** Tells a key from a session's token, also to someone who finds one in a file. */
export const apiKeyPrefix = 'toolcrib.';

const keyWith = prebuilt((db, keyHash: string) => db.selectFrom('apiKey').selectAll().where('keyHash', '=', keyHash));

/** The user that a key acts as. The key is noted as used, at most once a minute. */
export async function actorOfKey({ database, clock, log }: Services, token: string, ip?: string) {
  const [key] = await keyWith(database.reader, digest(token));
  const user = key && (await loadUser(database.reader, key.userId));
  if (!user) return undefined;
  const now = clock();
  if (Math.abs(now - (key.lastUsedAt ?? 0)) >= minute) {
    const noted = database.write((tx) =>
      tx.updateTable('apiKey').set({ lastUsedAt: now, ip }).where('id', '=', key.id).execute(),
    );
    await bestEffortWrite(log, 'could not note an API key as used', noted);
  }
  return { ...user, apiKeyName: key.name } satisfies Actor;
}
