// What the dialogs for a new order offer.
import { sql } from 'kysely';
import { administratorRole } from '@shared/core/permissions';
import { newOrders } from '@shared/crib/new-orders';
import { productNamed } from '@server/catalogue/product-named';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { read } from '@server/core/endpoint';
import { serveOptions } from '@server/core/lists/options';
import { found } from '@server/core/refusal';
import { markedCode } from '@server/stock/ledger/piles';
import { holdsReturns, slotInScope, slotsWithCabinet } from '@server/stock/slots/slot-access';
import { isLow, slotAvailable, slotRoom } from '@server/stock/slots/slot-figures';
import { awaitingCollection } from './collect';
import { heldForOrders } from './promised';
import { beingReplenished } from './replenish';

function receivers({ db, scope }: Reading) {
  const granting = db
    .selectFrom('roleMenu')
    .innerJoin('menu', 'menu.id', 'roleMenu.menuId')
    .select('roleMenu.roleId')
    .where('menu.enabled', '=', 1)
    .where('menu.permissions', 'like', '%cutter:workOrder:accept%');
  const able = db
    .selectFrom('userRole')
    .innerJoin('role', 'role.id', 'userRole.roleId')
    .select('userRole.userId')
    .where('role.enabled', '=', 1)
    .where((eb) => eb.or([eb('role.key', '=', administratorRole), eb('role.id', 'in', granting)]));
  return db
    .selectFrom('user')
    .select(['id as value', 'nickName as label', 'userName as hint', 'initials as terms', 'enabled'])
    .where('id', 'in', able)
    .where('supplierId', 'is', null)
    .where((eb) => scope.filter(eb.ref('orgId'), eb.ref('id')));
}

/** A supplier's user serves every workshop. */
const refillers = (reading: Reading) =>
  receivers(reading).unionAll(
    reading.db
      .selectFrom('user')
      .innerJoin('supplier', 'supplier.id', 'user.supplierId')
      .select(['user.id as value', 'nickName as label', 'supplier.name as hint', 'user.initials as terms'])
      .select('user.enabled')
      .where('supplier.enabled', '=', 1),
  );

async function slotsToServe({ db, scope }: Reading, { id }: { id: number }) {
  const slots = slotsWithCabinet(db)
    .select(['slot.id as slotId', 'slot.position'])
    .where('slot.cabinetId', '=', id)
    .where(slotInScope(scope))
    .orderBy('slot.id');
  const low = sql<number>`case when ${isLow} then 1 else 0 end`;
  return {
    toFill: await slots
      .innerJoin('product', 'product.id', 'slot.productId')
      .select(['slot.onHand', productNamed<string>('product').as('product'), slotRoom.as('room'), low.as('low')])
      .select(slotAvailable.as('available'))
      .where((eb) => eb.and({ 'slot.enabled': 1, 'slot.blocked': 0, 'slot.planned': 0, 'product.enabled': 1 }))
      .where(slotRoom, '>', 0)
      .where('slot.id', 'not in', beingReplenished(db))
      .execute(),
    toEmpty: await slots
      .select('slot.held')
      .where(holdsReturns)
      .where('slot.held', '>', 0)
      .where('slot.id', 'not in', awaitingCollection(db))
      .execute(),
  };
}

async function heldBy({ db, scope }: Reading, { id }: { id: number }) {
  scope.require({ orgId: found(await findRow(db, 'user', id)).orgId, ownerId: id });
  const promised = (await heldForOrders(db, id)).flatMap((tool) => (tool.promisedTo ? tool.id : []));
  return db
    .selectFrom('tool')
    .innerJoin('product', 'product.id', 'tool.productId')
    .select(['product.id as productId', productNamed<string>('product').as('product'), markedCode.as('code')])
    .select(({ fn }) => [fn.min('tool.id').as('id'), fn.countAll<number>().as('quantity')])
    .where((eb) => eb.and({ place: 'person', placeId: id, status: 'inUse', frozen: 0 }))
    .where('tool.id', 'not in', [0, ...promised])
    .groupBy(['product.id', markedCode])
    .orderBy('product.nameOrder')
    .orderBy('product.specificationOrder')
    .orderBy((eb) => eb.fn.min('tool.id'))
    .execute();
}

export const choiceEndpoints = [
  serveOptions(newOrders.receivers, receivers),
  serveOptions(newOrders.refillers, refillers),
  read(newOrders.slots, slotsToServe),
  read(newOrders.held, heldBy),
];
