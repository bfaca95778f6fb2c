// The stock check's part for consignment.
import { sql, type RawBuilder } from 'kysely';
import type { Difference } from '@shared/stock/stock-check';
import { stockStatuses } from '@shared/stock/tool-flow';
import { survivorOf } from '@server/catalogue/merged';
import { productLabel } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';

type Mismatch = Record<'id' | 'kept' | 'keptValue' | 'booked' | 'bookedValue', number> &
  Record<'supplierName' | 'productName' | 'specification' | 'brandLabel', string>;

const neverOwed = [...stockStatuses, 'sentBack', 'voided'].map((status) => sql.lit(status));

/** Each piece that came consigned is still its supplier's, or is owed once. */
const accountedFor = sql`
  select tool."supplierId", tool."productId", 0 as kept, 0 as "keptValue", 1 as booked, line.cost as "bookedValue"
  from "movementTool" as line join movement on movement.id = line."movementId" join tool on tool.id = line."toolId"
  where line.consigned = 1 and movement."fromStatus" is null
  union all
  select "supplierId", "productId", 1, cost, 0, 0 from tool where consigned = 1 and status in (${sql.join(neverOwed)})
  union all
  select entry."supplierId", ${survivorOf('entry.productId')}, entry.quantity, entry.amount, 0, 0
  from "consignmentEntry" as entry`;

/** The totals count the consigned pieces that are there. They name no supplier. */
const inTotals = sql`
  select cast(null as integer) as "supplierId", "productId", consigned as kept, 0 as "keptValue",
    0 as booked, 0 as "bookedValue"
  from "toolTotal" where consigned <> 0
  union all
  select null, "productId", 0, 0, 1, 0 from tool where consigned = 1 and place <> 'gone'`;

async function mismatchesOf({ db }: Reading, sides: RawBuilder<unknown>) {
  const { rows } = await sql<Mismatch>`
    select product.id, coalesce(supplier.name, '') as "supplierName", "productName", specification, "brandLabel",
      sum(kept) as kept, sum("keptValue") as "keptValue", sum(booked) as booked, sum("bookedValue") as "bookedValue"
    from (${sides}) as sides
      join product on product.id = sides."productId" left join supplier on supplier.id = sides."supplierId"
    group by product.id, supplier.id having sum(kept) <> sum(booked) or sum("keptValue") <> sum("bookedValue")
    order by product.id, supplier.id`.execute(db);
  return rows;
}

/** What is owed belongs to no one organization. */
export async function checkConsignment(reading: Reading): Promise<Difference[]> {
  if (!reading.scope.isEverything) return [];
  const unaccounted = await mismatchesOf(reading, accountedFor);
  // A piece with the wrong owner puts its totals out too, which would say nothing new.
  const rows = unaccounted.length > 0 ? unaccounted : await mismatchesOf(reading, inTotals);
  const figures = (pieces: number, fen: number) =>
    unaccounted.length > 0 ? `${pieces} / ${(fen / 100).toFixed(2)}` : String(pieces);
  return rows.map((row) => ({
    kind: 'consignment',
    id: row.id,
    subject: `${row.supplierName} ${productLabel(row)}`.trim(),
    recorded: figures(row.kept, row.keptValue),
    ledger: figures(row.booked, row.bookedValue),
  }));
}
