// An import's columns. One declaration gives the template, its rules, the headers that are recognized, and the checks.
import type * as z from 'zod';
import type { Choices } from '@shared/core/api/choices';
import type { KeysUnder, MessageKey } from '@shared/core/i18n/messages';
import type { CellKind } from '../excel/layout';

export interface Options {
  /** A key here names another column that may be filled instead. */
  required?: true | string;
  /** The header must be there, or that of the column with this key, but its cells may be empty. */
  present?: true | string;
  /** Where the area's label for this key does not suit a sheet. That one is recognized too. */
  label?: MessageKey;
  /**
   * Other headers that people and other programs give it, with commas between. Of two in one file, the earlier in this
   * list is read. Case, spaces, dots, a unit in brackets and traditional characters need no entry of their own.
   */
  aliases?: string;
  /** Headers that are as good as its label, but differ in meaning. Of two in one file, the user has to choose. */
  rivals?: string;
  /** What people write around its number, such as the Φ of a diameter. */
  signs?: RegExp;
  /** Its cell or its header may say what it counts, such as `12盒`. `apply` finds that in the row's `units`. */
  namesUnit?: boolean;
  /** A cell that is merged over several rows is refused, since it may be the amount of each or their sum. */
  isAmount?: boolean;
  /** Units in its header that `apply` converts, after reading them with `sheet.headerOf`. Any other is refused. */
  units?: RegExp;
  /** The field under which the domain's refusals come, if that is not the column's key. */
  field?: string;
  /** Said of it on the template's sheet of rules. */
  hint?: KeysUnder<'excel.hint'>;
  /** Whether a dash is a value here, or stands for an empty cell. By default it is one in text and in a required code. */
  literal?: boolean;
  /** No two rows may have the same value. */
  unique?: boolean;
}

export interface ImportColumn<Value = unknown> extends Options {
  kind: CellKind;
  /** That of the form's field, which takes what a client would send. */
  schema: z.ZodType<Value>;
  choices?: Choices;
  /** Further words for some choices. */
  words?: Record<string, string>;
}

export type ImportColumns = Record<string, ImportColumn>;

type ValueOf<Column> = Column extends ImportColumn<infer Value> ? NonNullable<Value> : never;
type RequiredKeys<C> = { [K in keyof C]: C[K] extends { required: true } ? K : never }[keyof C];

/** A row as far as its cells are filled and valid. */
export type Values<C extends ImportColumns> = { [K in keyof C]?: ValueOf<C[K]> };
/** A row in which nothing is wrong. */
export type ValidValues<C extends ImportColumns> = Values<C> & { [K in RequiredKeys<C>]: ValueOf<C[K]> };

const of =
  (kind: CellKind) =>
  <Value, const O extends Options = Options>(schema: z.ZodType<Value>, options?: O) =>
    ({ kind, schema, ...options }) as ImportColumn<Value> & O;

/** How many decimals a number's schema takes, if it sets a limit. */
export function decimalsOf({ kind, schema }: ImportColumn) {
  if (kind !== 'money' && kind !== 'decimal') return undefined;
  const refused = [1, 1.1, 1.01, 1.001, 1.0001, 1.000_01].findIndex((value) => !schema.safeParse(value).success);
  return refused > 0 ? refused - 1 : undefined;
}

export const noteColumn = <Value>(schema: z.ZodType<Value>) =>
  of('text')(schema, { literal: true, aliases: 'Notes, Remark, Remarks, Comments' });

export const column = {
  text: of('text'),
  code: of('code'),
  phone: of('phone'),
  whole: of('whole'),
  money: of('money'),
  decimal: of('decimal'),
  date: of('date'),
  flag: of('flag'),
  choice: <Value>(schema: z.ZodType<Value>, choices: Choices, options?: Options & Pick<ImportColumn, 'words'>) =>
    ({ kind: 'choice', schema, choices, ...options }) as ImportColumn<Value>,
};
