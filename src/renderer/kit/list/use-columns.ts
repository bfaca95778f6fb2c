import { useMemo } from 'react';
import type { Column } from '@shared/api/columns';
import type { AnyListRoute } from '@shared/api/list';
import { useT } from '../../state/i18n';

export type TitledColumn = Column & { title: string };

/** A list's columns with their titles: those that the table shows, and those that the search form offers. */
export function useColumns({ area, table }: AnyListRoute) {
  const t = useT();
  return useMemo(() => {
    const all = table.columns.map((column): TitledColumn => ({ ...column, title: t.field(area, column.key) }));
    return { shown: all.filter((column) => !column.hidden), searched: all.filter((column) => column.search) };
  }, [area, table, t]);
}
