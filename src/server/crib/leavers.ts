// What a person who leaves still has: tools in use and parked, open cabinet orders, and personal slots.
import { productTitle } from '@shared/catalogue/products';
import type { Produced } from '@shared/core/api/route';
import type { Permission } from '@shared/core/permissions';
import { leaverActions, leavers, type LeaverAction } from '@shared/crib/leavers';
import { cabinetOrderTypes, nextOrderStatus, openCabinetOrderStatuses } from '@shared/crib/order-flow';
import { returnReasons, toolConditions } from '@shared/stock/tool-flow';
import type { InHandChoice } from '@shared/system/users';
import { productLabel } from '@server/catalogue/products';
import { everything, type Ownership } from '@server/core/auth/scope';
import type { Reading, Work } from '@server/core/context';
import { findRow, lockRow, lockRows } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { read } from '@server/core/endpoint';
import { found, Refusal } from '@server/core/refusal';
import { bindSlots } from '@server/stock/cabinets/binding';
import { pickPiles, pilesOf } from '@server/stock/ledger/piles';
import { slotLabel, slotsWithCabinet, stockOrg } from '@server/stock/slots/slot-access';
import { scopeFor } from '@server/system/access/data-scope';
import { chosenStaff } from '@server/system/users/outsiders';
import { ownerOf } from './cabinet-orders/order';
import { cancelOrder, reassignOrder, terminateOrder } from './cabinet-orders/steps';
import { colleagueOf, returnHeld } from './counter/hand-in';
import { handOver, takeAgain } from './loans/loans';

type User = Row<'user'>;

interface Item extends Omit<Produced<typeof leavers.held>[number], 'actions'> {
  productId?: number;
  /** Whose it is, and the permissions that each action takes there. */
  owner: Ownership;
  needs: Partial<Record<LeaverAction, readonly Permission[]>>;
  /** `work` has the scope of the action's first permission. */
  settle: (work: Work, action: LeaverAction, colleagueId: number) => Promise<unknown>;
}

/** A factory with only cabinets takes a leaver's tools into its return slots. */
const anyStoreroom = async ({ tx }: Work) =>
  Number(!!(await tx.selectFrom('storeroom').select('id').where('enabled', '=', 1).limit(1).executeTakeFirst()));

async function toolsOf(reading: Reading, person: User): Promise<Item[]> {
  const piles = await pilesOf({ ...reading, scope: everything() }, ['inUse', 'personalStorage'], { byHolder: true })
    .where('tool.holderId', '=', person.id)
    .orderBy('tool.status')
    .orderBy('id')
    .execute();
  return piles.map((pile) => {
    const { id, productId, code, quantity, claimed } = pile;
    const parked = pile.status !== 'inUse';
    const returning = [parked ? 'cutter:storage:recall' : 'cutter:tool:return', 'cutter:tool:onBehalf'] as const;
    const needs = {
      ...Object.fromEntries(returnReasons.values.map((reason) => [reason, returning])),
      handOver: [parked ? 'cutter:tool:takeAgain' : 'cutter:tool:take', 'cutter:tool:onBehalf'],
    } as const;
    return {
      key: `tools-${id}-${quantity}`,
      kind: parked ? 'parked' : 'inUse',
      name: productTitle(pile),
      detail: [
        code,
        pile.condition !== 'new' && reading.t(toolConditions.label(pile.condition)),
        parked && pile.placeName,
      ]
        .filter(Boolean)
        .join(' · '),
      quantity,
      claimed,
      productId,
      owner: { orgId: person.orgId, ownerId: person.id },
      needs: claimed ? {} : needs,
      async settle(work, action, colleagueId) {
        // They are this person's wherever they lie, and the person is within the caller's scope.
        const held = await pickPiles({ ...work, scope: everything() }, [{ ...pile, codes: code ? [code] : null }]);
        const product = await lockRow(work.tx, 'product', productId);
        const reason = returnReasons.values.find((one) => one === action);
        if (reason)
          return returnHeld(work, { product, person, held }, { reason, overCounter: await anyStoreroom(work) });
        const loan = { product, person: await colleagueOf(work, person, colleagueId) };
        return (parked ? takeAgain : handOver)(work, held, loan);
      },
    };
  });
}

