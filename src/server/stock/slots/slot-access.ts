import { sql } from 'kysely';
import { withAncestors } from '@shared/core/tree';
import { withMergedIn } from '@server/catalogue/merged';
import type { Scope } from '@server/core/auth/scope';
import type { Reading, Work } from '@server/core/context';
import { lockRow, lockRows, locksRows } from '@server/core/db/rows';
import type { Db, Row, Tx } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { orgTree } from '@server/system/access/data-scope';

/** Stock belongs to the slot's organization, else the cabinet's. */
export const stockOrg = sql<number>`coalesce(slot."orgId", cabinet."orgId")`;

export const slotInScope = (scope: Scope) => scope.filter(stockOrg, sql<number | null>`slot."occupantId"`);

/** Whether the slot's product has ever been in it, voided movements aside. */
export const everFilled = sql<boolean>`exists (
  select 1 from movement
  where movement."toPlace" = 'slot' and movement."toPlaceId" = slot.id
    and movement."productId" in ${withMergedIn('slot.productId')}
    and movement.action <> 'void' and not exists (select 1 from movement void where void."reversesId" = movement.id)
)`;

export const holdsReturns = sql<boolean>`(slot.side = 'return' or slot.purpose in ('oldTool', 'scrap'))`;

/** In service and not blocked: the test of `requireOpen`. */
export const isOpenSlot = sql<boolean>`slot.enabled = 1 and cabinet.enabled = 1 and slot.blocked = 0 and slot.retired = 0`;

export const slotsWithCabinet = (db: Db) => db.selectFrom('slot').innerJoin('cabinet', 'cabinet.id', 'slot.cabinetId');

/** A slot with what the rules need to know of its cabinet. */
export type Slot = Row<'slot'> &
  Pick<Row<'cabinet'>, 'usage' | 'takeLimit' | 'takeCapacity'> & {
    cabinetName: string;
    cabinetEnabled: Row<'cabinet'>['enabled'];
    stockOrgId: number;
  };

export const slotLabel = (slot: { cabinetName: string; position: string }) => `${slot.cabinetName} ${slot.position}`;

export const ownerOfSlot = (slot: Slot) => ({ orgId: slot.stockOrgId, ownerId: slot.occupantId });

async function existingSlot(db: Db, id: number) {
  const query = sql<Slot>`select slot.*, cabinet.name as "cabinetName", cabinet.enabled as "cabinetEnabled",
      cabinet.usage, cabinet."takeLimit", cabinet."takeCapacity", ${stockOrg} as "stockOrgId"
    from slot join cabinet on cabinet.id = slot."cabinetId" where slot.id = ${id}`;
  const [slot] = (await query.execute(db)).rows;
  if (!slot || slot.retired) throw new Refusal('slot.error.notFound', {}, { code: 404 });
  return slot;
}

export async function visibleSlot({ db, scope }: Reading, id: number): Promise<Slot> {
  const slot = await existingSlot(db, id);
  scope.require(ownerOfSlot(slot));
  return slot;
}

/** Locks a slot without asking whose it is: for a slot that the rules chose, or one that is already checked. */
export async function lockSlot(tx: Tx, id: number): Promise<Slot> {
  // Two statements: after waiting for a lock, PostgreSQL reads the slot again but not what is joined to it.
  if (locksRows(tx)) await sql`select id from slot where id = ${id} for no key update`.execute(tx);
  return existingSlot(tx, id);
}

export async function lockVisibleSlot({ tx, scope }: Work, id: number): Promise<Slot> {
  const slot = await lockSlot(tx, id);
  scope.require(ownerOfSlot(slot));
  return slot;
}

export function requireOpen(slot: Slot) {
  const name = slotLabel(slot);
  if (!slot.cabinetEnabled) throw new Refusal('slot.error.cabinetDisabled', { cabinet: slot.cabinetName });
  if (!slot.enabled) throw new Refusal('slot.error.disabled', { slot: name });
  if (slot.blocked) throw new Refusal('slot.error.blocked', { slot: name });
}

/** Locks a bound take slot and its product. Every stock action locks the product first, so they cannot deadlock. */
export async function lockStockSlot(work: Work, id: number) {
  const seen = await visibleSlot(work, id);
  requireOpen(seen);
  if (seen.productId === null) throw new Refusal('slot.error.unbound', { slot: slotLabel(seen) });

  const product = await lockRow(work.tx, 'product', seen.productId);
  const slot = await lockSlot(work.tx, id);
  if (slot.version !== seen.version) throw new Refusal('common.error.stale');
  return { slot, product };
}

/** A personal cabinet's slot serves its occupant; a public one its organization and those below, or everyone. */
export const serves = (slot: Pick<Slot, 'usage' | 'orgId' | 'occupantId'>, userId: number, orgAndAbove: number[]) =>
  slot.usage === 'personal' ? slot.occupantId === userId : slot.orgId === null || orgAndAbove.includes(slot.orgId);

export async function requireServes(db: Db, slot: Slot, person: { id: number; nickName: string; orgId: number }) {
  if (serves(slot, person.id, slot.orgId === null ? [] : withAncestors(await orgTree(db), person.orgId))) return;
  const key = slot.usage === 'personal' ? 'slot.error.someoneElses' : 'slot.error.otherOrganization';
  throw new Refusal(key, { slot: slotLabel(slot), person: person.nickName });
}

type Filling = Pick<Slot, 'held' | 'planned' | 'reserved'>;

/** What a slot holds or awaits by the books, frozen tools included. */
export const heldOrAwaited = ({ held, planned, reserved }: Filling) => held + planned + reserved;

/** Locks several slots within scope: first their products and any further ones, then the slots, each in id order. */
export async function lockSlots(work: Work, ids: readonly number[], productIds: readonly number[] = []) {
  const seen: Slot[] = [];
  for (const id of [...new Set(ids)].sort((a, b) => a - b)) seen.push(await visibleSlot(work, id));
  await lockRows(work.tx, 'product', [...productIds, ...seen.flatMap(({ productId }) => productId ?? [])]);

  const locked: Slot[] = [];
  for (const { id, version } of seen) {
    const slot = await lockSlot(work.tx, id);
    if (slot.version !== version) throw new Refusal('common.error.stale');
    locked.push(slot);
  }
  return locked;
}
