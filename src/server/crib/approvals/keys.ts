// The entries of the queue that a request names, and whether the caller may decide them.
import { can, isAdministrator } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { toolInScope, toolsWithPlace } from '@server/stock/ledger/piles';
import type { Tool } from '@server/stock/ledger/position';
import { loadUser } from '@server/system/access/actors';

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

type Decision = 'cutter:approval:audit' | 'cutter:approval:approve';

/** Whether anyone but the actor can sign in and holds a permission. Rights come from roles, so one holder of each tells. */
async function anotherHolds(reading: Reading, permission: Decision) {
  const holders = await reading.db
    .selectFrom('userRole')
    .innerJoin('user', 'user.id', 'userRole.userId')
    .select((eb) => eb.fn.min('user.id').as('id'))
    .where((eb) => eb.and([eb('enabled', '=', 1), eb('passwordHash', '!=', ''), eb('user.id', '!=', reading.actor.id)]))
    .groupBy('roleId')
    .execute();
  for (const { id } of holders) {
    const holder = await loadUser(reading, id);
    if (holder && can(holder, permission)) return true;
  }
  return false;
}

export const isAmong = ({ actor }: Reading, people: readonly (number | null)[]) =>
  actor.kind === 'user' && people.includes(actor.id);

/**
 * People do not decide their own entries, unless the parameter allows it. An administrator does while nobody else could.
 * That gives no new power, since an administrator can set the parameter.
 */
export const mayDecideOwn = async (reading: Reading, permission: Decision) =>
  reading.settings.selfApproval || (isAdministrator(reading.actor) && !(await anotherHolds(reading, permission)));

/** `people` are those whose entry it is. */
export const mayDecide = async (reading: Reading, permission: Decision, ...people: (number | null)[]) =>
  !isAmong(reading, people) || mayDecideOwn(reading, permission);

export async function requireNotOwn(reading: Reading, permission: Decision, ...people: (number | null)[]) {
  if (!(await mayDecide(reading, permission, ...people))) throw new Refusal('approval.error.own');
}
