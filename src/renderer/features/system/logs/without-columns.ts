import type { AnyListRoute } from '@shared/core/api/list';

/** A list as another backend serves it: without the columns that only our server fills. */
export const withoutColumns = <R extends AnyListRoute>(list: R, ...keys: string[]): R => ({
  ...list,
  table: { ...list.table, columns: list.table.columns.filter(({ key }) => !keys.includes(key)) },
});
