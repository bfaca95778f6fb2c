import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, run, keyedTable, index }) => {
  await keyedTable(
    'toolTotal',
    { productId: c.ref('product'), status: c.key, place: c.key, placeId: c.int, orgId: c.int, holderId: c.int },
    { quantity: c.int, value: c.big },
  );
  await run(`insert into "toolTotal"
    select "productId", status, place, coalesce("placeId", 0), case place when 'grinder' then "orgId" else 0 end,
      case status when 'scrap' then 0 else coalesce("holderId", 0) end, count(*), sum(cost)
    from tool where place <> 'gone' group by 1, 2, 3, 4, 5, 6`);
  await index('toolTotal', 'place, placeId, status, quantity, value');
};
