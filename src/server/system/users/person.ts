import { requirePermission } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';
import { scopeFor } from '../access/data-scope';
import { requireStaff } from './outsiders';

/** The person in whose name an action is booked. Anyone but the actor takes the right to act for others, within its scope. */
export async function personActedFor({ db, actor }: Reading, userId: number | null | undefined) {
  const id = userId ?? actor.id;
  const isSelf = actor.kind === 'user' && id === actor.id;
  if (!isSelf) requirePermission(actor, 'cutter:tool:onBehalf');

  const person = await findRow(db, 'user', id);
  if (!person) throw new Refusal('common.error.choiceGone', {}, { field: 'userId' });
  requireStaff(person, 'userId');
  if (!isSelf) (await scopeFor(db, actor, 'cutter:tool:onBehalf')).require({ orgId: person.orgId, ownerId: id });
  return person;
}

/** Someone who has left can still have tools returned for them, but is given none. */
export async function takerActedFor(reading: Reading, userId: number | null | undefined) {
  const person = await personActedFor(reading, userId);
  if (!person.enabled) throw new Refusal('common.error.choiceDisabled', {}, { field: 'userId' });
  return person;
}
