import { products } from '@shared/catalogue/products';
import { stores } from '@shared/stock/stores';
import { found } from '@server/core/refusal';
import { daysAgo, type Stage } from '../stage';
import type { Story } from '../timeline';

/** Two products that came again under a dealer's codes: one in another spelling, and one under a shorter name. */
export async function* enterProductsTwice(stage: Stage): Story {
  const { call, accounts, storeId: storeroomId } = stage;
  const formOf = (name: string) =>
    found(stage.stock.find(({ product }) => product.form.productName === name)).product.form;
  const [mill, reamer] = [formOf('四刃立铣刀'), formOf('机用铰刀')];

  yield daysAgo(stage, 12, 15);
  const specification = mill.specification?.replace('Φ', 'D').replaceAll('×', '*');
  const { id } = await call(accounts.supervisor, products.add, {
    ...mill,
    specification,
    materialCode: 'RF-40217',
    minStock: 0,
  });
  await call(accounts.storekeeper, stores.receive, { storeroomId, lines: [{ productId: id, quantity: 6 }] });
  await call(accounts.supervisor, products.add, {
    ...reamer,
    productName: '铰刀',
    materialCode: 'BC-7731',
    minStock: 0,
  });
}
