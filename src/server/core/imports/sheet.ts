import { setImmediate } from 'node:timers/promises';
import type { ImportResult } from '@shared/core/api/imports';
import type { KeysUnder, MessageKey, MessageParams, Translate } from '@shared/core/i18n/messages';
import { folded, tidyCode } from '../excel/tidy';
import { Refusal } from '../refusal';
import type { ImportColumns, ValidValues, Values } from './columns';

/** An error message, translated or as a key. */
type Complaint = { key: MessageKey; params?: MessageParams } | string;

/** One row of a sheet, and what is wrong with it. */
export class Line<C extends ImportColumns> {
  /** The first error of each column. The empty key is the row as a whole. */
  readonly complaints = new Map<string, Complaint>();

  constructor(
    /** The row number that Excel shows. */
    readonly number: number,
    private readonly columns: C,
    /** The columns that the file lacks or has twice, which no row can be saved without. */
    private readonly unreadable: ReadonlySet<string>,
    readonly values: Values<C> = {},
  ) {}

  copy() {
    const line = new Line(this.number, this.columns, this.unreadable, this.values);
    for (const [column, complaint] of this.complaints) line.complain(column, complaint);
    return line;
  }

  /** The values, as long as nothing is wrong. */
  get valid() {
    return this.complaints.size === 0 && this.unreadable.size === 0 ? (this.values as ValidValues<C>) : undefined;
  }

  /** Whether these cells are either empty or understood. */
  understood(...keys: (keyof C & string)[]) {
    return keys.every((key) => !this.complaints.has(key) && !this.unreadable.has(key));
  }

  complain(column: string, complaint: Complaint): undefined {
    if (!this.complaints.has(column)) this.complaints.set(column, complaint);
  }

  refuse(column: keyof C & string, key: MessageKey, params?: MessageParams): undefined {
    this.complain(column, { key, params });
  }

  /** Runs domain code. Its refusal is noted under the column that it names, or else under `column`. */
  async attempt<T>(action: () => T | Promise<T>, column: (keyof C & string) | '' = ''): Promise<T | undefined> {
    try {
      return await action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { key, params, details } = error;
      const field = details.field ?? Object.keys(details.fields ?? {})[0];
      const named = Object.entries(this.columns).find(([name, { field: own }]) => field && [name, own].includes(field));
      return this.complain(named?.[0] ?? column, { key, params });
    }
  }
}

/** How long an import may keep the server's other requests waiting, in milliseconds. */
const longestTurn = 8;

/** SQLite answers without returning to the event loop, so a long loop has to let others in by itself. */
export async function* withPauses<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let since = performance.now();
  for (const item of items) {
    if (performance.now() - since > longestTurn) {
      await setImmediate();
      since = performance.now();
    }
    yield item;
  }
}

/** The given values that differ from the stored ones. An empty cell leaves what is stored, and so do other spaces or widths. */
export function changesTo<Given extends object>(
  stored: NoInfer<Record<keyof Given, unknown>>,
  given: Given,
): Partial<Given> {
  const differs = (before: unknown, after: unknown) =>
    typeof before === 'string' && typeof after === 'string'
      ? before !== after && tidyCode(before) !== tidyCode(after)
      : after !== undefined && JSON.stringify(before) !== JSON.stringify(after);
  return Object.fromEntries(
    Object.entries(given).filter(([key, value]) => differs(stored[key as keyof Given], value)),
  ) as Partial<Given>;
}

/** A file's rows while they are imported, and the count of what became of them. */
export class Sheet<C extends ImportColumns> {
  added = 0;
  updated = 0;
  /** Rows that differ from what is stored, while updating is off. */
  private left = 0;
  private readonly notes: string[] = [];
  private readonly claims = new Map<string, number>();

  constructor(
    readonly all: readonly Line<C>[],
    /** Whether existing records are to be updated. */
    readonly updates: boolean,
    private readonly t: Translate,
  ) {}

  get lines() {
    return withPauses(this.all);
  }

  get isValid() {
    return this.all.every((line) => line.valid);
  }

  /** Takes a key for a row. If an earlier row has it, this one is refused. */
  claim(line: Line<C>, column: keyof C & string, key: readonly (string | number)[], shown: string): boolean {
    const name = [column, ...key.map((part) => folded(String(part)))].join('\0');
    const first = this.claims.get(name) ?? line.number;
    this.claims.set(name, first);
    if (first !== line.number) line.refuse(column, 'excel.error.sameKey', { value: shown, other: first });
    return first === line.number;
  }

  /** Counts a row whose record exists, and says whether to save its changes. */
  shouldUpdate(changes: object): boolean {
    if (Object.keys(changes).length === 0) return false;
    this[this.updates ? 'updated' : 'left'] += 1;
    return this.updates;
  }

  note(key: KeysUnder<'excel.note'>, params: MessageParams) {
    this.notes.push(this.t(`excel.note.${key}`, params));
  }

  /** A note that lists some names, if there are any. */
  noteNames(key: KeysUnder<'excel.note'>, names: readonly (string | number)[]) {
    const shown = [...names.slice(0, 20), ...(names.length > 20 ? ['…'] : [])].join(this.t('user.nameSeparator'));
    if (names.length > 0) this.note(key, { total: names.length, names: shown });
  }

  get result(): ImportResult {
    const { added, updated, left } = this;
    const notes = [...(left > 0 ? [this.t('excel.note.left', { total: left })] : []), ...this.notes];
    return { added, updated, unchanged: this.all.length - added - updated, notes };
  }
}
