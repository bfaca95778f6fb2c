import { pbkdf2Sync, randomBytes, timingSafeEqual } from 'node:crypto';
import { endAlarm, ongoing } from '@server/alarms/episodes';
import { jobActor, type Actor } from '@server/core/auth/actor';
import { newToken } from '@server/core/auth/secrets';
import type { Work } from '@server/core/context';
import type { Db, Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { resetLinkState } from '@server/stock/cabinets/link-state';

declare module '@server/core/auth/actor' {
  interface ActorKinds {
    cabinet: true;
  }
  interface Actor {
    /** A user who stands at a networked cabinet, which opens its own doors. */
    atCabinet?: boolean;
  }
}

/** The cabinets that have a secret. */
export const linkedCabinets = (db: Db) =>
  db
    .selectFrom('cabinet')
    .innerJoin('cabinetSecret', 'cabinetSecret.cabinetId', 'cabinet.id')
    .select(['id', 'name', 'serialNumber', 'orgId', 'enabled', 'online', 'lastContactAt', 'hash'])
    .select(['allowsPlain', 'plainRefused']);

export const findLinked = (db: Db, serial: string) =>
  linkedCabinets(db).where('serialNumber', '=', serial).executeTakeFirst();

export interface Sender {
  id: number;
  name: string;
  orgId: number;
}

/** A cabinet may book for anyone, since it reports what has happened. Its slots are checked to be its own. */
export const cabinetActor = ({ id, name, orgId }: Sender): Actor => ({ ...jobActor(name), kind: 'cabinet', id, orgId });

/** Mosquitto's own format and cost, so that its password file can be written from the hashes. The secret is random. */
const rounds = 101;
const derive = (secret: string | Buffer, salt: Buffer) => pbkdf2Sync(secret, salt, rounds, 64, 'sha512');

function hashSecret(secret: string) {
  const salt = randomBytes(12);
  return `$7$${rounds}$${salt.toString('base64')}$${derive(secret, salt).toString('base64')}`;
}

export function matchesSecret(secret: Buffer, hash: string) {
  const [salt = '', key = ''] = hash.split('$').slice(3);
  return timingSafeEqual(derive(secret, Buffer.from(salt, 'base64')), Buffer.from(key, 'base64'));
}

/** For a cabinet that was unlinked or reset, and so will never report the end of these alarms. */
export async function endLinkAlarms(work: Work, cabinetId: number, ...kinds: ('cabinetFault' | 'cabinetOffline')[]) {
  const alarms = ongoing(work.tx).select(['kind', 'subject']).where('cabinetId', '=', cabinetId);
  for (const { kind, subject } of await alarms.where('kind', 'in', kinds).execute())
    await endAlarm(work, kind, subject);
}

/** The cabinet is offline until it has shown its new secret. */
export async function issueSecret(work: Work, cabinet: Row<'cabinet'>, { simulated = 0 } = {}) {
  const { tx, now } = work;
  if (cabinet.type !== 'main') throw new Refusal('link.error.auxiliary', { name: cabinet.name });
  const secret = newToken(24);
  const values = { hash: hashSecret(secret), issuedAt: now, simulated };
  await tx
    .insertInto('cabinetSecret')
    .values({ cabinetId: cabinet.id, ...values })
    .onConflict((conflict) => conflict.column('cabinetId').doUpdateSet(values))
    .execute();
  await resetLinkState(work, cabinet.id);
  work.changed('link');
  work.changed('cabinet', cabinet);
  return { userName: cabinet.serialNumber, secret };
}

export async function revokeSecret(work: Work, cabinet: Pick<Row<'cabinet'>, 'id' | 'orgId'>) {
  await work.tx.deleteFrom('cabinetSecret').where('cabinetId', '=', cabinet.id).execute();
  await resetLinkState(work, cabinet.id);
  await endLinkAlarms(work, cabinet.id, 'cabinetFault', 'cabinetOffline');
  work.changed('link');
  work.changed('cabinet', cabinet);
}
