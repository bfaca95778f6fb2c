import { jobActor, type Actor } from '@server/core/auth/actor';
import type { Db } from '@server/core/db/schema';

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
