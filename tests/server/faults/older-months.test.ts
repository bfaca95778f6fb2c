import { expect, test } from 'vitest';
import { toolCost } from '@shared/tooling/cost';
import { months } from '@shared/plant/months';
import { statement } from '@shared/stock/statement';
import { demoPassword } from '@shared/system/demo';
import { session } from '@shared/system/session';
import { factoryFile, unpackFactory } from '../../fixtures/stored';
import { clientOver } from '../../support/client';
import { onPostgres } from '../../support/databases';
import { startShop } from '../../support/shop';
import { copiedToPostgres } from './stored-factory';

test("an upgraded factory's earlier months close with the figures that they had, and its supervisor can reopen one", async () => {
  const stored = unpackFactory(factoryFile(12));
  const shop = await startShop({ location: onPostgres() ? await copiedToPostgres(stored.file) : stored });
  const signedIn = await shop.anonymous.call(session.signIn, { username: 'supervisor', password: demoPassword });
  const supervisor = clientOver(shop.send, signedIn.access_token);

  expect((await supervisor.call(months.list, {})).rows).toMatchObject([
    { month: '2026-03', status: 'running' },
    ...['2026-02', '2026-01', '2025-12'].map((month) => ({ month, status: 'closed' })),
  ]);
  // Added up from the stored ledger, by the time of each movement.
  for (const [month, lastDay, closingQty, closingValue, cost] of [
    ['2025-12', 31, 1785, 148_184.5, 12_349.5],
    ['2026-01', 31, 1726, 141_395.5, 11_245],
    ['2026-02', 28, 1706, 134_851, 12_871],
    ['2026-03', 31, 1620, 128_370.3, 10_006.2],
  ] as const) {
    expect(await supervisor.call(statement.totals, { month })).toMatchObject({ closingQty, closingValue });
    const period = { beginTime: `${month}-01`, endTime: `${month}-${lastDay}` };
    expect(await supervisor.call(toolCost.person.totals, period)).toMatchObject({ cost });
  }

  const closed = await supervisor.call(statement.sheet, { month: '2026-02' });
  await supervisor.call(months.reopen, { month: '2026-02', reason: 'To compare' });
  expect(await supervisor.call(statement.sheet, { month: '2026-02' })).toEqual(closed);
  await supervisor.call(months.close, { month: '2026-02' });
});
