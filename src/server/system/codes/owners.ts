// Finds what a code belongs to, as a scan field reads it.
import { sql } from 'kysely';
import { scanKey } from '@shared/core/scan-text';
import { isPrintedBadge } from '@shared/system/badges';
import { codeKinds, type CodeKind } from '@shared/system/scan-codes';
import { digest } from '@server/core/auth/secrets';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';

export interface Owner {
  kind: CodeKind;
  id: number;
  /** As it is stored. */
  code: string;
}

/** Where each kind is stored, under an index. A slot's label is put together from two columns instead. */
export const codeColumns = {
  badge: ['user', 'badge'],
  signInName: ['user', 'signInName'],
  material: ['product', 'materialCode'],
  machine: ['machine', 'code'],
  tool: ['tool', 'code'],
  order: ['productionOrder', 'code'],
} as const satisfies Record<Exclude<CodeKind, 'slot'>, [table: string, column: string]>;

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

/** The index on badges leaves out the empty ones, and serves only a query that does too. */
async function storedUnder(db: Db, keys: readonly string[]) {
  const searches = Object.entries(codeColumns).map(
    ([kind, [table, column]]) => sql`select ${sql.lit(kind)} as kind, id, ${sql.id(column)} as code
      from ${sql.id(table)} where ${sql.id(column)} <> '' and ${sql.id(column)} in (select code from spelling)`,
  );
  const { rows } = await sql<Owner>`
    with wanted (code) as (values ${sql.join(keys.map((key) => sql`(${key})`))}),
    spelling as (select code from "codeSpelling" where "scanKey" in (select code from wanted) union select code from wanted)
    ${sql.join(searches, sql` union all `)}`.execute(db);
  return rows;
}

/** Only the hashes of these codes are stored. */
async function printedBadges(db: Db, keys: readonly string[]) {
  const codes = new Map(keys.filter(isPrintedBadge).map((key) => [digest(key), key]));
  if (codes.size === 0) return [];
  const holders = await db
    .selectFrom('user')
    .select(['id', 'badgeHash'])
    .where(sql<boolean>`"badgeHash" <> ''`)
    .where('badgeHash', 'in', [...codes.keys()])
    .execute();
  return holders.map(({ id, badgeHash }): Owner => ({ kind: 'badge', id, code: codes.get(badgeHash) ?? '' }));
}

export const isPerson = ({ kind }: Pick<Owner, 'kind'>) => kind === 'badge' || kind === 'signInName';

/** Someone's badge may be their own sign-in name: both mean the same person. */
export const recordOf = (owner: Pick<Owner, 'kind' | 'id'>) => `${isPerson(owner) ? 'user' : owner.kind} ${owner.id}`;

const inOrder = (a: Owner, b: Owner) =>
  codeKinds.values.indexOf(a.kind) - codeKinds.values.indexOf(b.kind) || a.id - b.id;

/** Gives the owners of any of these codes. There are several only where a clash is stored. */
export async function ownersOf(db: Db, codes: readonly string[]) {
  const owners: Owner[] = [];
  for (const keys of batches([...new Set(codes.map(scanKey))].filter(Boolean))) {
    const found = [
      ...(await storedUnder(db, keys)),
      ...(await slotsLabelled(db, keys)),
      ...(await printedBadges(db, keys)),
    ];
    owners.push(...found.filter(({ code }) => keys.includes(scanKey(code))));
  }
  const byKey = Map.groupBy(owners.sort(inOrder), ({ code }) => scanKey(code));
  return (code: string) => byKey.get(scanKey(code)) ?? [];
}

export const ownersOfOne = async (db: Db, code: string) => (await ownersOf(db, [code]))(code);

/** The one thing that a scan means, among those that its field reads. It never guesses between two. */
export async function meaningOf({ db, t }: Pick<Reading, 'db' | 't'>, text: string, reads: (owner: Owner) => boolean) {
  const owners = (await ownersOfOne(db, text)).filter(reads);
  if (new Set(owners.map(recordOf)).size <= 1) return owners[0];
  const kinds = owners.map(({ kind }) => t(codeKinds.label(kind))).join(t('common.separator'));
  throw new Refusal('scanCode.error.ambiguous', { text, kinds });
}

export const badgeOwner = (reading: Pick<Reading, 'db' | 't'>, text: string) =>
  meaningOf(reading, text, ({ kind }) => kind === 'badge');
