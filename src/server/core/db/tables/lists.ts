import type { Defaulted } from '../columns';

/** `columns` is a JSON array in both. */
export interface ListTables {
  /** What holds for everyone. A reset empties the row and keeps it, so that its version never goes back. */
  tableChoice: { tableName: string; kind: 'definition' | 'default'; version: Defaulted<number>; columns: string };
  userLayout: { userId: number; tableName: string; columns: string };
}
