// The codes that were stored before they had to be unique as a scan field reads them.
import { sql } from 'kysely';
import { mostTypedQuantity, scanKey } from '@shared/core/scan-text';
import { codeClashes, codeKinds } from '@shared/system/scan-codes';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { withPauses } from '@server/core/imports/sheet';
import { listing } from '@server/core/lists/listing';
import { setAlarms, type AlarmReview } from '../alarms';
import { reservedAs } from './claim';
import { ownersOf, recordOf, codeSourcesOf, codeOf, type Owner, type CodeReading } from './owners';

/** The codes that may clash. One of a numerous kind is found through the code that it clashes with. */
async function suspects(reading: CodeReading) {
  const sources = codeSourcesOf(reading);
  const all = sources
    .filter(({ numerous }) => !numerous)
    .map(({ column, records }) =>
      column
        ? sql`select ${sql.id(column[1])} as code from ${sql.id(column[0])}`
        : sql`select code from (${records}) as record`,
    );
  const isAlsoStored = sources.flatMap(({ numerous, column }) =>
    numerous && column
      ? sql`or exists (select 1 from ${sql.id(column[0])} where ${sql.id(...column)} = "scanKey")`
      : [],
  );
  const { rows } = await sql<{ code: string }>`${sql.join(all, sql` union all `)}
    union all select "scanKey" from "codeSpelling" group by "scanKey"
      having count(*) > 1 ${sql.join(isAlsoStored, sql` `)}`.execute(reading.db);
  const quantities = Array.from({ length: mostTypedQuantity + 1 }, (_, quantity) => String(quantity));
  return [...rows.map(codeOf), ...quantities];
}

const rivalsOf = (owner: Owner, alike: readonly Owner[]) =>
  alike.filter((other) => recordOf(other) !== recordOf(owner));

async function storedClashes(reading: CodeReading) {
  const clashing = new Map<string, Owner>();
  for await (const codes of withPauses(batches(await suspects(reading)))) {
    const owners = await ownersOf(reading, codes);
    for (const alike of codes.map(owners))
      for (const owner of alike)
        if (rivalsOf(owner, alike).length > 0 || reservedAs(owner.kind, owner.code))
          clashing.set(`${owner.kind} ${owner.id}`, owner);
  }
  return [...clashing.values()];
}

export const reviewClashes: AlarmReview = async ({ database, modules }, step) => {
  const found = (await storedClashes({ db: database.reader, modules })).length;
  await step((work) => setAlarms(work, 'codeClash', found > 0 ? [{ facts: { found } }] : []));
};

async function clashingRecords(reading: Reading) {
  const clashes = await storedClashes(reading);
  const keys = [...new Set(clashes.map(({ code }) => scanKey(code)))].sort();
  const groups = new Map(keys.map((key, index) => [key, index + 1]));
  const selects = codeSourcesOf(reading).map(({ kind, records }) => {
    const index = codeKinds.values.indexOf(kind);
    // Literals, since there may be more of them than a statement can have parameters.
    const pairs = [{ id: 0, code: '' }, ...clashes.filter((owner) => owner.kind === kind)].map(
      ({ id, code }) => sql`(${sql.lit(id)}, ${sql.lit(groups.get(scanKey(code)) ?? 0)})`,
    );
    return sql`select cast(record.id as bigint) * 10 + ${sql.lit(index)} as id, ${sql.lit(kind)} as kind, record.code,
      record.name, record."orgId", clashing.column2 as "group"
      from (${records}) as record join (values ${sql.join(pairs)}) as clashing on clashing.column1 = record.id`;
  });
  type Clash = Owner & { name: string; orgId: number | null; group: number };
  return sql<Clash>`(${sql.join(selects, sql` union all `)})`.as('clash');
}

/** A cache for one request, since a list builds its query more than once and the search reads every code. */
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
    order: ['group', 'id'],
  },
  async (rows, { db, modules, t }) => {
    const owners = await ownersOf({ db, modules }, rows.map(codeOf));
    return rows.map((row) => {
      const reserved = reservedAs(row.kind, row.code);
      const rivals = rivalsOf({ ...row, id: Math.floor(row.id / 10) }, owners(row.code));
      const meanings = new Set(rivals.map(({ kind }) => t(codeKinds.label(kind))));
      if (reserved) meanings.add(t(`scanCode.reserved.${reserved}`));
      return Object.assign(row, { clashesWith: [...meanings].join(t('common.separator')) });
    });
  },
).endpoints(codeClashes.export);
