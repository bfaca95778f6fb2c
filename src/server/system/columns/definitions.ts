import { sql } from 'kysely';
import {
  canExport,
  canHaveDictionary,
  canSearch,
  chooseColumns,
  type ColumnDefinition,
} from '@shared/core/api/column-choices';
import type { ProducedRow } from '@shared/core/api/list';
import type { Parsed } from '@shared/core/api/route';
import { languages, type Language } from '@shared/core/i18n/languages';
import type { RefusalKey } from '@shared/core/i18n/messages';
import { definitions, labelFields } from '@shared/system/tables';
import type { Reading, Work } from '@server/core/context';
import { read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { Refusal } from '@server/core/refusal';
import { translators } from '@server/core/translate';
import { findTable, requireReadable, requireColumns, type KnownTable } from './known-tables';
import { storedChoices, lockChoice, choicesFor, versionOf } from './stored-choices';

const labelsBy = (label: (language: Language) => string) => ({
  labelZh: label('zh-CN'),
  labelTw: label('zh-TW'),
  labelEn: label('en'),
});

/** A table's definition as it stands, in the declared order, with what may be changed in each column. */
async function describeDefinition(reading: Reading, { id, area, table }: KnownTable) {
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

type DescribedColumn = Awaited<ReturnType<typeof describeDefinition>>['columns'][number];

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

async function editDefinition(work: Work, known: KnownTable, { version, columns: sent }: Form) {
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

/** The tables live in the program. As rows of a query they are searched, sorted and exported like any others. */
async function asRows(reading: Reading, tables: readonly KnownTable[]) {
  const choices = await storedChoices(reading);
  const whole = (value: number | boolean) => sql`cast(${Number(value)} as integer)`;
  const rows = tables.map(({ id, table: { name, title, columns } }) => {
    const chosen = choices.get(name);
    return sql`select ${whole(id)} as "tableId", cast(${name} as text) as "tableName",
      cast(${reading.t(title)} as text) as title, ${whole(columns.length)} as "columnCount",
      ${whole(!!chosen?.definition)} as customized, ${whole(!!chosen?.default)} as "hasDefault"`;
  });
  const all = sql<ProducedRow<typeof definitions.list>>`(${sql.join(rows, sql` union all `)})`;
  return reading.db.selectFrom(all.as('known')).selectAll();
}

export function definitionEndpoints(tables: readonly KnownTable[]) {
  const rows = listing(definitions.list, {
    query: (reading) => asRows(reading, tables),
    order: ['tableName'],
  });
  return [
    ...rows.endpoints(definitions.export),
    read(definitions.get, (reading, { tableId }) => describeDefinition(reading, findTable(tables, tableId))),
    read(definitions.getByName, (reading, { tableName }) => {
      const known = findTable(tables, tableName);
      requireReadable(reading.actor, known);
      return describeDefinition(reading, known);
    }),
    write(definitions.edit, async (work, form) => {
      const known = findTable(tables, form.tableId);
      await editDefinition(work, known, form);
      return describeDefinition(work, known);
    }),
    write(definitions.reset, async (work, { tableId }) => {
      const known = findTable(tables, tableId);
      await (await lockChoice(work, { tableName: known.table.name, kind: 'definition' })).save([]);
      return describeDefinition(work, known);
    }),
  ];
}
