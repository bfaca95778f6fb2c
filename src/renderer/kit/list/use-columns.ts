import { useMemo } from 'react';
import { chooseColumns, type DictionaryLabel, type Pin } from '@shared/core/api/column-choices';
import type { Column } from '@shared/core/api/columns';
import type { AnyListRoute } from '@shared/core/api/list';
import { layouts } from '@shared/system/tables';
import { queryClient, useRead } from '../../api/queries';
import { useBackend } from '../../state/backend';
import { translate, useLanguage } from '../../state/i18n';

// Kept while no list is open, so that only the first list of a session has to ask.
queryClient.setQueryDefaults([layouts.choices.path], { gcTime: Infinity });

/** The choices for every table, in one read. A failed read leaves the declared columns. */
export function useColumnChoices() {
  const offered = useBackend().has(layouts.choices);
  const { data, isFetched } = useRead(layouts.choices, {}, { quiet: true });
  return { choices: data, ready: !offered || isFetched };
}

export type TitledColumn = Column & {
  title: string;
  pin?: Pin;
  dictionary?: readonly DictionaryLabel[];
  /** Someone chose its width. */
  sized?: boolean;
};

/**
 * A list's columns as its definition and the user's layout make them: those that the table shows, and those that the
 * search form offers. Until `ready` they are only the declared ones.
 */
export function useColumns(route: AnyListRoute, omit?: readonly string[]) {
  const backend = useBackend();
  const language = useLanguage((state) => state.language);
  const { choices, ready } = useColumnChoices();
  return useMemo(() => {
    const { area } = route;
    const columns = route.table.columns.filter(({ key }) => backend.gives(route, key) && !omit?.includes(key));
    const table = { ...route.table, columns };
    const all = chooseColumns(table, choices?.tables[table.name]).map((column) => ({
      ...column,
      sized: column.width !== table.columns.find(({ key }) => key === column.key)?.width,
      // The built-in label, since another list's definition does not name this one's columns.
      title: column.labels[language] ?? translate.field(area, column.key),
      dictionary: choices?.dictionaries.find(({ dictType }) => dictType === column.dictType)?.entries,
    }));
    const shown: TitledColumn[] = all.filter((column) => column.visible);
    // The search form keeps its order however the table is arranged.
    const searched: TitledColumn[] = table.columns.flatMap(({ key }) =>
      all.filter((column) => column.key === key && column.searchable && backend.takes(route, key)),
    );
    return { shown, searched, ready };
  }, [route, omit, backend, language, choices, ready]);
}
