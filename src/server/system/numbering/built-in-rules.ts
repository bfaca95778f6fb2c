import type { Insertable } from 'kysely';
import type { KeysUnder } from '@shared/core/i18n/messages';
import type { CodeKind } from '@shared/system/scan-codes';
import { insertRow } from '@server/core/db/rows';
import type { Tables, Tx } from '@server/core/db/schema';
import type { HasModules } from '@server/core/module';
import type { Column } from '../declarations';

type Segment = Omit<Insertable<Tables['numberSegment']>, 'ruleId' | 'sort'>;

export type RuleKey = KeysUnder<'numbering.builtIn'>;

/** Something that the program numbers. */
interface BuiltInRule {
  key: RuleKey;
  /** Its place among the rules that a new factory is given. */
  sort: number;
  /** Where its numbers are kept, under a unique index. */
  column: Column;
  /** What a factory starts with. */
  segments: Segment[];
  /** The longest number that the forms and calls which take one accept. By default 50. */
  maxLength?: number;
  /** The counter reads its numbers, so they must differ from every other code that it reads. */
  scannedAs?: CodeKind;
}

declare module '@server/core/module' {
  interface Module {
    /** A rule that a database lacks is added when the server starts. */
    numbering?: readonly BuiltInRule[];
  }
}

/** Such as `DJ00001`. */
export const serial = (prefix: string, width: number): Segment[] => [
  { kind: 'text', value: prefix },
  { kind: 'serial', width },
];

/** Such as `T260300001`. */
export const monthlySerial = (prefix: string, width: number): Segment[] => [
  { kind: 'text', value: prefix },
  { kind: 'date', value: 'yyMM' },
  { kind: 'serial', width, reset: 'month' },
];

export const builtInRulesOf = ({ modules }: HasModules) =>
  modules.flatMap(({ numbering = [] }) => numbering).sort((a, b) => a.sort - b.sort);

/** Undefined for a rule that an administrator added. */
export const builtInRule = (context: HasModules, key: string) =>
  builtInRulesOf(context).find((rule) => rule.key === key);

export async function installNumberRules(context: HasModules, tx: Tx, createdAt: number) {
  const known = new Set((await tx.selectFrom('numberRule').select('key').execute()).map(({ key }) => key));
  for (const { key, segments } of builtInRulesOf(context)) {
    if (known.has(key)) continue;
    const id = await insertRow(tx, 'numberRule', { key, name: '', createdAt });
    for (const [index, segment] of segments.entries())
      await tx
        .insertInto('numberSegment')
        .values({ ...segment, ruleId: id, sort: index + 1 })
        .execute();
  }
}
