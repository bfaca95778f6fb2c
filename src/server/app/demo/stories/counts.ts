import { formatTime, hour, minute } from '@shared/core/time';
import { approvals } from '@shared/crib/approvals';
import { counts } from '@shared/crib/counts';
import { tools } from '@shared/crib/tools';
import type { DemoSlot } from '../cabinets';
import { daysAgo, hoursAgo, type Stage } from '../stage';
import type { Story } from '../timeline';
import { giveBack, machinist } from './loans';
import { openEntries } from './returns';

interface Counting {
  cabinetId: number;
  note: string;
  /** How many more than the books say are found in these slots. */
  differences?: [DemoSlot, number][];
  /** Leaves the count open after so many lines. */
  stopAfter?: number;
}

async function* count(stage: Stage, { cabinetId, note, differences = [], stopAfter }: Counting): Story {
  const { call } = stage;
  const { storekeeper } = stage.accounts;
  const { id } = await call(storekeeper, counts.start, { cabinetId, note });
  for (const line of (await call(storekeeper, counts.sheet, { id })).slice(0, stopAfter)) {
    yield stage.after(minute);
    const difference = differences.find(([{ product }]) => product.id === line.productId)?.[1];
    const counted = difference ? (line.book ?? 0) + difference : 'matches';
    await call(storekeeper, counts.enter, { id: line.id, counted });
  }
  if (!stopAfter) await call(storekeeper, counts.submit, { id });
}

export async function* countStock(stage: Stage): Story {
  const { shortEarlier, short, surplus, orderShort, replaced } = stage.storySlots;
  yield daysAgo(stage, 59, 15);
  yield* count(stage, { cabinetId: orderShort.cabinetId, note: '月度盘点' });

  yield daysAgo(stage, 29, 13);
  yield* count(stage, { cabinetId: shortEarlier.cabinetId, note: '月度盘点', differences: [[shortEarlier, -3]] });
  yield stage.after(2 * hour);
  const keys = (await openEntries(stage)).filter(({ kind }) => kind === 'shortage').map(({ key }) => key);
  await stage.call(stage.accounts.supervisor, approvals.approve, { keys, note: '已复盘，确认短缺' });
  // The night shift's slip for two of the three turns up.
  yield stage.after(20 * hour);
  const occurredAt = formatTime(daysAgo(stage, 29, 3), stage.present.settings.timeZone);
  const loan = {
    person: machinist(stage, shortEarlier, 5),
    slot: shortEarlier,
    productId: shortEarlier.product.id,
    quantity: 2,
  };
  const slip = { slotId: loan.slot.id, quantity: loan.quantity, userId: loan.person.id, occurredAt };
  await stage.call(stage.accounts.attendant, tools.take, slip);
  yield stage.after(26 * hour);
  await giveBack(stage, loan, 'scrap');

  yield hoursAgo(stage, 22);
  const differences: Counting['differences'] = [
    [short, -2],
    [surplus, 1],
  ];
  yield* count(stage, { cabinetId: short.cabinetId, note: '月度盘点', differences });

  yield hoursAgo(stage, 0.6);
  yield* count(stage, { cabinetId: replaced.cabinetId, note: '抽查', stopAfter: 11 });
}
