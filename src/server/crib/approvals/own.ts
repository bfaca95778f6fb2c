import type { Reading } from '@server/core/context';
import { Refusal } from '@server/core/refusal';

/** Whether the actor is among those whose entry it is, and for that reason may not decide it. */
export const isOwn = ({ actor, settings }: Reading, ...people: (number | null)[]) =>
  !settings.selfApproval && actor.kind === 'user' && people.includes(actor.id);

export function requireAnothers(reading: Reading, ...people: (number | null)[]) {
  if (isOwn(reading, ...people)) throw new Refusal('approval.error.own');
}
