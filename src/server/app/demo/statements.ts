// Last month has each kind of statement line, whatever today is, and its suppliers' papers have been compared.
import { suppliers } from '@shared/catalogue/suppliers';
import { day, formatDate, hour } from '@shared/core/time';
import { dispatching } from '@shared/production/dispatching';
import { lotActions } from '@shared/production/lot-actions';
import { orderActions } from '@shared/production/order-actions';
import { partRequestActions } from '@shared/production/part-request-actions';
import { parts } from '@shared/production/parts';
import { supplierStatements } from '@shared/purchasing/statements';
import { stores } from '@shared/stock/stores';
import { found } from '@server/core/refusal';
import { monthCalendarOf, shiftMonth, type Month } from '@server/plant/months';
import { stepsOf } from '@server/production/order-access';
import { demoParts } from './production/order-book';
import type { Stage } from './stage';
import type { Story } from './timeline';

/** A customer's pins, which a supplier hardens. */
async function* hardenPins({ call, accounts, present, orgIds, after }: Stage, { beginAt }: Month): Story {
  const { admin, planner, supervisor, storekeeper, inspector } = accounts;
  yield beginAt + 7 * day + 9 * hour;
  const { id: supplierId } = await call(admin, suppliers.add, { name: '恒固热处理', note: '淬火、渗氮' });
  const operations = [{ name: '真空淬火', supplierId, leadDays: 5, price: 11 }];
  const part = { name: '定位销', drawingNumber: 'HT-1208', revision: 'A', material: 'Cr12MoV', operations };
  const { id: partId } = await call(planner, parts.add, part);
  const [{ customer }, quantity] = [demoParts.gripper, 30];
  const dueDate = formatDate(after(12 * day), present.settings.timeZone);
  const request = await call(planner, partRequestActions.add, {
    partId,
    customer,
    quantity,
    dueDate,
    orgId: orgIds.turning,
  });
  const { id } = await call(supervisor, partRequestActions.accept, request);
  const [step] = await stepsOf(present.tx, id);
  const { ids } = await call(storekeeper, dispatching.send, { lines: [{ stepId: found(step).id, quantity }] });

  yield after(4 * day);
  const back = await call(storekeeper, dispatching.receive, {
    id: found(ids[0]),
    good: quantity,
    supplierNote: 'HG-0562',
  });
  const lotId = found(back.lotId ?? undefined);
  yield after(3 * hour);
  await call(inspector, lotActions.inspect, { lotId, accepted: quantity });
  await call(storekeeper, lotActions.stockIn, { lotId, quantity, location: '成品库 B-03' });
  await call(supervisor, orderActions.finish, { id });
  await call(storekeeper, lotActions.ship, { customer, deliveryNote: 'SH-1208', lines: [{ lotId, quantity }] });
}

async function* returnADelivery({ call, accounts, storeId, storySlots, after }: Stage, { beginAt }: Month): Story {
  yield beginAt + 17 * day + 10 * hour;
  const pieces = { productId: storySlots.sentBack.product.id, quantity: 5 };
  await call(accounts.storekeeper, stores.receive, { storeroomId: storeId, note: 'SH-2291', lines: [pieces] });
  yield after(hour);
  const piles = [{ ...pieces, status: 'unused', place: 'storeroom', placeId: storeId } as const];
  await call(accounts.storekeeper, stores.sendBack, { piles, reason: '送错涂层' });
}

/** The supplier with the most lines has one that differs and one that is carried over. The last one's paper has not come. */
async function compare({ call, accounts: { supervisor } }: Stage, month: string) {
  const { rows } = await call(supervisor, supplierStatements.overview, { month });
  const [busiest, ...others] = rows.toSorted((a, b) => b.lineCount - a.lineCount);
  const of = { month, supplierId: found(busiest).supplierId };
  const { rows: lines } = await call(supervisor, supplierStatements.lines, { ...of, pageSize: 1000 });
  const [first, last] = [found(lines[0]), found(lines.at(-1))];
  const theirs = { theirGross: Math.round(first.gross * 1.05) / 100, note: '对方按新价开单' };
  await call(supervisor, supplierStatements.decide, { ...of, keys: [first.key], status: 'differing', ...theirs });
  await call(supervisor, supplierStatements.decide, { ...of, keys: [last.key], status: 'carried' });
  for (const { supplierId } of [of, ...others.slice(0, -1)])
    await call(supervisor, supplierStatements.decide, { month, supplierId, status: 'agreed' });
}

export async function* settleWithSuppliers(stage: Stage): Story {
  const calendar = await monthCalendarOf(stage.present);
  const lastMonth = calendar.named(shiftMonth(calendar.at(stage.present.now).name, -1));
  yield* hardenPins(stage, lastMonth);
  yield* returnADelivery(stage, lastMonth);
  yield Math.min(lastMonth.endAt + 14 * hour, stage.present.now);
  await compare(stage, lastMonth.name);
}
