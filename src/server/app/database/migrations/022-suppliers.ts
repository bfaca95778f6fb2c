import { sql } from 'kysely';
import { contactFields } from '@server/catalogue/suppliers';
import { batches } from '@server/core/db/rows';
import type { Tx } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';
import { folded } from '@server/core/excel/tidy';
import type { Migration } from '../ddl';

interface Mention {
  name: string;
  contact: string;
  products: number;
}

/** The text that most products have. Among equals, the first. */
function commonest(mentions: readonly Mention[], part: 'name' | 'contact') {
  const totals = new Map<string, number>();
  for (const one of mentions) if (one[part]) totals.set(one[part], (totals.get(one[part]) ?? 0) + one.products);
  return [...totals].sort(([, a], [, b]) => b - a)[0]?.[0] ?? '';
}

/** Adds a supplier for each name, and notes in `spelling` which one each way of writing it means. */
async function addSuppliers(tx: Tx) {
  const { rows } = await sql<Mention>`
    select "supplierName" as name, "supplierContact" as contact, count(*) as products from product group by 1, 2
    union all select distinct "supplierName", '', 0 from tool
    order by 3 desc, 1, 2`.execute(tx);
  for (const [nameKey, mentions] of Map.groupBy(rows, ({ name }) => folded(name))) {
    if (!nameKey) continue;
    const [name, usual] = [commonest(mentions, 'name'), commonest(mentions, 'contact')];
    const { contact, phone } = contactFields(usual);
    await sql`insert into supplier (name, "nameKey", initials, contact, phone)
      values (${name}, ${nameKey}, ${await initialsOf(name)}, ${contact}, ${phone})`.execute(tx);
    const id = sql`(select id from supplier where "nameKey" = ${nameKey})`;
    for (const batch of batches([...new Set(mentions.map((one) => one.name))]))
      await sql`insert into spelling values ${sql.join(batch.map((one) => sql`(${one}, ${id})`))}`.execute(tx);
  }
}

export const migrate: Migration = async ({ types: c, tx, run, table, keyedTable, addColumns, index }) => {
  await table('supplier', {
    ...c.editable,
    name: c.key,
    nameKey: `${c.key} unique`,
    initials: c.text,
    contact: c.text,
    phone: c.text,
    address: c.text,
    note: c.text,
    enabled: c.on,
  });
  await keyedTable('spelling', { name: c.key }, { id: c.int });
  await addSuppliers(tx);

  for (const name of ['product', 'tool']) {
    await addColumns(name, { supplierId: c.maybeRef('supplier') });
    await run(`update ${name} set "supplierId" = (select id from spelling where spelling.name = "supplierName")
      where "supplierName" <> ''`);
    await run(`alter table ${name} drop column "supplierName"`);
  }
  await run('drop table spelling');
  await index('product', 'supplierId');

  await run('alter table product rename column "supplierContact" to "ownContact"');
  await run(`update product set "ownContact" = ''
    where "ownContact" = (select contact || phone from supplier where supplier.id = product."supplierId")`);
};
