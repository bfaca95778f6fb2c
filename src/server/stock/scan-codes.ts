// The slots' labels and the tools' codes, as scan fields find them.
import { sql } from 'kysely';
import type { CodeKind } from '@shared/system/scan-codes';
import { productLabelSql } from '@server/catalogue/products';
import type { Db } from '@server/core/db/schema';
import type { CodeSource } from '@server/system/codes/owners';

export const slotCode = sql<string>`cabinet."serialNumber" || '/' || slot.position`;

export const labelledSlots = (db: Db) =>
  db
    .selectFrom('slot')
    .innerJoin('cabinet', 'cabinet.id', 'slot.cabinetId')
    .select([sql<CodeKind>`'slot'`.as('kind'), 'slot.id', slotCode.as('code')])
    .where('slot.retired', '=', 0);

/** A serial number is ASCII, so both databases fold it alike. */
async function slotsLabelled(db: Db, keys: readonly string[]) {
  const labels = keys.map((key) => key.split('/')).filter((parts) => parts.length === 2);
  if (labels.length === 0) return [];
  const part = (index: number) => [...new Set(labels.map((parts) => parts[index] ?? ''))];
  return labelledSlots(db)
    .where(
      'slot.cabinetId',
      'in',
      db
        .selectFrom('cabinet')
        .select('id')
        .where(sql`upper("serialNumber")`, 'in', part(0)),
    )
    .where('slot.position', 'in', part(1))
    .execute();
}

export const stockCodes: CodeSource[] = [
  {
    kind: 'slot',
    find: slotsLabelled,
    records: sql`select slot.id, ${slotCode} as code, cabinet.name, cabinet."orgId"
      from slot join cabinet on cabinet.id = slot."cabinetId"`,
  },
  {
    kind: 'bin',
    column: ['bin', 'code'],
    records: sql`select bin.id, code, storeroom.name || ' ' || bin.name as name, "orgId"
      from bin join storeroom on storeroom.id = "storeroomId"`,
  },
  {
    kind: 'tool',
    column: ['tool', 'code'],
    numerous: true,
    records: sql`select tool.id, code, ${productLabelSql} as name, "orgId" from tool join product on product.id = "productId"`,
  },
];
