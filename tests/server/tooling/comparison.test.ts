// The expected figures were worked out apart from the code. docs/tool-life.md goes through the first case.
import { expect, test } from 'vitest';
import { categories } from '@shared/catalogue/categories';
import { machines } from '@shared/plant/machines';
import { stores } from '@shared/stock/stores';
import { comparisons } from '@shared/tooling/comparison';
import { toolLists } from '@shared/tooling/tool-lists';
import { install } from '@server/system/install';
import type { Client } from '../../support/client';
import { isLong } from '../../support/long-run';
import { routedPages } from '../../support/routers';
import { startShop } from '../../support/shop';
import { bookTrial } from '../../support/trial';

async function start() {
  const shop = await startShop();
  const { admin, clock } = shop;
  return {
    ...shop,
    trial: (more = {}) => bookTrial(admin, { now: clock.now, ...more }),
    compare: async ({ operationId }, more = {}) =>
      (await admin.call(comparisons.get, { operationId, ...more })).comparison,
    linesOf: async ({ partId }) => (await admin.call(toolLists.get, { id: partId })).lines,
  };
}

const near = (amount: number, least: number, most: number, digits: number) => ({
  amount: expect.closeTo(amount, digits),
  least: expect.closeTo(least, digits),
  most: expect.closeTo(most, digits),
});

test.runIf(isLong)(
  'the tool that costs less for each piece wins, unless its cycle time costs more than it saves',
  async () => {
    const { admin, given, trial, compare, linesOf } = await start();
    const booked = await trial({ tried: { product: { cuttingEdges: 4 } } });
    const { operationId, oldId, triedId, machineId, storeroomId } = booked;

    // Both spreads are √50. The errors are 0.40 × 2.89 ÷ 100 and 0.25 × 2.89 ÷ 200, and t is 2.450 at 5.97 degrees of freedom.
    const saving = {
      verdict: 'saving',
      cycleTime: 'noRate',
      difference: near(0.15, 0.1203, 0.1797, 4),
      // 1,800 pieces × 365 ÷ 30.
      yearlyPieces: 21_900,
      scaledFromDays: 30,
      yearlySaving: near(3285, 2635, 3935, -0.5),
    };
    expect(await admin.call(comparisons.offered, {})).toMatchObject([saving]);
    expect(await compare(booked)).toMatchObject({
      ...saving,
      sides: [
        { productId: triedId, isListed: false, tools: 6, piecesPerEdge: 200, spread: 7.07, seconds: 15, total: 0.25 },
        { productId: oldId, isListed: true, tools: 6, piecesPerEdge: 100, spread: 7.07, seconds: 12, total: 0.4 },
      ],
    });
    expect(await compare(booked, { yearlyPieces: 1000 })).toMatchObject({
      yearlySaving: { amount: 150 },
      scaledFromDays: null,
    });

    // At ¥360 an hour a second costs 0.10, and at ¥180 the three seconds just eat up the saving.
    const { hourlyRate: _none, version: _version, ...machine } = await admin.call(machines.get, { id: machineId });
    await admin.call(machines.edit, { ...machine, hourlyRate: 360 });
    await admin.call(machines.edit, machine);
    expect((await admin.call(comparisons.offered, {}))[0]).toMatchObject({
      verdict: 'saving',
      cycleTime: 'counted',
      hourlyRate: 360,
      yearlySaving: { amount: 3285 },
      sides: [
        { productId: oldId, machineCost: 1.2, total: 1.6 },
        { productId: triedId, machineCost: 1.5, total: 1.75 },
      ],
    });
    expect(await compare(booked, { hourlyRate: 180 })).toMatchObject({
      verdict: 'unclear',
      cheaperToolId: triedId,
      moreTools: null,
    });
    await admin.call(machines.edit, { ...machine, hourlyRate: null });

    // (10 × 54 + 30 × 62) ÷ 40. Free samples do not count.
    for (const [quantity, price] of [
      [10, 54],
      [30, 62],
      [5, 0],
    ])
      await admin.call(stores.receive, { storeroomId, lines: [{ productId: triedId, quantity, price }] });
    expect((await compare(booked))?.sides[0]).toMatchObject({ price: 60, isPricePaid: true, toolCost: 0.3 });

    const permissions = ['cutter:cost:list'];
    const neighbour = await given.user({ orgId: await given.org(), dataScope: '3', permissions });
    expect(await neighbour.call(comparisons.offered, {})).toEqual([]);
    expect(await neighbour.call(comparisons.get, { operationId })).toEqual({ products: [], comparison: null });
    for (const [more, error] of [
      [{ firstId: oldId, secondId: oldId }, 'comparison.error.sameProduct'],
      [{ firstId: (await given.product()).id }, 'comparison.error.notUsed'],
    ] as const)
      expect(await admin.attempt(comparisons.get, { operationId, ...more })).toMatchObject({ error });

    // Its 200 pieces are 50 on each of four edges.
    const adopting = { operationId, productId: triedId, insteadOfId: oldId };
    expect(await (await given.user({ permissions })).attempt(comparisons.adopt, adopting)).toMatchObject({ code: 403 });
    await admin.call(comparisons.adopt, adopting);
    expect(await linesOf(booked)).toMatchObject([{ tNumber: 1, productId: triedId, edges: 4, piecesPerEdge: 50 }]);
    expect(await admin.attempt(comparisons.adopt, adopting)).toMatchObject({ error: 'comparison.error.listed' });
    expect((await compare(booked))?.sides).toMatchObject([
      { isListed: true, piecesPerEdge: 50, toolCost: 0.3 },
      { isListed: false, toolCost: 0.4 },
    ]);
  },
);

