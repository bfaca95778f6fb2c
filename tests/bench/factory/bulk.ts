import type { DatabaseSync } from 'node:sqlite';
import { day } from '@shared/core/time';

/** The large factory is scale 1. */
export const sizesAt = (scale: number) => ({
  cabinets: 200 * scale,
  slots: 10_000 * scale,
  products: 5000 * scale,
  people: 2000 * scale,
  machines: 500 * scale,
  parts: 2000 * scale,
  orders: 50_000 * scale,
  movements: 1_000_000 * scale,
});

/** Writes rows with SQL alone. Values are SQL expressions, in which `i` counts the rows from 1. */
export function bulkOf(database: DatabaseSync, scale: number, days: number) {
  const now = Date.now();
  const insertFrom = (table: string, source: string, values: Record<string, string | number>) =>
    database.exec(
      `insert into "${table}" ("${Object.keys(values).join('","')}") select ${Object.values(values).join()} from ${source}`,
    );
  const numbers = (count: number) =>
    `(with recursive n(i) as (select 1 union all select i + 1 from n where i < ${Math.round(count)}) select i from n)`;
  return {
    database,
    scale,
    now,
    sizes: sizesAt(scale),
    numbers,
    insertFrom,
    insert: (table: string, count: number, values: Record<string, string | number>) =>
      insertFrom(table, numbers(count), values),
    /** When the `index`th of `count` things happened, if they are spread evenly over the last `span` days. */
    timeOf: (index: string, count: number, span = days) =>
      `(${now - span * day} + (${index}) * ${Math.floor((span * day) / (count + 1))})`,
    dateOf: (time: string) => `date((${time}) / 1000, 'unixepoch', '+8 hours')`,
  };
}

export type Bulk = ReturnType<typeof bulkOf>;
