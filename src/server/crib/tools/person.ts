import { requirePermission, scopeFor } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { Refusal } from '@server/core/refusal';

/** The person in whose name an action is booked. Anyone but the actor takes the right to act for others, within its scope. */
export async function personActedFor({ tx, actor }: Work, userId: number | null | undefined) {
  const id = userId ?? actor.id;
  const isSelf = actor.kind === 'user' && id === actor.id;
  if (!isSelf) requirePermission(actor, 'cutter:tool:onBehalf');

  const person = await findRow(tx, 'user', id);
  if (!person) throw new Refusal('common.error.choiceGone', {}, { field: 'userId' });
  if (!isSelf) (await scopeFor(tx, actor, 'cutter:tool:onBehalf')).require({ orgId: person.orgId, ownerId: id });
  return person;
}