test.runIf(isLong)(
  'savings come first, and a close or thin trial names no winner and says how many tools it lacks',
  async () => {
    const { admin, trial, compare, linesOf } = await start();
    const few = await trial({ partName: 'Few', tried: { lives: [200, 200] } });
    const close = await trial({
      partName: 'Close',
      tried: { lives: [95, 105, 115, 100, 110, 105], product: { price: 40 } },
    });
    const free = await trial({ partName: 'Free', tried: { product: { price: 0 } } });
    await trial({ partName: 'Small', tried: { product: { price: 60 } } });
    const { id: categoryId } = await admin.call(categories.add, { name: 'Inserts', sort: 0 });
    const unlike = (specification: string, more = {}) => ({ product: { specification, ...more } });
    const [old, tried] = [unlike('A', { categoryId }), unlike('B', { categoryId })];
    const unlisted = await trial({ partName: 'Unlisted', listed: false, old, tried });
    const apart = await trial({ partName: 'Apart', old: unlike('C'), tried: unlike('D') });

    expect(await admin.call(comparisons.offered, {})).toMatchObject([
      { partName: 'Unlisted', verdict: 'saving' },
      { partName: 'Small', verdict: 'saving', yearlySaving: { amount: 2190 } },
      // The difference is 0.01905 and its error 0.01561, which takes (2.8 × 0.01561 ÷ 0.01905)² = 5.26 times six tools.
      {
        operationId: close.operationId,
        verdict: 'unclear',
        moreTools: 26,
        difference: near(0.019, -0.0158, 0.0539, 3),
      },
      { operationId: few.operationId, verdict: 'tooFew', moreTools: 3, yearlySaving: null },
      { operationId: free.operationId, verdict: 'noPrice', yearlySaving: null },
    ]);
    expect(await compare(few, { hourlyRate: 100 })).toMatchObject({ cycleTime: 'tooFewReports' });
    expect(await compare(apart, { firstId: apart.triedId, secondId: apart.oldId })).toMatchObject({
      sides: [{ productId: apart.triedId, tools: 6 }, { tools: 5 }],
    });

    const adopt = ({ operationId, oldId, triedId }) =>
      admin.attempt(comparisons.adopt, { operationId, productId: triedId, insteadOfId: oldId });
    expect(await adopt(few)).toMatchObject({ error: 'comparison.error.noLife' });
    await adopt(unlisted);
    expect(await linesOf(unlisted)).toMatchObject([{ productId: unlisted.triedId, piecesPerEdge: 200 }]);
  },
  60_000,
);

test.runIf(isLong)('after an upgrade the new views go to just the roles that could see tool cost', async () => {
  const { given, act, services, clock } = await start();
  const own = await given.user({ permissions: ['cutter:cost:list'] });
  const supervisor = await given.user({ role: 'supervisor' });
  await act(async ({ tx }) => {
    const views = tx.selectFrom('menu').select('id').where('permissions', '=', 'cutter:cost:list');
    await tx.deleteFrom('roleMenu').where('menuId', 'in', views).where('roleId', '<>', own.roleId).execute();
    await tx.deleteFrom('menu').where('builtInKey', 'in', ['pieceCost', 'comparison']).execute();
  });
  await install(services, false, clock.now);
  await act(async ({ changed }) => changed('menu'));

  const titlesOf = async (client: Client) => (await routedPages(client)).map(({ title }) => title);
  expect(await titlesOf(own)).toEqual(expect.arrayContaining(['Cost per piece', 'Compare tools']));
  expect(await titlesOf(supervisor)).not.toContain('Compare tools');
});
