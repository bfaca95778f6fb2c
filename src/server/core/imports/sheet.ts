import { setImmediate } from 'node:timers/promises';
import type { ImportResult } from '@shared/core/api/imports';
import type { KeysUnder, MessageParams, Translate } from '@shared/core/i18n/messages';
import { folded, tidyCode } from '../excel/tidy';
import type { ImportColumns } from './columns';
import type { Line } from './line';

/** How long an import may keep the server's other requests waiting, in milliseconds. */
const longestTurn = 8;

/** SQLite answers without returning to the event loop, so a long loop has to let others in by itself. */
export async function* inTurns<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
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
    return inTurns(this.all);
  }

  get isSound() {
    return this.all.every((line) => line.sound);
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
