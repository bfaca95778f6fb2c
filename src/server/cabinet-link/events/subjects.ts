// The slot, person and machine that a cabinet's message names.
import type { Route } from '@shared/core/api/route';
import type { Reading, Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { Refusal, found } from '@server/core/refusal';
import { slotsWithCabinet } from '@server/stock/slots/slot-access';
import { loadUser, requireMayCall } from '@server/system/access/actors';
import { routeScope } from '@server/system/access/data-scope';
import { meaningOf, ownersOfOne } from '@server/system/codes/owners';

/** A main cabinet's slots, and those of its auxiliary ones. */
export const slotsOf = (db: Db, cabinetId: number) =>
  slotsWithCabinet(db)
    .where((eb) => eb('cabinet.id', '=', cabinetId).or('cabinet.mainCabinetId', '=', cabinetId))
    .where('slot.retired', '=', 0);

export const findOwnSlot = (db: Db, cabinetId: number, id: number) =>
  slotsOf(db, cabinetId)
    .selectAll('slot')
    .select('cabinet.name as cabinetName')
    .where('slot.id', '=', id)
    .executeTakeFirst();

export async function ownSlot(db: Db, cabinetId: number, id: number) {
  const slot = await findOwnSlot(db, cabinetId, id);
  if (!slot) throw new Refusal('cabinetEvent.error.foreignSlot', { id });
  return slot;
}
export type OwnSlot = Awaited<ReturnType<typeof ownSlot>>;

/** A badge that two people have is nobody's. */
export async function findPerson(
  reading: Reading,
  { person, badge }: { person?: number | null; badge?: string | null },
) {
  const { db } = reading;
  if (person) return findRow(db, 'user', person);
  const [owner, second] = (await ownersOfOne(reading, badge ?? '')).filter(({ kind }) => kind === 'badge');
  return owner && !second ? findRow(db, 'user', owner.id) : undefined;
}

/** A program sends this code, not a scanner, so the exact spelling settles a stored clash. */
export async function machineWith(reading: Reading, code: string) {
  const { db } = reading;
  const exact = await db.selectFrom('machine').select('id').where('code', '=', code).executeTakeFirst();
  const machine = exact ?? (await meaningOf(reading, code, ({ kind }) => kind === 'machine'));
  if (!machine) throw new Refusal('cabinetEvent.error.unknownMachine', { code });
  return found(await findRow(db, 'machine', machine.id));
}

/** The same work, done by the person who stands at the cabinet, with the rights that they have for a route. */
export async function asPerson(work: Work, userId: number, route: Route): Promise<Work> {
  const user = await loadUser(work, userId);
  if (!user) throw new Refusal('account.error.disabled');
  requireMayCall(user, route);
  return { ...work, actor: { ...user, atCabinet: true }, scope: await routeScope(work.db, user, route) };
}
