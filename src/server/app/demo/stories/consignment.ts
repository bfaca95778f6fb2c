// A dealer keeps a shelf of inserts in the factory, and is owed for what is taken from it.
import { products } from '@shared/catalogue/products';
import { suppliers } from '@shared/catalogue/suppliers';
import { wallClock } from '@shared/core/time';
import { approvals } from '@shared/crib/approvals';
import { losses } from '@shared/crib/losses';
import { tools } from '@shared/crib/tools';
import { storerooms } from '@shared/stock/storerooms';
import { stores } from '@shared/stock/stores';
import { findRow } from '@server/core/db/rows';
import { found } from '@server/core/refusal';
import { daysAgo, everyFewDays, type Stage } from '../stage';
import type { Story } from '../timeline';

const supplierName = '无锡锐丰切削工具';

const inserts = [
  { productName: '切槽刀片', specification: 'N123G2-0300', price: 46 },
  { productName: '内螺纹刀片', specification: '11IR A60', price: 31.5 },
];

export async function* keepConsignment(stage: Stage): Story {
  const { call, accounts, stock, operators, present } = stage;
  const { admin, attendant, supervisor } = accounts;

  yield daysAgo(stage, 70, 9);
  await call(admin, suppliers.add, { name: supplierName, consigned: true, note: '寄售，按月结算领用' });
  const { orgId } = found(await findRow(present.tx, 'storeroom', stage.storeId));
  const { id: storeroomId } = await call(admin, storerooms.add, { name: '锐丰寄售货架', orgId });
  const { brandId, categoryId } = found(stock.find(({ product }) => product.form.specification === 'CNMG120408'))
    .product.form;
  const common = { kind: 'consumable', brandId, categoryId, supplierName } as const;
  const productIds: number[] = [];
  for (const form of inserts) productIds.push((await call(attendant, products.add, { ...common, ...form })).id);
  const deliver = (quantity: number, note: string) =>
    call(attendant, stores.receive, {
      storeroomId,
      note,
      lines: productIds.map((productId) => ({ productId, quantity })),
    });
  const pileOf = (index: number, quantity: number) =>
    ({
      productId: found(productIds[index]),
      status: 'unused',
      place: 'storeroom',
      placeId: storeroomId,
      quantity,
    }) as const;
  await deliver(30, 'RF-1021');

  const takeDays = everyFewDays(6, 1).slice(-11);
  // Last month's statement has a loss, whatever today is.
  const lossDay = takeDays.findLast((days) => days >= wallClock(present.now, present.settings.timeZone).date());
  for (const [round, days] of takeDays.entries()) {
    yield daysAgo(stage, days, 10);
    const [productId, userId] = [found(productIds[round % 2]), found(operators.turning[round % 2]).id];
    const job = { machineId: null, orderId: null };
    await call(attendant, tools.issue, { storeroomId, productId, userId, quantity: 2 + (round % 3), ...job });
    if (round === 6) await deliver(10, 'RF-1107');
    if (round === 8) await call(attendant, stores.sendBack, { piles: [pileOf(1, 5)], reason: '供应商调货' });
    if (days === lossDay) {
      const { id } = await call(attendant, losses.declare, { ...pileOf(0, 1), note: '盒内少一片' });
      await call(supervisor, approvals.approve, { keys: [`request-${id}`] });
    }
  }
}
