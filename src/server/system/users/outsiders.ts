// A supplier's own users. They have accounts, but are none of the factory's people.
import { can, type Actor } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { chosenRow } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import type { HasModules } from '@server/core/module';
import { Refusal } from '@server/core/refusal';
import { endSessions } from '../access/sessions';
import { pairedGrantsOf } from '../declarations';

export function requireStaff({ supplierId, nickName }: Pick<Row<'user'>, 'supplierId' | 'nickName'>, field?: string) {
  if (supplierId) throw new Refusal('user.error.outsider', { name: nickName }, { field });
}

/** The enabled member of staff that a form names. */
export async function chosenStaff(db: Db, id: number, field: string) {
  const person = await chosenRow(db, 'user', id, field);
  requireStaff(person, field);
  return person;
}

/** Whoever sets such a user's password can see what they see, and so must hold as much already. */
export const managesOutsiders = ({ actor, modules }: { actor: Actor } & HasModules) =>
  pairedGrantsOf({ modules }, 'supplier').every((permission) => can(actor, permission));

/** Their accounts are switched off too, because a restore keeps those as they are today, and suppliers as they were. */
export async function disableUsersOf(work: Work, supplierId: number) {
  const disabled = await work.tx
    .updateTable('user')
    .set((eb) => ({ enabled: 0, version: eb('version', '+', 1) }))
    .where((eb) => eb.and({ supplierId, enabled: 1 }))
    .returningAll()
    .execute();
  for (const user of disabled) {
    await endSessions(work, user, 'disabled');
    work.changed('user', { orgId: user.orgId, ownerId: user.id });
  }
}
