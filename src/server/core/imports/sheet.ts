import { setImmediate } from 'node:timers/promises';
import { largestAnswer, type ImportAnswers, type ImportResult, type RowOutcome } from '@shared/core/api/imports';
import type { KeysUnder, MessageKey, MessageParams, Translate } from '@shared/core/i18n/messages';
import type { Written } from '../excel/layout';
import { folded, tidyCode } from '../excel/tidy';
import { Refusal } from '../refusal';
import type { ImportColumns, ValidValues, Values } from './columns';

/** An error message, translated or as a key. */
type Complaint = { key: MessageKey; params?: MessageParams } | string;

/** One row of a sheet, and what is wrong with it. */
export class Line<C extends ImportColumns> {
  /** The first error of each column. The empty key is the row as a whole. */
  readonly complaints = new Map<string, Complaint>();
  /** For the preview: what a cell was made into, where that is not what it says. Such as `360 s` for 6 minutes. */
  readonly shown: Partial<Record<keyof C, string>> = {};
  /** What becomes of it, as the sheet has counted it. */
  outcome?: Exclude<RowOutcome, 'refused' | 'asked'>;
  /** The fields that differ from what is stored. */
  changed: string[] = [];

  constructor(
    /** The row number that Excel shows. */
    readonly number: number,
    private readonly columns: C,
    /** The columns that the file lacks or has twice, which no row can be saved without. */
    private readonly unreadable: ReadonlySet<string>,
    private readonly written: Written = {},
    readonly values: Values<C> = {},
  ) {}

  copy() {
    const line = new Line(this.number, this.columns, this.unreadable, this.written, this.values);
    for (const [column, complaint] of this.complaints) line.complain(column, complaint);
    return line;
  }

  /** The values, as long as nothing is wrong. */
  get valid() {
    return this.complaints.size === 0 && this.unreadable.size === 0 ? (this.values as ValidValues<C>) : undefined;
  }

  /** By key: the unit that each figure names, for the columns with `namesUnit`. It is empty for one that names none. */
  get units(): Record<string, string> {
    return this.written.units ?? {};
  }

  /** Whether this cell is the lower part of a merged one. */
  isMerged(key: string) {
    return !!this.written.merged?.includes(key);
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

export interface Question {
  /** The same whenever the file is read. Asking again under one id adds its `lines` to that question. */
  id: string;
  /** In the caller's language. It names the cause, since a program gets it as the error of each of its rows. */
  text: string;
  /** Without them, the answer is a whole number from 1. */
  choices?: readonly { value: string; label: string }[];
  /** Filled in for the user. The preview shows what it would lead to, but an upload must bring it as an answer. */
  proposed?: string | number;
  /** For an upload that brings no answer, where one choice is safe: it does what leaving the column out would do. */
  unanswered?: string;
  lines: readonly { number: number }[];
  /** The key of the column that it is about. */
  column?: string;
}

/** `lines` has the column that each row was asked about. */
export type AskedQuestion = Omit<Question, 'lines'> & { lines: Map<number, string>; answer?: string | number };

interface Circumstances {
  updates: boolean;
  isPreview: boolean;
  answers: ImportAnswers;
  /** By column key. */
  headers: Record<string, string>;
}

/** A file's rows while they are imported, and the count of what became of them. */
export class Sheet<C extends ImportColumns> {
  added = 0;
  updated = 0;
  /** Whether existing records are to be updated. */
  readonly updates: boolean;
  /** All will be rolled back, so slow writes that refuse nothing may be skipped. The counts must come out the same. */
  readonly isPreview: boolean;
  readonly questions = new Map<string, AskedQuestion>();
  /** Rows that differ from what is stored, while updating is off. */
  private left = 0;
  private readonly notes: string[] = [];
  private readonly claims = new Map<string, number>();

  constructor(
    readonly all: readonly Line<C>[],
    private readonly circumstances: Circumstances,
    private readonly t: Translate,
  ) {
    this.updates = circumstances.updates;
    this.isPreview = circumstances.isPreview;
  }

  get lines() {
    return withPauses(this.all);
  }

  /** No row is wrong, and no question is open. */
  get isValid() {
    return this.all.every((line) => line.valid) && this.openQuestions.length === 0;
  }

  get openQuestions() {
    return [...this.questions.values()].filter(({ answer }) => answer === undefined);
  }

  /** A column's header as the file has it. It is empty for a column that was given one value for all rows. */
  headerOf(column: keyof C & string): string | undefined {
    return this.circumstances.headers[column];
  }

  /** The user's answer. While there is none, nothing is stored. */
  ask(question: Question & Required<Pick<Question, 'choices'>>): string | undefined;
  ask(question: Question & { choices?: undefined }): number | undefined;
  ask({ lines, ...question }: Question) {
    const { id, choices, proposed, unanswered } = question;
    const fits = (answer: unknown) =>
      choices
        ? choices.some(({ value }) => value === answer)
        : Number.isInteger(answer) && Number(answer) >= 1 && Number(answer) <= largestAnswer;
    let asked = this.questions.get(id);
    if (!asked) {
      const { answers } = this.circumstances;
      const given = Object.hasOwn(answers, id) ? answers[id] : this.isPreview ? proposed : unanswered;
      asked = { ...question, lines: new Map(), answer: given !== null && fits(given) ? given : undefined };
      this.questions.set(id, asked);
    }
    for (const { number } of lines) asked.lines.set(number, question.column ?? '');
    return asked.answer;
  }

  /** Adds a row to a question that has been asked, which spares wording it again for each of thousands. */
  askAgain(id: string, line: Line<C>) {
    const asked = this.questions.get(id);
    return asked && this.ask({ ...asked, choices: asked.choices ?? [], lines: [line] });
  }

  /** Takes a key for a row. If an earlier row has it, this one is refused. */
  claim(line: Line<C>, column: keyof C & string, key: readonly (string | number)[], shown: string): boolean {
    const name = [column, ...key.map((part) => folded(String(part)))].join('\0');
    const first = this.claims.get(name) ?? line.number;
    this.claims.set(name, first);
    if (first !== line.number) line.refuse(column, 'excel.error.sameKey', { value: shown, other: first });
    return first === line.number;
  }

  /** Counts a row whose record is new. */
  add(line: Line<C>) {
    this.added += 1;
    line.outcome = 'added';
  }

  /** Counts a row whose record exists, and says whether to save its changes. */
  shouldUpdate(changes: object, line: Line<C>): boolean {
    if (Object.keys(changes).length === 0) return false;
    const outcome = this.updates ? 'updated' : 'left';
    this[outcome] += 1;
    Object.assign(line, { outcome, changed: Object.keys(changes) });
    return this.updates;
  }

  /** Counts a change to a record that exists, which is made whether or not updating is on. */
  change(line: Line<C>, column: keyof C & string) {
    // A row that is left in part stays listed as left, beside the box that updates it.
    if (line.outcome === 'left' || line.outcome === 'joined') return;
    if (!line.outcome) this.updated += 1;
    Object.assign(line, { outcome: 'updated', changed: [...line.changed, column] });
  }

  /** A row that goes on with the record of an earlier one, and so is not counted. */
  join(line: Line<C>) {
    line.outcome = 'joined';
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
    const records = this.all.filter(({ outcome }) => outcome !== 'joined').length;
    // A preview lists those rows itself, beside the box that updates them.
    const ofLeft = left > 0 && !this.isPreview ? [this.t('excel.note.left', { total: left })] : [];
    return { added, updated, unchanged: records - added - updated, notes: [...ofLeft, ...this.notes] };
  }
}
