// The codes that were stored before they had to be unique as a scan field reads them.
import { sql, type RawBuilder } from 'kysely';
import { mostTypedQuantity, scanKey } from '@shared/core/scan-text';
import { codeClashes, codeKinds, type CodeKind } from '@shared/system/scan-codes';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { inTurns } from '@server/core/imports/sheet';
import { listing } from '@server/core/lists/listing';
import { reservedAs } from './claim';
import { codeColumns, labelledSlots, ownersOf, recordOf, slotCode, type Owner } from './owners';

/** Every code but the tools', which may be millions: one of those is found through the code that it clashes with. */
async function suspects(db: Db) {
  const all = Object.entries(codeColumns).flatMap(([kind, [table, column]]) =>
    kind === 'tool' ? [] : sql`select ${sql.id(column)} as code from ${sql.id(table)}`,
  );
  const { rows } = await sql<{ code: string }>`${sql.join(all, sql` union all `)}
    union all select "scanKey" from "codeSpelling" group by "scanKey"
      having count(*) > 1 or exists (select 1 from tool where tool.code = "scanKey")`.execute(db);
  const quantities = Array.from({ length: mostTypedQuantity + 1 }, (_, quantity) => String(quantity));
  return [...[...rows, ...(await labelledSlots(db).execute())].map(({ code }) => code), ...quantities];
}

const rivalsOf = (owner: Owner, alike: readonly Owner[]) =>
  alike.filter((other) => recordOf(other) !== recordOf(owner));

export async function storedClashes(db: Db) {
  const clashing = new Map<string, Owner>();
  for await (const codes of inTurns(batches(await suspects(db)))) {
    const owners = await ownersOf(db, codes);
    for (const alike of codes.map(owners))
      for (const owner of alike)
        if (rivalsOf(owner, alike).length > 0 || reservedAs(owner.kind, owner.code))
          clashing.set(`${owner.kind} ${owner.id}`, owner);
  }
  return [...clashing.values()];
}

const productName = sql`product."productName" || ' ' || product.specification`;

/** Each kind's records, as `id`, `code`, `name` and `orgId`. A product belongs to the whole factory. */
const records: Record<CodeKind, RawBuilder<unknown>> = {
  badge: sql`select id, badge as code, "nickName" as name, "orgId" from "user"`,
  signInName: sql`select id, "userName" as code, "nickName" as name, "orgId" from "user"`,
  material: sql`select id, "materialCode" as code, ${productName} as name, cast(null as integer) as "orgId" from product`,
  machine: sql`select id, code, name, "orgId" from machine`,
  slot: sql`select slot.id, ${slotCode} as code, cabinet.name, cabinet."orgId"
    from slot join cabinet on cabinet.id = slot."cabinetId"`,
  tool: sql`select tool.id, code, ${productName} as name, "orgId" from tool join product on product.id = "productId"`,
  order: sql`select placed.id, placed.code, part.name, placed."orgId"
    from "productionOrder" as placed join part on part.id = placed."partId"`,
};

async function clashingRecords({ db }: Reading) {
  const clashes = await storedClashes(db);
  const keys = [...new Set(clashes.map(({ code }) => scanKey(code)))].sort();
  const groups = new Map(keys.map((key, index) => [key, index + 1]));
  const selects = codeKinds.values.map((kind, index) => {
    // Literals, since there may be more of them than a statement can have parameters.
    const pairs = [{ id: 0, code: '' }, ...clashes.filter((owner) => owner.kind === kind)].map(
      ({ id, code }) => sql`(${sql.lit(id)}, ${sql.lit(groups.get(scanKey(code)) ?? 0)})`,
    );
    return sql`select cast(record.id as bigint) * 10 + ${sql.lit(index)} as id, ${sql.lit(kind)} as kind, record.code,
      record.name, record."orgId", clashing.column2 as "group"
      from (${records[kind]}) as record join (values ${sql.join(pairs)}) as clashing on clashing.column1 = record.id`;
  });
  type Clash = Owner & { name: string; orgId: number | null; group: number };
  return sql<Clash>`(${sql.join(selects, sql` union all `)})`.as('clash');
}

/** A page asks for its query more than once. */
const searched = new WeakMap<Reading, ReturnType<typeof clashingRecords>>();

export const clashEndpoints = listing(
  codeClashes.list,
  {
    async query(reading) {
      const clashes = searched.get(reading) ?? clashingRecords(reading);
      searched.set(reading, clashes);
      return reading.db
        .selectFrom(await clashes)
        .select(['id', 'kind', 'code', 'name', 'group'])
        .where((eb) => eb.or([eb('orgId', 'is', null), reading.scope.filter(eb.ref('orgId'))]));
    },
    order: [
      ['group', 'asc'],
      ['id', 'asc'],
    ],
  },
  async (rows, { db, t }) => {
    const owners = await ownersOf(
      db,
      rows.map(({ code }) => code),
    );
    return rows.map((row) => {
      const reserved = reservedAs(row.kind, row.code);
      const rivals = rivalsOf({ ...row, id: Math.floor(row.id / 10) }, owners(row.code));
      const meanings = new Set(rivals.map(({ kind }) => t(codeKinds.label(kind))));
      if (reserved) meanings.add(t(`scanCode.reserved.${reserved}`));
      return Object.assign(row, { clashesWith: [...meanings].join(t('common.separator')) });
    });
  },
).endpoints(codeClashes.export);
