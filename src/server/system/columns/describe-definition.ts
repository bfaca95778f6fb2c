import { canExport, canHaveDictionary, canSearch, chooseColumns } from '@shared/core/api/column-choices';
import type { Language } from '@shared/core/i18n/languages';
import type { Reading } from '@server/core/context';
import { choicesFor } from './stored-choices';
import { translators } from '@server/core/translate';
import type { KnownTable } from './known-tables';
import { versionOf } from './shared-choice';

const labelsBy = (label: (language: Language) => string) => ({
  labelZh: label('zh-CN'),
  labelTw: label('zh-TW'),
  labelEn: label('en'),
});

/** A table's definition as it stands, in the declared order, with what may be changed in each column. */
export async function describeDefinition(reading: Reading, { id, area, table }: KnownTable) {
  const version = await versionOf(reading.db, { tableName: table.name, kind: 'definition' });
  const choices = await choicesFor(reading, table.name);
  const defined = chooseColumns(table, { definition: choices.definition });
  const laidOut = chooseColumns(table, { default: choices.default });

  const columns = table.columns.flatMap((declared) => {
    const builtIn = (language: Language) => translators[language].field(area, declared.key);
    return defined
      .filter(({ key }) => key === declared.key)
      .map((column) => ({
        ...column,
        ...labelsBy((language) => column.labels[language] ?? builtIn(language)),
        builtIn: labelsBy(builtIn),
        shownByDefault: laidOut.some(({ key, visible }) => key === column.key && visible),
        canSearch: canSearch(table, declared),
        canExport: canExport(declared),
        canHaveDictionary: canHaveDictionary(declared),
      }));
  });
  const title = reading.t(table.title);
  return { tableId: id, tableName: table.name, title, customized: !!choices.definition, version, columns };
}

export type DescribedColumn = Awaited<ReturnType<typeof describeDefinition>>['columns'][number];
