import { chooseColumns, type PlacedColumn } from '@shared/core/api/column-choices';
import type { Parsed } from '@shared/core/api/route';
import { layouts, type View } from '@shared/system/tables';
import { requirePermission } from '@server/core/auth/actor';
import type { Reading, Work } from '@server/core/context';
import { read, write } from '@server/core/endpoint';
import { Refusal } from '@server/core/refusal';
import { findTable, mayList, requireColumns, requireReadable, type KnownTable } from './known-tables';
import { choicesFor, storedChoices, lockChoice, versionOf } from './stored-choices';

async function layoutOf(reading: Reading, { id, area, table }: KnownTable, view: View) {
  const { db, t, language } = reading;
  const version = await versionOf(db, { tableName: table.name, kind: 'default' });
  const choices = await choicesFor(reading, table.name);
  const columns = chooseColumns(table, view === 'me' ? choices : { ...choices, me: undefined })
    .filter(({ listed }) => listed)
    .map((column) => ({ ...column, label: column.labels[language] ?? t.field(area, column.key) }));
  return { tableId: id, tableName: table.name, title: t(table.title), saved: !!choices[view], version, columns };
}

function requireChangeable({ actor }: Work, known: KnownTable, view: View) {
  if (view === 'default') requirePermission(actor, 'tool:gen:edit');
  else if (!mayList(actor, known)) requirePermission(actor, known.permission);
  else if (actor.kind !== 'user') throw new Refusal('columns.error.notAUser', {}, { code: 403 });
}

/** No columns means no layout. */
async function store(work: Work, { table }: KnownTable, view: View, placed: PlacedColumn[], version?: number | null) {
  const { tx, actor } = work;
  const tableName = table.name;
  if (view === 'default') return (await lockChoice(work, { tableName, kind: 'default' }, version)).save(placed);

  const columns = JSON.stringify(placed);
  await tx
    .insertInto('userLayout')
    .values({ userId: actor.id, tableName, columns })
    .onConflict((conflict) => conflict.columns(['userId', 'tableName']).doUpdateSet({ columns }))
    .execute();
  work.changed('table', { orgId: null, ownerId: actor.id });
}

export function layoutEndpoints(tables: readonly KnownTable[]) {
  async function save(work: Work, { tableId, view, version, columns }: Parsed<typeof layouts.edit>) {
    const known = findTable(tables, tableId);
    requireChangeable(work, known, view);
    requireColumns(known, columns);

    const below = await layoutOf(work, known, 'default');
    const after = below.columns.map((column) => ({ ...column, ...columns.find(({ key }) => key === column.key) }));
    if (!after.some(({ visible }) => visible)) throw new Refusal('columns.error.noneVisible', {}, { field: 'columns' });
    const lead = after.find(({ locked, visible }) => locked && !visible);
    if (lead) throw new Refusal('table.error.treeColumn', { column: lead.label }, { field: 'columns' });

    await store(work, known, view, columns, version);
    return layoutOf(work, known, view);
  }

  return [
    read(layouts.tables, async (reading) => {
      const choices = await storedChoices(reading);
      return tables
        .filter((known) => mayList(reading.actor, known))
        .map(({ id, table: { name, title } }) => {
          return { tableId: id, tableName: name, title: reading.t(title), saved: !!choices.get(name)?.me };
        });
    }),
    read(layouts.get, (reading, { tableId, view }) => {
      const known = findTable(tables, tableId);
      requireReadable(reading.actor, known);
      return layoutOf(reading, known, view);
    }),
    write(layouts.add, save),
    write(layouts.edit, save),
    write(layouts.reset, async (work, { tableId, view }) => {
      const known = findTable(tables, tableId);
      requireChangeable(work, known, view);
      await store(work, known, view, []);
      return layoutOf(work, known, view);
    }),
  ];
}
