import type { ColumnDefinition } from '@shared/core/api/column-choices';
import type { Parsed } from '@shared/core/api/route';
import { languages } from '@shared/core/i18n/languages';
import type { RefusalKey } from '@shared/core/i18n/messages';
import { labelFields, type definitions } from '@shared/system/tables';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { requireColumns, type KnownTable } from './known-tables';
import { describeDefinition, type DescribedColumn } from './describe-definition';
import { lockChoice } from './shared-choice';

type Form = Parsed<typeof definitions.edit>;

/** Only what differs from the declaration is kept, so that the rest follows later releases. */
function differences(column: DescribedColumn): ColumnDefinition[] {
  const labels = languages
    .map((language) => [language, column[labelFields[language]]] as const)
    .filter(([language, label]) => label !== column.builtIn[labelFields[language]]);
  const changes = {
    ...(labels.length > 0 && { labels: Object.fromEntries(labels) }),
    ...(!column.listed && { listed: false }),
    ...(column.searchable !== !!column.search && { searchable: column.searchable }),
    ...(column.exported !== column.canExport && { exported: column.exported }),
    ...(column.dictType && { dictType: column.dictType }),
  };
  return Object.keys(changes).length > 0 ? [{ key: column.key, ...changes }] : [];
}

function edited(column: DescribedColumn, sent: Form['columns']): DescribedColumn {
  const result = { ...column, ...sent.find(({ key }) => key === column.key) };
  for (const field of Object.values(labelFields)) result[field] ||= column.builtIn[field];
  return result;
}

export async function editDefinition(work: Work, known: KnownTable, { version, columns: sent }: Form) {
  requireColumns(known, sent);
  const { save } = await lockChoice(work, { tableName: known.table.name, kind: 'definition' }, version);
  const before = (await describeDefinition(work, known)).columns;
  const columns = before.map((column) => edited(column, sent));
  const dictionaries = await work.db.selectFrom('dictType').select('type').where('enabled', '=', 1).execute();

  for (const [index, column] of columns.entries()) {
    const at = sent.findIndex(({ key }) => key === column.key);
    if (at < 0) continue;
    const name = column.builtIn[labelFields[work.language]];
    const refusal = (key: RefusalKey, field: string, value = '') =>
      new Refusal(key, { column: name, value }, { field: `columns.${at}.${field}` });

    if (column.locked && !column.listed) throw refusal('table.error.treeColumn', 'listed');
    if (column.searchable && !column.canSearch) throw refusal('table.error.notSearchable', 'searchable');
    if (column.exported && !column.canExport) throw refusal('table.error.notExportable', 'exported');
    if (column.dictType && column.dictType !== before[index]?.dictType) {
      if (!column.canHaveDictionary) throw refusal('table.error.noDictionaryHere', 'dictType');
      if (!dictionaries.some(({ type }) => type === column.dictType))
        throw refusal('table.error.noSuchDictionary', 'dictType', column.dictType);
    }
    // Two like headers would make a workbook unreadable to an import.
    for (const field of Object.values(labelFields)) {
      const repeated = columns.some((other) => other !== column && other[field] === column[field]);
      if (repeated && column[field] !== column.builtIn[field])
        throw refusal('table.error.repeatedLabel', field, column[field]);
    }
  }
  if (!columns.some(({ listed }) => listed)) throw new Refusal('table.error.noneListed', {}, { field: 'columns' });
  if (!columns.some(({ exported }) => exported))
    throw new Refusal('table.error.noneExported', {}, { field: 'columns' });

  await save(columns.flatMap(differences));
}