async function ordersOf({ db, t }: Reading, person: User): Promise<Item[]> {
  const orders = await db
    .selectFrom('workOrder')
    .selectAll()
    .where('status', 'in', openCabinetOrderStatuses)
    .where((eb) => eb.or({ receiverId: person.id, holderId: person.id }))
    .orderBy('id')
    .execute();
  return orders.map((order) => {
    const { id } = order;
    const begun = !nextOrderStatus(order, 'cancel');
    return {
      key: `order-${id}`,
      kind: 'order',
      name: `${order.code} ${order.name}`,
      detail: t(cabinetOrderTypes.label(order.type)),
      quantity: null,
      claimed: 0,
      owner: ownerOf(order),
      needs: {
        // An order about the leaver's own tools is of no use to anyone else.
        ...(nextOrderStatus(order, 'reassign') &&
          order.holderId !== person.id && { handOver: ['cutter:workOrder:reassign'] }),
        close: [begun ? 'cutter:workOrder:terminate' : 'cutter:workOrder:cancel'],
      },
      settle(work, action, receiverId) {
        if (action === 'handOver') return reassignOrder(work, { id, receiverId });
        const reason = work.t('leaver.hasLeft', { name: person.nickName });
        return begun ? terminateOrder(work, { id, reason }) : cancelOrder(work, { id });
      },
    };
  });
}

async function slotsOf({ db }: Reading, person: User): Promise<Item[]> {
  const slots = await slotsWithCabinet(db)
    .leftJoin('product', 'product.id', 'slot.productId')
    .selectAll('slot')
    .select(['cabinet.name as cabinetName', 'productName', 'specification', 'brandLabel', stockOrg.as('stockOrgId')])
    .where((eb) => eb.and({ 'slot.occupantId': person.id, 'slot.retired': 0 }))
    .orderBy('slot.id')
    .execute();
  return slots.map((slot) => {
    const { id, purpose, productId, maxQty, threshold, orgId } = slot;
    return {
      key: `slot-${id}`,
      kind: 'slot',
      name: slotLabel(slot),
      detail: productLabel(slot),
      quantity: null,
      claimed: 0,
      owner: { orgId: slot.stockOrgId, ownerId: person.id },
      needs: { handOver: ['cutter:slot:bind'] },
      settle: (work, _, occupantId) =>
        bindSlots(work, { slotIds: [id], purpose, productId, maxQty, threshold, orgId, occupantId }),
    };
  });
}

/** Gives the function that lists the actions that the actor may take on an item. */
async function rightsOver({ db, actor }: Reading, items: readonly Item[]) {
  const permissions = new Set(items.flatMap(({ needs }) => Object.values(needs).flat()));
  const scopes = new Map<Permission, Reading['scope']>();
  for (const permission of permissions) scopes.set(permission, await scopeFor(db, actor, permission));
  return ({ needs, owner }: Item) =>
    leaverActions.values.filter((action) => needs[action]?.every((one) => scopes.get(one)?.covers(owner)));
}

export const leaverEndpoint = read(leavers.held, async (reading, { userId }) => {
  const person = found(await findRow(reading.db, 'user', userId));
  reading.scope.require({ orgId: person.orgId, ownerId: userId });
  const items: Item[] = [];
  for (const list of [toolsOf, ordersOf, slotsOf]) items.push(...(await list(reading, person)));
  const actionsOn = await rightsOver(reading, items);
  return items.map((item) => Object.assign(item, { actions: actionsOn(item) }));
});

/** Orders go first and slots last, as locks are taken everywhere. By then the slots are free of parked tools. */
export async function settleLeaver(work: Work, person: User, choices: readonly InHandChoice[]) {
  const { tx, actor } = work;
  const items: Item[] = [];
  for (const list of [ordersOf, toolsOf, slotsOf]) items.push(...(await list(work, person)));
  const chosen = new Map(choices.map((choice) => [choice.key, choice]));
  const due = items.filter(({ key }) => chosen.has(key));
  if (due.length < chosen.size) throw new Refusal('leaver.error.changed', { name: person.nickName });
  const actionsOn = await rightsOver(work, due);

  const firstTools = due.find(({ productId }) => productId);
  const productIds = due.flatMap(({ productId }) => productId ?? []);
  for (const item of due) {
    const { action: wanted, userId } = found(chosen.get(item.key));
    const action = actionsOn(item).find((one) => one === wanted);
    const [permission] = (action && item.needs[action]) ?? [];
    if (!action || !permission) throw new Refusal('leaver.error.notPossible', { item: item.name });
    if (action === 'handOver' && !userId) throw new Refusal('leaver.error.needsColleague', { item: item.name });
    if (action === 'handOver' && userId === person.id) throw new Refusal('tool.error.sameHolder');
    if (action === 'handOver') await chosenStaff(tx, userId ?? 0, 'inHand');
    if (item === firstTools) await lockRows(tx, 'product', productIds);
    await item.settle({ ...work, scope: await scopeFor(tx, actor, permission) }, action, userId ?? 0);
  }
}
