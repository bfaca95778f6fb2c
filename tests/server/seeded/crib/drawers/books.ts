// What the books must say of the floor.
import { expect } from 'vitest';
import { toolCost } from '@shared/tooling/cost';
import { months } from '@shared/plant/months';
import { statement } from '@shared/stock/statement';
import { stockCheck } from '@shared/stock/stock-check';
import { startOfNextMonth, wallTime } from '../calendar';
import type { Floor } from './floor';

const datesOf = (month: string) => {
  const end = startOfNextMonth(Date.parse(`${month}-15`));
  return { beginTime: `${month}-01`, endTime: wallTime(end - 1).slice(0, 10) };
};

export function booksOf({ shop, clientOf, manager, workshops, drawers, taken, missing }: Floor) {
  const printed = new Map<string, unknown>();

  /** As the manager and as each workshop's supervisor see it. */
  async function print(month: string) {
    const sheets = [];
    for (const id of [manager, ...workshops.map(({ supervisor }) => supervisor)]) {
      const client = await clientOf(id);
      sheets.push(
        await client.call(statement.sheet, { month }),
        await client.call(toolCost.person.list, datesOf(month)),
        await client.call(toolCost.product.list, datesOf(month)),
      );
    }
    return sheets;
  }
  const allMonths = async () => (await (await clientOf(manager)).call(months.list, { pageSize: 50 })).rows.toReversed();

  /** Prints each month that has closed, and finds the earlier ones as they were printed. */
  async function expectClosedMonthsUnchanged() {
    for (const { month } of (await allMonths()).filter(({ status }) => status === 'closed')) {
      const sheets = await print(month);
      expect(sheets, `the closed month ${month}`).toEqual(printed.get(month) ?? sheets);
      printed.set(month, sheets);
    }
  }

  async function closeByHand() {
    const due = (await allMonths()).find(({ canClose }) => canClose);
    if (due) await (await clientOf(manager)).call(months.close, { month: due.month });
    await expectClosedMonthsUnchanged();
  }

  async function expectDrawers() {
    const stock = await shop.db.selectFrom('tool').selectAll().where('status', '=', 'unused').execute();
    const booked = drawers.map(({ name, place, placeId, productId, marked }) => {
      const there = stock.filter(
        (tool) => tool.place === place && tool.placeId === placeId && tool.productId === productId,
      );
      return [name, there.map(({ code, frozen }) => (frozen ? 'frozen' : marked ? code : '')).sort()];
    });
    const real = drawers.map(({ name, pieces }) => [name, pieces.toSorted()]);
    expect(Object.fromEntries(booked), 'the books against the drawers').toEqual(Object.fromEntries(real));
    expect((await (await clientOf(manager)).call(stockCheck, {})).differences).toEqual([]);
  }

  /** Over all months: everyone has paid for what they took, and only what is really gone has been written off. */
  async function expectCharges() {
    const client = await clientOf(manager);
    const charged = new Map<number, number>();
    let [lost, closing] = [0, 0];
    for (const { month } of await allMonths()) {
      const totals = await client.call(statement.totals, { month });
      expect(totals.openingQty, `the opening of ${month}`).toBe(closing);
      [lost, closing] = [lost + totals.lostQty - totals.surplusQty, totals.closingQty];
      for (const row of (await client.call(toolCost.person.list, datesOf(month))).rows)
        charged.set(row.id, (charged.get(row.id) ?? 0) + row.taken);
    }
    expect(charged).toEqual(taken);
    expect({ lost, closing }).toEqual({
      lost: missing.pieces,
      closing: drawers.flatMap(({ pieces }) => pieces).length,
    });
    expect([...printed.keys()], 'closed months').toContain('2026-01');
  }

  return { expectClosedMonthsUnchanged, closeByHand, expectDrawers, expectCharges };
}
