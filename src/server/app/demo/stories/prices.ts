import { supplierPrices } from '@shared/catalogue/prices';
import { suppliers } from '@shared/catalogue/suppliers';
import { day, formatDate } from '@shared/core/time';
import { found } from '@server/core/refusal';
import { daysAgo, type Stage } from '../stage';
import type { Story } from '../timeline';

/** The factory keeps its amounts without tax. A second dealer quotes for the end mills, and announces a rise. */
export async function* takeQuotations(stage: Stage): Story {
  const { call, accounts, present } = stage;
  const { supervisor } = accounts;

  yield daysAgo(stage, 50, 10);
  const dealers = await present.tx.selectFrom('supplier').selectAll().orderBy('id').limit(4).execute();
  for (const { id, name, contact, phone, address, note } of dealers)
    await call(supervisor, suppliers.edit, { id, name, contact, phone, address, note, taxRate: 13, taxBasis: 'net' });

  yield daysAgo(stage, 20, 10);
  const supplierId = found(dealers[2]).id;
  const validFrom = formatDate(stage.now() + 50 * day, present.settings.timeZone);
  const mills = stage.stock.map(({ product }) => product).filter(({ form }) => form.productName === '四刃立铣刀');
  for (const [index, { id: productId, form }] of mills.entries()) {
    const price = Math.round(form.price * (index % 2 ? 1.2 : 1.06));
    const offer = {
      supplierId,
      productId,
      quoted: 'gross',
      supplierCode: `BC-EM4-${101 + index}`,
      leadDays: 3,
    } as const;
    await call(supervisor, supplierPrices.save, { ...offer, price });
    if (index < 2) await call(supervisor, supplierPrices.save, { ...offer, price: price + 3, validFrom });
  }
}
