// What a module tells a restore about its tables. The SQL is SQLite's: `main` is the backup, `today` is the database
// that it replaces, and `it` is a row of the latter.
import type { Choices } from '@shared/core/api/choices';
import type { MessageKey } from '@shared/core/i18n/messages';
import type { AccessToReview } from '@shared/system/backups';
import type { Tables } from '@server/core/db/schema';

declare module '@server/core/module' {
  interface Module {
    restore?: RestoreRules;
  }
}

export interface RestoreRules {
  /** The place of the module's rows in the list of what to enter again. They come after the rows that they refer to. */
  sort?: number;
  /** Tables that let someone in, and so stay as they are today. A table whose rows are part of a user or a role needs no entry. */
  access?: (keyof Tables)[];
  /** The same for single columns, in the rows that the backup has too. */
  accessColumns?: { [Table in keyof Tables]?: (keyof Tables[Table] & string)[] };
  /** The same for the rows that meet a condition. */
  accessRows?: { [Table in keyof Tables]?: string };
  /** Today's rows that the kept access needs. They are added to the backup's. */
  accessNeeds?: { [Table in keyof Tables]?: string };
  /** A table whose rows are deleted with a row of these counts as `access`. */
  accessHolders?: (keyof Tables)[];
  /** Deleted `access` rows that come back if the books name them. `names` are unique. A `disabled` one has only its required columns. */
  broughtBack?: { [Table in keyof Tables]?: { names: (keyof Tables[Table] & string)[]; disabled?: true } };
  /** Tables that start empty. */
  emptied?: (keyof Tables)[];
  /** Tables that keep their entries since the backup. */
  logs?: (keyof Tables)[];
  /** Queries for a time `at`. The latest dates a backup whose name does not. */
  lastActivity?: string[];
  /** Queries for the names that the backup lets in. They are shown for review when today's access is lost. */
  review?: Partial<Record<keyof AccessToReview, string>>;
  /** How many ids and numbers to skip for each day that is lost, where 1,000 may be too few. */
  dailyGaps?: { [Table in keyof Tables]?: number };
  /** Master data, in the order in which it can be entered. */
  records?: LostRecord[];
  bookings?: LostBooking[];
}

export interface LostRecord {
  table: keyof Tables;
  what: MessageKey;
  subject: string;
  /** What the form asks for. Empty values are left out. */
  fields: Partial<Record<MessageKey, string>>;
  /** Which of the new rows were made by a person. */
  added?: string;
  /**
   * Which of the rows with a higher version were edited in a way that matters. `was` is the backup's row. False for a
   * table that has no version.
   */
  edited?: string | false;
}

export interface LostBooking {
  table: keyof Tables;
  /** Which rows changed. Without it, those that were added. */
  changed?: string;
  where?: string;
  at: string;
  what: string;
  subject: string;
  quantity?: string;
  fromName?: string;
  toName?: string;
  personName?: string;
  actorName?: string;
  details?: string;
}

/** A column of the row that `id` refers to. */
export const of = (table: string, id: string, column = 'name') =>
  `(select ${column} from today."${table}" where id = ${id})`;
export const joined = (...parts: string[]) => `concat_ws(' · ', ${parts.map((part) => `nullif(${part}, '')`).join()})`;
export const person = (id: string) => of('user', id, 'nickName');
export const worded = (key: MessageKey) => `'${key}'`;

/** A field that is shown as its label alone, where the condition holds. */
export const ticked = (condition: string) => `case when ${condition} then json('true') end`;
/** The labels of the codes that a column holds, joined by commas. */
export const chosen = (set: Choices, column: string) =>
  Object.fromEntries(set.values.map((one) => [set.label(one), ticked(`instr(',' || ${column} || ',', ',${one},')`)]));
export const disabled = { 'backup.lost.disabled': ticked('not it.enabled') };
export const org = { 'field.orgName': of('org', 'it.orgId') };
export const note = { 'field.note': 'it.note' };
