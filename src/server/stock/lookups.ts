import { sql, type Expression, type SqlBool } from 'kysely';
import { hasCabinets, hasConsignment, stockLookups } from '@shared/stock/lookups';
import type { SlotUse } from '@shared/stock/slots';
import { productLabelSql } from '@server/catalogue/products';
import { productRank } from '@server/catalogue/search';
import type { Db } from '@server/core/db/schema';
import { read } from '@server/core/endpoint';
import { serveOptions } from '@server/core/lists/options';
import { slotCode } from './scan-codes';
import { holdsReturns, slotInScope, slotsWithCabinet } from './slots/slot-access';

const slotsFor: Record<SlotUse, Expression<SqlBool>> = {
  stock: sql`slot."productId" is not null`,
  unused: sql`(slot."productId" is not null or slot.purpose = 'newTool')`,
  parked: sql`slot.purpose in ('holding', 'handover')`,
  returned: holdsReturns,
};

/** What a picker of slots selects, to offer them cabinet by cabinet and as they lie: A2 before A10. */
export const slotPlace = ['cabinet.sort', 'slot.cabinetId', 'slot.side', 'slot.bank', 'slot.y', 'slot.x'] as const;
export const inPlaceOrder = sql`list.sort, list."cabinetId", list.side desc, list.bank, list.y, list.x`;

const fill = sql`cast(slot.held as text) || '/' || cast(slot."maxQty" as text)`;

export const anyCabinet = async (db: Db) => !!(await db.selectFrom('cabinet').select('id').limit(1).executeTakeFirst());

/** A supplier is marked as usually consigned, or there have been consigned tools. */
export const anyConsignment = async (db: Db) =>
  !!(await db
    .selectNoFrom(sql.lit(1).as('found'))
    .where(
      sql<boolean>`exists (select 1 from supplier where consigned = 1) or exists (select 1 from tool where consigned = 1)
        or exists (select 1 from "consignmentEntry")`,
    )
    .executeTakeFirst());

export const stockLookupEndpoints = [
  read(hasConsignment, async ({ db }) => Number(await anyConsignment(db))),
  read(hasCabinets, async ({ db }) => Number(await anyCabinet(db))),
  serveOptions(stockLookups.storerooms, ({ db, scope }) =>
    db
      .selectFrom('storeroom')
      .innerJoin('org', 'org.id', 'storeroom.orgId')
      .select(['storeroom.id as value', 'storeroom.name as label', 'org.name as hint'])
      .select(['storeroom.initials as terms', 'storeroom.enabled'])
      .where((eb) => scope.filter(eb.ref('storeroom.orgId'))),
  ),
  ...(Object.keys(slotsFor) as SlotUse[]).map((use) =>
    serveOptions(
      stockLookups.slots[use],
      ({ db, scope }) =>
        slotsWithCabinet(db)
          .leftJoin('product', 'product.id', 'slot.productId')
          .select([
            'slot.id as value',
            sql<string>`cabinet.name || ' ' || slot.position`.as('label'),
            sql<string>`coalesce(${productLabelSql} || ' ', '') || ${fill}`.as('hint'),
            sql<string>`${slotCode} || ' ' || cabinet.initials || ' ' || coalesce(product."searchText", '')`.as(
              'terms',
            ),
            sql<number>`slot.enabled * cabinet.enabled * (1 - slot.retired)`.as('enabled'),
          ])
          .select([...slotPlace, 'product.nameOrder', 'product.specificationOrder', 'product.codeOrder'])
          .where(slotsFor[use])
          .where(slotInScope(scope)),
      (keyword) => [productRank(keyword, 'list') ?? [], inPlaceOrder].flat(),
    ),
  ),
];
