// Tools that are handed in over the counter: which storeroom takes them, and their audit in the same step.
import { sql, type Expression, type SqlBool } from 'kysely';
import type { Permission } from '@shared/core/permissions';
import { withAncestors } from '@shared/core/tree';
import { whereIs } from '@shared/stock/piles';
import { isDamage, type ReturnReason } from '@shared/stock/tool-flow';
import { can, requirePermission } from '@server/core/auth/actor';
import type { Scope } from '@server/core/auth/scope';
import type { Reading, Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { binsOf } from '@server/stock/ledger/bin-names';
import { chosenStoreroom } from '@server/stock/ledger/piles';
import type { Document, Tool } from '@server/stock/ledger/position';
import { isOpenSlot, slotsWithCabinet } from '@server/stock/slots/slot-access';
import { orgTree, scopeFor } from '@server/system/access/data-scope';
import { mayDecide } from '../approvals/keys';
import { passAudit } from '../loans/audit';
import { intoStock } from '../returns/put-back';

type Storeroom = Row<'storeroom'>;
type Person = { id: number; orgId: number };

/** The storeroom that each take came from, by the take's id. */
async function originsOf(db: Db, tools: readonly Tool[]) {
  const origins = new Map<number | null, number | null>();
  const takeIds = new Set(tools.flatMap((tool) => (tool.takeSlotId === null ? (tool.takeMovementId ?? []) : [])));
  for (const ids of batches([...takeIds])) {
    const takes = db.selectFrom('movement').select(['id', 'fromPlaceId']).where('id', 'in', ids);
    for (const { id, fromPlaceId } of await takes.where('fromPlace', '=', 'storeroom').execute())
      origins.set(id, fromPlaceId);
  }
  return origins;
}

/** The enabled storerooms, by how far up and then down the organization tree each is from a person. */
async function storeroomsNear(db: Db, person: Person) {
  const tree = await orgTree(db);
  const above = withAncestors(tree, person.orgId);
  const enabled = await db.selectFrom('storeroom').selectAll().where('enabled', '=', 1).orderBy('id').execute();
  return enabled
    .map((storeroom) => {
      const line = withAncestors(tree, storeroom.orgId);
      const down = line.findIndex((orgId) => above.includes(orgId));
      return { storeroom, down, up: above.findIndex((orgId) => orgId === line[down]) };
    })
    .sort((a, b) => a.up - b.up || a.down - b.down)
    .map(({ storeroom }) => storeroom);
}

export interface HandIn {
  person: Person;
  storeroomId?: number | null;
  overCounter?: number | null;
  /** The slots that could take them instead, whatever their room. */
  slots?: Expression<SqlBool>;
  /** Tools go back where they came from if that is a storeroom, even where there are such slots. */
  backToOrigin?: boolean;
  /** Of the auditor who has the tools in hand. Their own storerooms are preferred. */
  minded?: Scope;
}

/** Sorts tools by the storeroom that takes them. Those under `undefined` go into slots. */
export async function byStoreroom(work: Work, tools: readonly Tool[], handIn: HandIn) {
  const { tx } = work;
  const { person, storeroomId, overCounter, slots, backToOrigin, minded } = handIn;
  if (storeroomId) return new Map([[await chosenStoreroom(work, storeroomId), [...tools]]]);

  const origins = await originsOf(tx, tools);
  const slot = slots && slotsWithCabinet(tx).select('slot.id').where(slots).where(isOpenSlot).limit(1);
  const hasSlots = !overCounter && !!(await slot?.executeTakeFirst());
  const staysOut = (tool: Tool) => hasSlots && !(backToOrigin && origins.has(tool.takeMovementId));
  const near = tools.every(staysOut) ? [] : await storeroomsNear(tx, person);
  if (near.length === 0 && (overCounter || (!hasSlots && tools.some(({ takeSlotId }) => takeSlotId === null))))
    throw new Refusal('tool.error.noStoreroom');

  // The rules choose the storeroom, so it is the person who has to be within the caller's scope.
  if (near.length > 0) work.scope.require({ orgId: person.orgId, ownerId: person.id });
  const own = near.filter((storeroom) => minded?.covers(storeroom));
  const candidates = own.length > 0 ? own : near;
  return Map.groupBy(tools, (tool): Storeroom | undefined =>
    staysOut(tool)
      ? undefined
      : (candidates.find(({ id }) => id === origins.get(tool.takeMovementId)) ?? candidates[0]),
  );
}

const auditing = 'cutter:approval:audit' satisfies Permission;
const puttingBack = 'cutter:returns:putBack' satisfies Permission;

export const mayAuditFor = async (reading: Reading, person: Person) =>
  can(reading.actor, auditing) && mayDecide(reading, auditing, person.id);

/** Where the actor may audit this person's return. Undefined if it is their own, and has to wait for someone else. */
export async function auditScope(work: Work, person: Person) {
  requirePermission(work.actor, auditing);
  return (await mayAuditFor(work, person)) ? scopeFor(work.tx, work.actor, auditing) : undefined;
}

/** What was booked in one step with a return bears this, so that voiding the return undoes it too. */
export const documentOfReturn = (movementId: number): Document => ({ kind: 'return', id: movementId });

interface Audit {
  storeroom: Storeroom;
  reason: ReturnReason | null;
  occurredAt?: number | null;
}

/** Passes tools that have just come in, and puts the usable ones back on the shelf if the auditor may do that too. */
export async function auditOnArrival(work: Work, tools: readonly Tool[], { storeroom, reason, occurredAt }: Audit) {
  const { tx, actor } = work;
  const putsBack = !isDamage(reason) && (await scopeFor(tx, actor, puttingBack)).covers(storeroom);
  // A lent tool may be stock again already.
  const audited = tools.filter(({ status }) => status !== 'unconfirmed');
  const waiting = tools.filter(({ status }) => status === 'unconfirmed');
  for (const [returnId, alike] of Map.groupBy(waiting, (tool) => tool.returnMovementId ?? 0)) {
    const details = { document: documentOfReturn(returnId), occurredAt };
    const passed = await passAudit(work, alike, reason, actor.id, details);
    audited.push(...(putsBack ? await intoStock(work, passed, undefined, details) : passed));
  }
  work.changed('approval');
  return audited;
}

/** Where a tool that is stock again belongs: the storeroom, with the product's bins there. */
export async function shelfOf({ tx }: Work, { id, name }: Storeroom, productId: number) {
  const { bins } = await tx
    .selectFrom('storeroom')
    .select(binsOf('storeroom.id', sql.val(productId)).as('bins'))
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return whereIs({ placeName: name, bins });
}
