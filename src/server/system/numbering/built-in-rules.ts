import type { Insertable } from 'kysely';
import type { KeysUnder } from '@shared/core/i18n/messages';
import type { CodeKind } from '@shared/system/scan-codes';
import type { Tables, Tx } from '@server/core/db/schema';

type Segment = Omit<Insertable<Tables['numberSegment']>, 'ruleId' | 'sort'>;

interface BuiltInRule {
  /** Where its numbers are kept, under a unique index. */
  table: keyof Tables;
  column: string;
  /** The longest number that the forms and calls which take one accept. */
  maxLength: number;
  segments: Segment[];
  /** The counter reads its numbers, so they must differ from every other code that it reads. */
  scannedAs?: CodeKind;
}

const rule = <T extends keyof Tables>(
  table: T,
  column: keyof Tables[T] & string,
  maxLength: number,
  segments: Segment[],
  scannedAs?: CodeKind,
): BuiltInRule => ({ table, column, maxLength, segments, scannedAs });

const plain = (prefix: string, width: number): Segment[] => [
  { kind: 'text', value: prefix },
  { kind: 'serial', width },
];

const monthly = (prefix: string, width: number): Segment[] => [
  { kind: 'text', value: prefix },
  { kind: 'date', value: 'yyMM' },
  { kind: 'serial', width, reset: 'month' },
];

/** Everything that the program numbers, with the rule that a factory starts with. */
export const builtInRules = {
  tool: rule('tool', 'code', 64, monthly('T', 5), 'tool'),
  product: rule('product', 'materialCode', 50, plain('DJ', 5), 'material'),
  workOrder: rule('workOrder', 'code', 50, monthly('GD', 4)),
  stockCount: rule('stockCount', 'code', 50, monthly('PD', 3)),
  productionWorkOrder: rule('productionWorkOrder', 'code', 50, monthly('WO', 4)),
  productionOrder: rule('productionOrder', 'code', 50, monthly('MO', 4), 'order'),
  lot: rule('lot', 'code', 50, monthly('L', 4)),
} satisfies Record<KeysUnder<'numbering.builtIn'>, BuiltInRule>;

export type RuleKey = keyof typeof builtInRules;

/** Undefined for a rule that an administrator added. */
export const builtInRule = (key: string) =>
  Object.hasOwn(builtInRules, key) ? builtInRules[key as RuleKey] : undefined;

export async function installNumberRules(tx: Tx, createdAt: number) {
  const known = new Set((await tx.selectFrom('numberRule').select('key').execute()).map(({ key }) => key));
  for (const [key, { segments }] of Object.entries(builtInRules)) {
    if (known.has(key)) continue;
    const { id } = await tx
      .insertInto('numberRule')
      .values({ key, name: '', createdAt })
      .returning('id')
      .executeTakeFirstOrThrow();
    for (const [index, segment] of segments.entries())
      await tx
        .insertInto('numberSegment')
        .values({ ...segment, ruleId: id, sort: index + 1 })
        .execute();
  }
}
