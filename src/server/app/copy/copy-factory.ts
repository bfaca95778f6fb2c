import { hash } from 'node:crypto';
import { sql } from 'kysely';
import type { Produced } from '@shared/core/api/route';
import { megabyte } from '@shared/core/files';
import type { stockCheck } from '@shared/stock/stock-check';
import { jobActor } from '@server/core/auth/actor';
import { everything } from '@server/core/auth/scope';
import type { Database } from '@server/core/db/database';
import { exclusively } from '@server/core/db/meta';
import { allowIdling } from '@server/core/db/postgres';
import type { Tx } from '@server/core/db/schema';
import type { ReadEndpoint } from '@server/core/endpoint';
import { Refusal } from '@server/core/refusal';
import { translators } from '@server/core/translate';
import { stockCheckEndpoint } from '@server/stock/stock-check';
import { loadSettings } from '@server/system/settings/cache';
import { applySteps, createMeta, appliedIn, requireKnownFormat } from '../database/migrate';
import { modules } from '../modules';
import { openSource, type Source, type Value } from './source';
import { continueIdsAfter, insertRows, rowsOf, tablesOf, withoutForeignKeys, type Table } from './target';

const batchLimit = { rows: 2000, bytes: 2 * megabyte };

const sizeOf = (row: readonly Value[]) =>
  row.reduce<number>((sum, value) => sum + (value === null || typeof value === 'number' ? 8 : value.length), 0);

const comparable = (value: Value) => (value instanceof Uint8Array ? [hash('sha256', value)] : value);

/** A table's content as the sum of its rows' hashes, which depends neither on their order nor on holding them all. */
class Tally {
  rows = 0;
  private sum = 0n;

  add(row: readonly Value[]) {
    this.rows += 1;
    this.sum += BigInt(`0x${hash('sha256', JSON.stringify(row.map(comparable)))}`);
  }

  equals(other: Tally) {
    return this.rows === other.rows && this.sum === other.sum;
  }
}

/** A table or a column that someone added by hand would be left behind unnoticed. */
export function differentColumns(source: Source, tables: readonly Table[]) {
  const here = new Set(source.tables().flatMap((table) => source.columnsOf(table).map((name) => `${table}.${name}`)));
  const there = new Set(tables.flatMap((table) => table.columns.map(({ name }) => `${table.name}.${name}`)));
  const odd = [...here, ...there].filter((name) => !here.has(name) || !there.has(name));
  return odd.slice(0, 10).join(', ');
}

/** Replaces a PostgreSQL table's rows with the file's, and reads them back to compare. */
export async function copyTable(source: Source, tx: Tx, table: Table) {
  // Migrations put rows into some tables. Unlike a delete, this passes the triggers that keep history append-only.
  await sql`truncate ${sql.id(table.name)}`.execute(tx);
  const [read, written] = [new Tally(), new Tally()];
  const columns = table.columns.map(({ name }) => name);
  let [batch, bytes] = [[] as Value[][], 0];
  for (const row of source.rowsOf(table.name, columns)) {
    read.add(row);
    batch.push(row);
    bytes += sizeOf(row);
    if (batch.length < batchLimit.rows && bytes < batchLimit.bytes) continue;
    await insertRows(tx, table, batch);
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) await insertRows(tx, table, batch);
  await continueIdsAfter(tx, table, source.lastId(table.name));
  // Without statistics, the stock check and the first hour's queries would be planned for empty tables.
  await sql`analyze ${sql.id(table.name)}`.execute(tx);

  for await (const rows of rowsOf(tx, table)) for (const row of rows) written.add(row);
  if (!read.equals(written)) throw new Refusal('desktop.error.copyDiffers', { table: table.name });
  return read.rows;
}

async function requireStockAgrees(db: Tx) {
  const context = {
    now: Date.now(),
    settings: await loadSettings(db),
    language: 'en',
    t: translators.en,
    modules,
  } as const;
  const reading = { ...context, db, actor: jobActor('copy'), scope: everything() };
  const checked = await (stockCheckEndpoint as ReadEndpoint).handler(reading, {});
  const found = (checked as Produced<typeof stockCheck>).differences.length;
  if (found > 0) throw new Refusal('desktop.error.copyStockDiffers', { found });
}

/** Copies a SQLite factory into an empty PostgreSQL database, in one transaction that commits only a verified copy. */
export async function copyFactory(file: string, target: Database, onTable?: (name: string, rows: number) => void) {
  using source = openSource(file);
  if (!source.isWhole()) throw new Refusal('desktop.error.databaseDamaged', { file });
  const format = source.tables().includes('meta') ? source.format() : { version: 0 };
  if (format.version === 0) throw new Refusal('desktop.error.copyNoFactory', { file });
  requireKnownFormat(format);

  return await exclusively(target, async (tx) => {
    await allowIdling(tx);
    const [present] = await tablesOf(tx);
    if (present) throw new Refusal('desktop.error.copyTargetNotEmpty', { table: present.name });

    // An older factory is copied as it is and upgraded there, so that its file stays fit for the older program.
    await createMeta(tx, 'postgres');
    await applySteps(tx, 'postgres', appliedIn(format));
    const tables = await tablesOf(tx);
    const columns = differentColumns(source, tables);
    if (columns) throw new Refusal('desktop.error.copyOtherColumns', { columns });

    let rows = 0;
    await withoutForeignKeys(tx, async () => {
      for (const table of tables) {
        const copied = await copyTable(source, tx, table);
        onTable?.(table.name, copied);
        rows += copied;
      }
    });
    await applySteps(tx, 'postgres');
    await requireStockAgrees(tx);
    return { tables: tables.length, rows };
  });
}
