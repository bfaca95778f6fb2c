import type { Services } from '../context';
import { readMeta } from '../db/meta';
import { secretKeyOf, type KeySource } from '../secret-key';

/**
 * A client pins one authority, and may reach any replica. So the first replica leaves its own in the database, under the
 * key that they share, and the others take it over.
 */
export const sharedAuthority =
  ({ database, log }: Services, keySource: KeySource) =>
  async (own: string) => {
    const { encrypt, decrypt } = secretKeyOf(keySource);
    const stored = await database.write(async (tx) => {
      await tx
        .insertInto('meta')
        .values({ key: 'authority', value: encrypt(own) })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      return readMeta(tx, 'authority');
    });
    const shared = stored && decrypt(stored);
    if (!shared) log.warn("the replicas' certificate authority is under another secret key, so this one keeps its own");
    return shared || own;
  };
