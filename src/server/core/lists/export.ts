import * as z from 'zod';
import { chooseColumns, exportedColumns, type ExportChoice } from '@shared/core/api/column-choices';
import type { ColumnKind } from '@shared/core/api/columns';
import type { AnyListRoute } from '@shared/core/api/list';
import { writeWorkbook } from '@shared/core/write-workbook';
import type { Reading } from '../context';
import { loadXlsx } from '../excel/library';
import { Refusal } from '../refusal';
import { columnSettings } from './column-settings';

const maxExportRows = 200_000;

export function requireExportable(total: number) {
  if (total > maxExportRows) throw new Refusal('common.error.tooManyRows', { total, limit: maxExportRows });
  return total;
}

type Row = Record<string, unknown>;

interface Totals {
  sums: Row;
  /** They go in the first columns that have no sum, and can hold text. */
  words: (string | undefined)[];
}

function totalsRow(columns: readonly { key: string; kind: ColumnKind }[], { sums, words }: Totals): Row {
  const free = columns.filter(({ key, kind }) => !(key in sums) && (kind === 'text' || kind === 'choice'));
  return { ...Object.fromEntries(free.map(({ key }, index) => [key, words[index]])), ...sums };
}

/** A list's rows as a workbook in the caller's language, with the columns that `query` chooses. */
export async function exportRows(
  reading: Reading,
  { area, table }: AnyListRoute,
  query: object,
  rows: Row[],
  totals?: Totals,
) {
  const { t, language, settings } = reading;
  const { choices, dictionaries } = await columnSettings(reading, table.name);
  const chosen = exportedColumns(chooseColumns(table, choices), query as ExportChoice, rows);
  if (chosen.length === 0) throw new Refusal('common.error.noColumns');
  const columns = chosen.map((column) => ({
    ...column,
    label: column.labels[language] ?? t.field(area, column.key),
    dictionary: new Map(dictionaries.get(column.dictType)?.map(({ value, label }) => [value, label])),
  }));

  // A choice is labelled by its code on the wire, and a number is written as it is there. A few are stored otherwise.
  for (const { key, kind } of columns) {
    const field = table.row.shape[key] as z.ZodType;
    const isCoded = (field instanceof z.ZodNullable ? field.unwrap() : field) instanceof z.ZodCodec;
    if ((kind === 'choice' || kind === 'number') && isCoded)
      for (const row of rows) row[key] = z.encode(field, row[key]);
  }

  if (totals && rows.length > 0) rows.push(totalsRow(columns, totals));

  const title = t(table.title);
  await loadXlsx();
  // Reading the rows comes before this, and packing the file after it.
  const onProgress = (fraction: number) => reading.onProgress?.(0.15 + fraction * 0.6);
  const bytes = await writeWorkbook([{ title, columns, rows }], { t, timeZone: settings.timeZone, onProgress });
  return { name: `${title}.xlsx`, bytes };
}
