import { newOrders } from '@shared/crib/new-orders';
import { demoPassword, demoSupplier } from '@shared/system/demo';
import { hashPassword } from '@server/core/auth/secrets';
import { companyOf } from '@server/system/access/data-scope';
import { insertUser } from '@server/system/users/accounts';
import { isOpenSlot, slotsWithCabinet } from '@server/stock/slots/slot-access';
import { isLow, slotRoom } from '@server/stock/slots/slot-figures';
import { beingReplenished } from '@server/crib/cabinet-orders/replenish';
import { hoursAgo, type Stage } from '../stage';
import type { Story } from '../timeline';

/** A dealer's representative gets an account, and has a slot to top up that is not yet low. */
export async function* inviteASupplier(stage: Stage): Story {
  yield hoursAgo(stage, 0.02);
  const work = stage.workOf(stage.accounts.admin);
  const slot = await slotsWithCabinet(work.tx)
    .innerJoin('product', 'product.id', 'slot.productId')
    .innerJoin('supplier', 'supplier.id', 'product.supplierId')
    .select(['slot.id', 'product.supplierId', slotRoom.as('room')])
    .where(isOpenSlot)
    .where((eb) => eb.and({ 'slot.planned': 0, 'product.kind': 'consumable', 'product.enabled': 1 }))
    .where((eb) => eb.and([eb.not(isLow), eb(slotRoom, '>', 0), eb('slot.id', 'not in', beingReplenished(work.tx))]))
    .orderBy('supplier.consigned', 'desc')
    .orderBy('supplier.id')
    .orderBy('slot.onHand', 'desc')
    .orderBy('slot.id')
    .executeTakeFirstOrThrow();
  const receiverId = await insertUser(
    work,
    {
      orgId: await companyOf(work.tx),
      supplierId: slot.supplierId,
      userName: demoSupplier,
      nickName: '供应商业务员',
      // The password is public, so a costly hash would only slow the start.
      passwordHash: await hashPassword(demoPassword, { N: 1024, r: 8, p: 1 }),
    },
    [],
  );
  const lines = [{ slotId: slot.id, quantity: slot.room }];
  await stage.call(stage.accounts.attendant, newOrders.replenish, { name: '供应商上门补货', receiverId, lines });
}
