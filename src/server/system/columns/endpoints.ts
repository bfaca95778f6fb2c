import { definitions, layouts } from '@shared/system/tables';
import { read, type Endpoint } from '@server/core/endpoint';
import { fieldLabels } from '@server/core/field-labels';
import { definitionEndpoints } from './definitions';
import { tablesAmong } from './known-tables';
import { layoutEndpoints } from './layouts';
import { dictionariesOf, storedChoices } from './stored-choices';

export const tableEndpoints: Endpoint[] = [
  read(layouts.choices, async (reading) => {
    const tables = await storedChoices(reading);
    const defined = [...tables.values()].flatMap(({ definition = [] }) => definition);
    const dictionaries = [...(await dictionariesOf(reading, defined))];
    return {
      tables: Object.fromEntries(tables),
      fields: fieldLabels(reading),
      dictionaries: dictionaries.map(([dictType, entries]) => ({ dictType, entries })),
    };
  }),
];

/** The editors of the columns of every list among `served`. */
export function editorsOf(served: readonly Endpoint[]): Endpoint[] {
  const tables = tablesAmong([...served.map(({ route }) => route), definitions.list]);
  return [...layoutEndpoints(tables), ...definitionEndpoints(tables)];
}
