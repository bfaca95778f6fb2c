// Finds what a code belongs to, as a scan field reads it.
import { sql, type RawBuilder } from 'kysely';
import { scanKey } from '@shared/core/scan-text';
import { isPrintedBadge } from '@shared/system/badges';
import { codeKinds, type CodeKind } from '@shared/system/scan-codes';
import { digest } from '@server/core/auth/secrets';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import type { HasModules } from '@server/core/module';
import { Refusal } from '@server/core/refusal';
import type { Column } from '../declarations';
import { gtinSpellings } from './gs1';

export interface Owner {
  kind: CodeKind;
  id: number;
  /** As it is stored. */
  code: string;
}

/** Where the codes of one kind are kept. */
export interface CodeSource {
  kind: CodeKind;
  /** It must have an index. */
  column?: Column;
  /** Finds the codes that no column holds as they are scanned. `keys` are scan keys. */
  find?: (db: Db, keys: readonly string[]) => Promise<Owner[]>;
  /** There may be millions, so the search for clashes does not read them all. */
  numerous?: boolean;
  /** Selects the records as `id`, `code`, `name` and `orgId`, which is null for the whole factory. */
  records: RawBuilder<unknown>;
}

declare module '@server/core/module' {
  interface Module {
    scanCodes?: readonly CodeSource[];
  }
}

export const codeSourcesOf = ({ modules }: HasModules) => modules.flatMap(({ scanCodes = [] }) => scanCodes);

export type CodeReading = Pick<Reading, 'db' | 'modules'>;

/** The index on badges leaves out the empty ones, and serves only a query that does too. */
async function storedUnder(db: Db, sources: readonly CodeSource[], keys: readonly string[]) {
  const searches = sources.flatMap(({ kind, column }) => {
    if (!column) return [];
    const [table, code] = [sql.id(column[0]), sql.id(column[1])];
    return sql`select ${sql.lit(kind)} as kind, id, ${code} as code
      from ${table} where ${code} <> '' and ${code} in (select code from spelling)`;
  });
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

export const personCodes: CodeSource[] = [
  {
    kind: 'badge',
    column: ['user', 'badge'],
    find: printedBadges,
    records: sql`select id, badge as code, "nickName" as name, "orgId" from "user"`,
  },
  {
    kind: 'signInName',
    column: ['user', 'signInName'],
    records: sql`select id, "userName" as code, "nickName" as name, "orgId" from "user"`,
  },
];

export const codeOf = ({ code }: { code: string }) => code;

export const isPerson = ({ kind }: Pick<Owner, 'kind'>) => kind === 'badge' || kind === 'signInName';

/** Only these codes are also read in the other spellings of a GS1 article number. */
export const isArticle = ({ kind }: Pick<Owner, 'kind'>) => kind === 'material' || kind === 'barcode';

/** Someone's badge may be their own sign-in name: both mean the same person. */
export const recordOf = (owner: Pick<Owner, 'kind' | 'id'>) => `${isPerson(owner) ? 'user' : owner.kind} ${owner.id}`;

const inOrder = (a: Owner, b: Owner) =>
  codeKinds.values.indexOf(a.kind) - codeKinds.values.indexOf(b.kind) || a.id - b.id;

/** Gives the owners of any of these codes. There are several only where a clash is stored. */
export async function ownersOf({ db, modules }: CodeReading, codes: readonly string[]) {
  const sources = codeSourcesOf({ modules });
  const owners: Owner[] = [];
  for (const keys of batches([...new Set(codes.map(scanKey))].filter(Boolean))) {
    const found = await storedUnder(db, sources, keys);
    for (const { find } of sources) if (find) found.push(...(await find(db, keys)));
    owners.push(...found.filter(({ code }) => keys.includes(scanKey(code))));
  }
  const byKey = Map.groupBy(owners.sort(inOrder), ({ code }) => scanKey(code));
  return (code: string) => byKey.get(scanKey(code)) ?? [];
}

/** The owners of a code as it is spelt. Failing those, the products with the article number that it holds. */
export async function ownersOfOne(reading: CodeReading, code: string) {
  const spellings = gtinSpellings(code);
  const owners = await ownersOf(reading, [code, ...spellings]);
  return owners(code).length > 0 ? owners(code) : spellings.flatMap(owners).filter(isArticle);
}

/** The one thing that a scan means, among those that its field reads. It never guesses between two. */
export async function meaningOf(
  reading: CodeReading & Pick<Reading, 't'>,
  text: string,
  reads: (owner: Owner) => boolean,
) {
  const { t } = reading;
  const owners = (await ownersOfOne(reading, text)).filter(reads);
  if (new Set(owners.map(recordOf)).size <= 1) return owners[0];
  const kinds = owners.map(({ kind }) => t(codeKinds.label(kind))).join(t('common.separator'));
  throw new Refusal('scanCode.error.ambiguous', { text, kinds });
}

export const badgeOwner = (reading: CodeReading & Pick<Reading, 't'>, text: string) =>
  meaningOf(reading, text, ({ kind }) => kind === 'badge');
