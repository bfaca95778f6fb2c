import type { MessageKey, MessageParams } from '@shared/core/i18n/messages';
import { Refusal } from '../refusal';
import type { ImportColumns, SoundValues, Values } from './columns';

/** Its message, or what is needed to make it. */
export type Complaint = { key: MessageKey; params?: MessageParams } | string;

/** One row of a sheet, and what is wrong with it. */
export class Line<C extends ImportColumns> {
  /** The first for each column. The empty key is the row as a whole. */
  readonly complaints = new Map<string, Complaint>();

  constructor(
    /** Excel's own. */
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
  get sound() {
    return this.complaints.size === 0 && this.unreadable.size === 0 ? (this.values as SoundValues<C>) : undefined;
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
