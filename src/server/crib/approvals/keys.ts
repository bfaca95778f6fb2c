// The entries of the queue that a request names, and whether the caller may decide them.
import type { Reading } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { toolInScope, toolsWithPlace } from '@server/stock/ledger/piles';
import type { Tool } from '@server/stock/ledger/position';

export function readKey(key: string) {
  const [source, id, movementId] = key.split('-');
  return { source, id: Number(id), movementId: Number(movementId) };
}

/** What the keys name, each once. They must all be of the sort that the route decides. */
export const readKeys = (keys: readonly string[], source: 'tool' | 'request') =>
  [...new Set(keys)].map(readKey).map((read) => {
    if (read.source !== source) throw new Refusal('approval.error.otherKind');
    return read;
  });

export async function visibleTool({ db, scope }: Reading, id: number) {
  const tool = await toolsWithPlace(db)
    .selectAll('tool')
    .where('tool.id', '=', id)
    .where(toolInScope(scope))
    .executeTakeFirst();
  if (!tool) throw new Refusal('common.error.notFound', {}, { code: 404 });
  return tool;
}

/** The tools that the queue lists in one row with this one, in the order of their ids. */
export const listedWith = ({ db }: Reading, tool: Tool, marked: boolean) =>
  db
    .selectFrom('tool')
    .selectAll()
    .where((eb) => eb.and({ status: 'unconfirmed', productId: tool.productId, frozen: 0 }))
    .where((eb) => eb.and({ lastMovementId: tool.lastMovementId, returnMovementId: tool.returnMovementId }))
    .where((eb) => eb.and({ auditPassed: tool.auditPassed, id: marked ? tool.id : undefined }))
    .orderBy('id')
    .execute();

/** Whether the actor is among those whose entry it is, and for that reason may not decide it. */
export const isOwn = ({ actor, settings }: Reading, ...people: (number | null)[]) =>
  !settings.selfApproval && actor.kind === 'user' && people.includes(actor.id);

export function requireNotOwn(reading: Reading, ...people: (number | null)[]) {
  if (isOwn(reading, ...people)) throw new Refusal('approval.error.own');
}
