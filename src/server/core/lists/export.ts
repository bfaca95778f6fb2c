import * as z from 'zod';
import type { AnyListRoute } from '@shared/api/list';
import type { Reading } from '../context';
import { writeWorkbook } from '../excel/write-workbook';
import { Refusal } from '../refusal';

export const maxExportRows = 200_000;

export function requireExportable(total: number) {
  if (total > maxExportRows) throw new Refusal('common.error.tooManyRows', { total, limit: maxExportRows });
}

/** A list's rows as a workbook in the caller's language. */
export async function exportRows(reading: Reading, { area, table }: AnyListRoute, rows: Record<string, unknown>[]) {
  const { t } = reading;
  const columns = table.columns
    .filter(({ kind }) => kind !== 'image')
    .map((column) => ({ ...column, label: t.field(area, column.key) }));

  // A choice is labelled by its code on the wire, which for a few fields is not the stored one.
  for (const { key, kind } of columns) {
    const field = table.row.shape[key] as z.ZodType;
    if (kind === 'choice' && field instanceof z.ZodCodec) for (const row of rows) row[key] = z.encode(field, row[key]);
  }

  const title = t(`${area}.title`);
  return { name: `${title}.xlsx`, bytes: await writeWorkbook({ title, columns, rows }, reading) };
}
