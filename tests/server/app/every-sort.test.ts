// A list that says `narrow` finds its page with a cut-down query, which differs with the column that it is sorted by.
import { expect, test } from 'vitest';
import { isSortable } from '@shared/core/api/columns';
import type { AnyListRoute } from '@shared/core/api/list';
import { endpoints } from '@server/app/modules';
import { storedFactories, unpackFactory } from '../../fixtures/stored';
import { onPostgres } from '../../support/databases';
import { isLong } from '../../support/long-run';
import { startShop, type Shop } from '../../support/shop';
import { copiedToPostgres } from '../faults/stored-factory';

const lists = endpoints
  .map(({ route }) => route)
  .filter((route) => 'table' in route && route.reply !== 'rows' && route.input.safeParse({}).success) as AnyListRoute[];

/** Resolves to the number of lists that have something to sort. */
async function sortEveryList({ admin }: Shop) {
  let filled = 0;

  for (const list of lists) {
    const { total, rows } = await admin.call(list, { pageSize: 1000 });
    // A left join that adds rows would show here as more rows than were counted.
    expect.soft(rows.length, list.path).toBe(Math.min(total, 1000));
    if (total > 1) filled += 1;
    for (const { key, kind } of list.table.columns.filter(isSortable)) {
      const page = await admin.call(list, { orderByColumn: key, isAsc: 'desc', pageSize: 5 });
      const where = `${list.path} by ${key}`;
      expect.soft([page.total, page.rows.length], where).toEqual([total, Math.min(total, 5)]);
      if (kind !== 'number' && kind !== 'money' && kind !== 'unitPrice') continue;
      const values = page.rows.map((row) => Number(row[key] ?? -Infinity));
      expect.soft(values, where).toEqual(values.toSorted((a, b) => b - a));
    }
  }
  return filled;
}

test('every list keeps its total however it is sorted, and its numbers come in order', async () => {
  const stored = unpackFactory(storedFactories().at(-1) ?? '');
  const location = onPostgres() ? await copiedToPostgres(stored.file) : stored;
  expect(await sortEveryList(await startShop({ location, adminName: 'reader' }))).toBeGreaterThan(60);
});

// The stored factory has no rows for what came after its release.
test.runIf(isLong)('so does every list of the demo', { timeout: 300_000 }, async () => {
  expect((await sortEveryList(await startShop({ demo: true, adminName: 'reader' }))) / lists.length).toBeGreaterThan(
    0.75,
  );
});
