// A PIN is so short that its hash alone would give it away, so the hash is stored encrypted, with a key that no backup
// holds in the clear. Each administrator has a copy of that key under their password, which brings PINs to a new PC.
import { jobActor } from '@server/core/auth/actor';
import { costOf, digest, hashPassword, newToken, stretch } from '@server/core/auth/secrets';
import type { Services, Work } from '@server/core/context';
import type { Db, Row, Tx } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { decryptWith, encryptWith, type SecretKey } from '@server/core/secret-key';
import { transact } from '@server/core/transact';
import { setAlarms } from '../alarms';
import { administrators } from './actors';

const asJob = { actor: jobActor('secrets'), anyClock: true };

const withPins = (db: Db) => db.selectFrom('user').select(['id', 'pinHash']).where('pinHash', '<>', '').orderBy('id');

const enabledAdministrators = (db: Db) => administrators(db).where('user.enabled', '=', 1);

export const hashPin = async ({ pins }: SecretKey, pin: string) => encryptWith(pins.key(), await hashPassword(pin));

/** Tells, without the password, whether a copy is of this key and for this password. */
const markOf = (key: string, passwordHash: string) => digest(key + passwordHash);

/** It has its own salt, and costs a guesser as much as the password's hash does. */
const keyFrom = async (password: string, salt: string, passwordHash: string) =>
  (await stretch(password, salt, costOf(passwordHash))).toString('hex');

export async function copyPinKey({ pins }: SecretKey, password: string, passwordHash: string) {
  const [key, salt] = [pins.key(), newToken(16)];
  return [markOf(key, passwordHash), salt, encryptWith(await keyFrom(password, salt, passwordHash), key)].join(':');
}

export const dropFormerAdministratorsCopies = (tx: Tx) =>
  tx
    .updateTable('user')
    .set({ pinKeyCopy: '' })
    .where('pinKeyCopy', '<>', '')
    .where('id', 'not in', enabledAdministrators(tx))
    .execute();

/** Brings under this server's key the hashes that are in the clear, or under the `former` key. The rest stay as they are. */
async function movePins(tx: Tx, { pins }: SecretKey, former: string | undefined) {
  let moved = false;
  for (const { id, pinHash } of await withPins(tx).execute()) {
    const hash = decryptWith(former, pinHash);
    if (!hash || (hash !== pinHash && pins.decrypt(pinHash))) continue;
    const encrypted = { pinHash: encryptWith(pins.key(), hash) };
    await tx.updateTable('user').set(encrypted).where('id', '=', id).where('pinHash', '=', pinHash).execute();
    moved = true;
  }
  return moved;
}

/** For an upgrade, and for a given key that takes the place of the file's. */
export async function adoptPins(tx: Tx, secretKey: SecretKey) {
  const { pins } = secretKey;
  if (!(await movePins(tx, secretKey, pins.replacedKey()))) return;
  // Only a sign-in gives an administrator a copy of the key, so one who has none must not stay signed in.
  for (const { id, passwordHash, pinKeyCopy } of await enabledAdministrators(tx)
    .select(['passwordHash', 'pinKeyCopy'])
    .execute())
    if (!pinKeyCopy.startsWith(markOf(pins.key(), passwordHash)))
      await tx.deleteFrom('session').where('userId', '=', id).execute();
}

export async function reviewPins(work: Work, { pins }: SecretKey) {
  const stored = await withPins(work.tx).where('enabled', '=', 1).execute();
  const found = stored.filter(({ pinHash }) => !pins.decrypt(pinHash)).length;
  await setAlarms(work, 'pinsLocked', found > 0 ? [{ facts: { found } }] : []);
}

/** Runs when a server starts, before any backup. With nowhere to keep a key, the factory still starts. */
export async function protectPins(services: Services) {
  const { database, secretKey, log } = services;
  await database
    .write((tx) => adoptPins(tx, secretKey))
    .catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      log.error(error.params, 'PINs stay unencrypted, since the key file cannot be written: set --secret-key');
    });
  await transact(services, asJob, (work) => reviewPins(work, secretKey));
}

/**
 * Takes a password that was just found correct. An administrator's outdated copy unlocks the PINs under it, and is
 * renewed. Gives whether they now hold a copy. A failure keeps nobody from signing in.
 */
export async function unlockPins(services: Services, { id, passwordHash, pinKeyCopy }: Row<'user'>, password: string) {
  const { database, secretKey, log } = services;
  try {
    if (!(await enabledAdministrators(database.reader).where('user.id', '=', id).executeTakeFirst())) return false;
    const [mark, salt, encrypted] = pinKeyCopy.split(':');
    if (mark === markOf(secretKey.pins.key(), passwordHash)) return true;
    const former = salt && encrypted && decryptWith(await keyFrom(password, salt, passwordHash), encrypted);
    const renewed = { pinKeyCopy: await copyPinKey(secretKey, password, passwordHash) };
    await transact(services, asJob, async (work) => {
      const { tx } = work;
      // The password or the roles may have changed meanwhile.
      await tx.updateTable('user').set(renewed).where('id', '=', id).where('passwordHash', '=', passwordHash).execute();
      await dropFormerAdministratorsCopies(tx);
      await movePins(tx, secretKey, former);
      await reviewPins(work, secretKey);
    });
    return true;
  } catch (error) {
    log.warn(error, "could not renew an administrator's copy of the key to the PINs");
    return false;
  }
}
