import type { Work } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import { passAudit } from '@server/crib/approvals/audit';
import { createTools, moveTools } from '@server/crib/ledger/move';
import { atGrinder, inStoreroom } from '@server/crib/ledger/position';
import { toolsAt } from '@server/crib/ledger/tools-at';
import { loadSlot } from '@server/crib/plans/load';
import type { Stage } from './stage';

async function receive(work: Work, { storeId, orgIds }: Stage, productId: number, quantity: number) {
  const { price: cost, supplierName } = await lockRow(work.tx, 'product', productId);
  const to = { status: 'unused', ...inStoreroom(storeId) } as const;
  await createTools(
    work,
    { productId, quantity, cost, supplierName, batch: '', condition: 'new' },
    { action: 'receive', to, orgId: orgIds.stores },
  );
}

export async function goLive(stage: Stage, now: number) {
  const work = stage.at(now, stage.accounts.storekeeper);
  for (const slot of [...stage.slots.stock, ...stage.slots.personal])
    await loadSlot(work, { slotId: slot.id, quantity: slot.maxQty });
  for (const slot of stage.slots.stock.filter((_, index) => index % 3 !== 0))
    await receive(work, stage, slot.product.id, Math.ceil(slot.maxQty / 2));
}

export async function auditReturns({ at, accounts, backRoomId }: Stage, now: number) {
  const work = at(now, accounts.attendant);
  const waiting = await work.tx.selectFrom('tool').selectAll().where('status', '=', 'unconfirmed').execute();
  for (const [reason, alike] of Map.groupBy(waiting, (tool) => tool.returnReason ?? 'scrap')) {
    const passed = await passAudit(work, alike, reason, accounts.attendant.id);
    await moveTools(work, passed, {
      action: 'collect',
      to: { status: passed[0]?.status ?? 'scrap', ...inStoreroom(backRoomId) },
    });
  }
}

export async function clearBackRoom({ at, accounts, backRoomId, storeId }: Stage, now: number) {
  const work = at(now, accounts.attendant);
  const [store, backRoom] = [inStoreroom(storeId), inStoreroom(backRoomId)];
  await moveTools(work, await toolsAt(work.tx, atGrinder, 'grinding').execute(), {
    action: 'receiveBack',
    to: { status: 'repaired', ...store },
    cost: 1800,
    changes: (tool) => ({ condition: 'reground', regrinds: tool.regrinds + 1 }),
  });
  await moveTools(work, await toolsAt(work.tx, backRoom, 'grinding').execute(), {
    action: 'sendOut',
    to: { status: 'grinding', ...atGrinder },
  });
  await moveTools(work, await toolsAt(work.tx, backRoom, 'takenIncorrectly').execute(), {
    action: 'putBack',
    to: { status: 'unused', ...store },
  });
  await moveTools(work, await toolsAt(work.tx, backRoom, 'changeLine').execute(), {
    action: 'putBack',
    to: { status: 'unused', ...store },
    cost: 0,
    changes: () => ({ condition: 'used' }),
  });
}

export async function refill(stage: Stage, now: number) {
  const work = stage.at(now, stage.accounts.storekeeper);
  const low = await work.tx
    .selectFrom('slot')
    .selectAll()
    .where('productId', 'is not', null)
    .whereRef('onHand', '<=', 'threshold')
    .execute();
  for (const { id: slotId, productId, maxQty, onHand } of low) {
    await receive(work, stage, productId ?? 0, maxQty - onHand);
    await loadSlot(work, { slotId, quantity: maxQty - onHand, storeroomId: stage.storeId });
  }
}
