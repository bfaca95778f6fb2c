import { sql } from 'kysely';
import type { Tx } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';
import { folded } from '@server/core/excel/tidy';
import type { Migration } from '../ddl';

/** A grinder was only the note of a sending. Each name becomes a supplier, unless there is one of that name. */
async function linkSendings(tx: Tx) {
  const { rows } = await sql<{ note: string }>`
    select note from movement where action = 'sendOut' group by note order by count(*) desc, note`.execute(tx);
  for (const { note } of rows) {
    const nameKey = folded(note);
    if (!nameKey) continue;
    const known = await sql`select 1 from supplier where "nameKey" = ${nameKey}`.execute(tx);
    if (known.rows.length === 0)
      await sql`insert into supplier (name, "nameKey", initials)
        values (${note}, ${nameKey}, ${await initialsOf(note)})`.execute(tx);
    await sql`insert into grinder select ${note}, id from supplier where "nameKey" = ${nameKey}`.execute(tx);
  }
  await sql`insert into "regrindEntry" ("movementId", "supplierId", quantity)
    select movement.id, grinder."supplierId", quantity from movement join grinder on grinder.name = movement.note
    where action = 'sendOut'`.execute(tx);
}

/** Each piece came back from where its last sending took it. A lent tool keeps its value, so that is no charge. */
const linkReceipts = `insert into "regrindEntry" ("movementId", "supplierId", quantity, amount)
  select back.id, sending."supplierId", count(*), sum(case when back.lent = 1 then 0 else line.cost end)
  from movement as back
  join "movementTool" as line on line."movementId" = back.id
  join "regrindEntry" as sending on sending."movementId" = (
    select max(sent.id) from "movementTool" as earlier join movement as sent on sent.id = earlier."movementId"
    where earlier."toolId" = line."toolId" and sent.id < back.id and sent.action = 'sendOut'
      and not exists (select 1 from movement as reversal where reversal."reversesId" = sent.id))
  where back.action = 'receiveBack' and back."fromPlace" = 'grinder'
  group by back.id, sending."supplierId"`;

export const migrate: Migration = async ({ types: c, tx, run, table, keyedTable, index, unique }) => {
  await keyedTable(
    'regrindEntry',
    { movementId: c.ref('movement'), supplierId: c.ref('supplier') },
    { quantity: c.int, amount: c.big, deliveryNote: c.text },
  );
  await index('regrindEntry', 'supplierId');
  await keyedTable('grinder', { name: c.key }, { supplierId: c.int });
  await linkSendings(tx);
  await run('drop table grinder');
  await run(linkReceipts);

  const figures = { quantity: c.int, net: c.big, gross: c.big };
  await table('statementDecision', {
    id: c.id,
    month: c.key,
    lineKey: c.key,
    supplierId: c.ref('supplier'),
    ...figures,
    status: c.key,
    theirGross: c.maybeTime,
    note: c.text,
    deciderName: c.text,
    decidedAt: c.time,
  });
  await unique('statementDecision', 'month, lineKey');

  await keyedTable('statementMonth', { monthId: c.partOf('month') }, {});
  await keyedTable(
    'statementLine',
    { monthId: c.partOf('month'), lineKey: c.key },
    {
      supplierId: c.ref('supplier'),
      kind: c.key,
      sourceId: c.int,
      broughtFrom: c.text,
      isCorrection: c.int,
      day: c.key,
      productId: c.maybeInt,
      item: c.text,
      detail: c.text,
      deliveryNote: c.text,
      purchaseOrderId: c.maybeInt,
      orderId: c.maybeInt,
      orderNumber: c.text,
      amount: c.big,
      taxRate: c.int,
      ...figures,
      status: c.key,
    },
  );
  await index('statementLine', 'kind, sourceId');
  await index('statementLine', 'supplierId');
};
