import { expect } from 'vitest';
import { pileOf } from '@shared/stock/piles';
import { regrinding } from '@shared/crib/regrinding';
import { returns } from '@shared/crib/returns';
import { slots } from '@shared/stock/slots';
import { stockCheck } from '@shared/stock/stock-check';
import type { ReturnReason } from '@shared/stock/tool-flow';
import { tools } from '@shared/crib/tools';
import { passAudit } from '@server/crib/loans/audit';
import { voidMovement } from '@server/crib/ledger';
import { startShop } from './shop';

/** A shop with one stocked slot, one storeroom and one operator, and short ways to bring tools back. */
export async function startReturnsShop(stock = {}) {
  const shop = await startShop();
  const { admin, db, act, given, clock } = shop;
  const stocked = await given.stockedSlot({ onHand: 10, ...stock });
  const storeroom = await given.storeroom();
  const worker = await given.user({ role: 'operator' });
  const toolsNamed = (codes: string[]) => db.selectFrom('tool').selectAll().where('code', 'in', codes).orderBy('id');

  /** Takes, uses for `usedFor` milliseconds, returns and audits. Gives the codes. */
  async function cameBack(
    reason: ReturnReason,
    quantity: number,
    { audited = true, usedFor = 0, from = stocked, by = worker } = {},
  ) {
    await admin.call(tools.take, { slotId: from.slotId, quantity, userId: by.id });
    clock.advance(usedFor);
    const back = await admin.call(tools.return, { reason, productId: from.productId, quantity, userId: by.id });
    const codes = back.tools.map(({ code }) => code);
    const returned = await toolsNamed(codes).execute();
    if (audited) await act((work) => passAudit(work, returned, reason, admin.id));
    return codes;
  }

  const latest = () => db.selectFrom('movement').selectAll().orderBy('id', 'desc').executeTakeFirstOrThrow();

  /** What voiding has to bring back. */
  const state = async () => ({
    tools: await db.selectFrom('tool').selectAll().orderBy('id').execute(),
    slots: await db.selectFrom('slot').select(['held', 'onHand', 'planned', 'blocked']).orderBy('id').execute(),
  });

  /** Does something, voids all that it booked, and expects to be back at the start with a clean stock check. */
  async function expectVoidable(action: () => Promise<unknown>) {
    const [before, { id: last }] = [await state(), await latest()];
    await action();
    expect(await state()).not.toEqual(before);
    const booked = await db.selectFrom('movement').select('id').where('id', '>', last).orderBy('id', 'desc').execute();
    for (const { id } of booked) await act((work) => voidMovement(work, { id, note: 'Slip' }));
    expect(await state()).toEqual(before);
    expect((await admin.call(stockCheck, {})).differences).toEqual([]);
  }

  const returned = async (filters = {}) => (await admin.call(returns.list, filters)).rows;
  const regrinds = async (filters = {}) => (await admin.call(regrinding.list, filters)).rows;
  return {
    ...shop,
    ...stocked,
    stocked,
    storeroom,
    storeroomId: storeroom.id,
    worker,
    cameBack,
    latest,
    state,
    expectVoidable,
    returned,
    regrinds,
    toolsNamed: (codes: string[]) => toolsNamed(codes).execute(),
    returnedPiles: async (filters = {}) => (await returned(filters)).map((row) => pileOf(row)),
    regrindPiles: async (filters = {}, wanted?: number) => (await regrinds(filters)).map((row) => pileOf(row, wanted)),
    returnSlot: async () =>
      (await admin.call(slots.grid, { id: stocked.cabinet.id })).slots.find(({ side }) => side === 'return'),
  };
}
