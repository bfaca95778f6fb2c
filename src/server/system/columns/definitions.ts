import { sql } from 'kysely';
import type { ProducedRow } from '@shared/core/api/list';
import { definitions } from '@shared/system/tables';
import type { Reading } from '@server/core/context';
import { read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { storedChoices } from './stored-choices';
import { findTable, requireReadable, type KnownTable } from './known-tables';
import { describeDefinition } from './describe-definition';
import { editDefinition } from './edit-definition';
import { lockChoice } from './shared-choice';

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
    order: [['tableName', 'asc']],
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
