import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, keyedTable, addColumns, index, unique }) => {
  await addColumns('movement', { postedAt: c.maybeTime });
  await index('movement', 'postedAt', '"postedAt" is not null');

  await table('month', {
    id: c.id,
    name: c.key,
    beginAt: c.time,
    endAt: c.time,
    timeZone: c.key,
    closedAt: c.maybeTime,
    closedBy: c.text,
    heldOpen: c.int,
  });
  await unique('month', 'name');
  await unique('month', 'endAt');

  const monthId = c.partOf('month');
  await table('monthEvent', { id: c.id, monthId, action: c.key, actorName: c.text, reason: c.text, at: c.time });
  await index('monthEvent', 'monthId');

  await keyedTable(
    'monthStock',
    { monthId, productId: c.int, part: c.key, orgId: c.int, occupantId: c.int, toOrgId: c.int, toOccupantId: c.int },
    { quantity: c.int, value: c.big },
  );
  await keyedTable(
    'monthProduct',
    { monthId, productId: c.int },
    { productName: c.text, specification: c.text, materialCode: c.text, categoryName: c.text, categoryPath: c.text },
  );
  await keyedTable('monthName', { monthId, kind: c.key, namedId: c.int }, { name: c.text, detail: c.text });
};
