// Gauges and holders, which are lent over the counter; a box's barcode; and a pair of substitutes.
import { barcodes } from '@shared/catalogue/barcodes';
import { categories } from '@shared/catalogue/categories';
import { products } from '@shared/catalogue/products';
import { substitutes } from '@shared/catalogue/substitutes';
import { formatDate } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { gauges } from '@shared/stock/gauges';
import { stores } from '@shared/stock/stores';
import { found } from '@server/core/refusal';
import { reviewGaugesOf } from '@server/stock/gauges/alarms';
import { daysAgo, hoursAgo, type Stage } from '../stage';
import type { Story } from '../timeline';

const lentProducts = [
  { productName: '外径千分尺', specification: '0-25mm', price: 380, calibrationMonths: 12, quantity: 3 },
  { productName: '液压刀柄', specification: 'BT40-HC20-90', price: 1260, calibrationMonths: 0, quantity: 4 },
];

/** The days until each micrometer is due. */
const dueIn = [-3, 9, 240];

export async function* lendTools(stage: Stage): Story {
  const { call, accounts, stock, storeId: storeroomId, operators, present } = stage;
  const { attendant } = accounts;
  const dayIn = (days: number) => formatDate(daysAgo(stage, -days, 12), present.settings.timeZone);
  const named = (specification: string) =>
    found(stock.find(({ product }) => product.form.specification === specification)).product;

  yield daysAgo(stage, 40, 10);
  const insert = named('CNMG120408');
  // A prefix of 2 is for use inside a company, so this is nobody's real article number.
  await call(attendant, barcodes.attach, { productId: insert.id, code: '2000000000107', quantity: 10 });
  await call(attendant, substitutes.add, { productId: insert.id, substituteId: named('CNMG120404').id });

  const { id: categoryId } = await call(attendant, categories.add, { name: '量具和刀柄', sort: 99 });
  const { brandId, supplierName, supplierContact } = insert.form;
  const common = { kind: 'lent', loanDays: 30, categoryId, brandId, supplierName, supplierContact } as const;
  const lines = [];
  for (const { quantity, ...form } of lentProducts)
    lines.push({ productId: (await call(attendant, products.add, { ...common, ...form })).id, quantity });
  await call(accounts.storekeeper, stores.receive, { storeroomId, lines });

  for (const [index, { id }] of (await call(attendant, gauges.list, {})).rows.entries()) {
    const days = found(dueIn[index]);
    const dates = { calibratedOn: dayIn(days - 365), dueOn: dayIn(days) };
    await call(attendant, gauges.calibrate, {
      toolIds: [id],
      result: 'passed',
      certificate: `JL-${1041 + index}`,
      ...dates,
    });
  }

  yield hoursAgo(stage, 30);
  for (const { productId } of lines) await reviewGaugesOf(stage.workOf(attendant), productId);
  const userId = found(operators.milling[1]).id;
  for (const { productId } of lines)
    await call(attendant, tools.issue, { storeroomId, productId, userId, quantity: 1 });
}
