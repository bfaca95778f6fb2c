import { sql } from 'kysely';
import { scanKey } from '@shared/core/scan-text';
import type { Migration } from '../ddl';
import type { Tx } from '@server/core/db/schema';

const codeColumns = {
  user: ['badge', 'signInName'],
  product: ['materialCode'],
  machine: ['code'],
  tool: ['code'],
  productionOrder: ['code'],
};

async function noteSpellings(tx: Tx, table: string, column: string) {
  for (let after = 0; ;) {
    const { rows } = await sql<{ id: number; code: string }>`select id, ${sql.id(column)} as code from ${sql.id(table)}
      where id > ${after} order by id limit 2000`.execute(tx);
    const last = rows.at(-1);
    if (!last) return;
    after = last.id;
    const unusual = rows
      .map(({ code }) => ({ code, scanKey: scanKey(code) }))
      .filter((one) => one.code !== one.scanKey);
    if (unusual.length > 0)
      await tx
        .insertInto('codeSpelling')
        .values(unusual)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
  }
}

export const migrate: Migration = async ({ types: c, tx, run, keyedTable, addColumns, replaceChecks }) => {
  await keyedTable('codeSpelling', { scanKey: c.key, code: c.key }, {});
  for (const [table, columns] of Object.entries(codeColumns))
    for (const column of columns) await noteSpellings(tx, table, column);

  await addColumns('slot', { frozen: c.int });
  await run(`update slot set frozen = (
    select count(*) from tool
    where tool.place = 'slot' and tool."placeId" = slot.id and tool.status = 'unused' and tool.frozen = 1)`);
  // A slot that is refilled while its missing tools await a decision is over its maximum by the books.
  await replaceChecks('slot', 'maxQty', [
    'frozen >= 0 and "onHand" >= frozen and held >= "onHand"',
    'planned >= 0 and reserved >= 0 and planned + reserved <= "maxQty"',
  ]);
};
