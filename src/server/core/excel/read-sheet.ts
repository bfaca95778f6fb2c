// The one reader of the files that people import. It runs in the worker process.
import { utils } from 'xlsx';
import { importLimits } from '@shared/core/api/imports';
import { Refusal } from '../refusal';
import { cellReader, isEmpty } from './cells';
import { findHeader, headerProblems } from './find-header';
import { fillMerged, recordsUnder } from './find-records';
import type { CellValue, Layout, SheetContents } from './layout';
import { openFile, type Grid } from './open-file';
import { tidyText } from './tidy';

/** The sheet that has the columns, and data under them. Failing that, the one that comes nearest. */
function chooseSheet(grids: Grid[], layout: Layout) {
  if (!grids.some(({ rows }) => rows.some((cells) => cells.some((cell) => !isEmpty(cell)))))
    throw new Refusal('excel.error.empty');
  grids.forEach(fillMerged);
  const sheets = grids
    .flatMap((grid) => findHeader(grid, layout) ?? [])
    .map((header) => ({ header, ...recordsUnder(header) }))
    .toSorted(
      (a, b) => a.header.missing.length - b.header.missing.length || b.header.places.size - a.header.places.size,
    );

  const usable = sheets.filter(({ header, records }) => header.missing.length === 0 && records.length > 0);
  if (usable.length > 1)
    throw new Refusal('excel.error.severalSheets', { sheets: usable.map(({ header }) => header.grid.name).join(', ') });
  const near = sheets.filter(({ header, records }) => header.places.size > 1 && records.length > 0);
  const chosen = usable[0] ?? near[0] ?? sheets[0];
  if (chosen)
    return { ...chosen, otherSheets: near.filter((one) => one !== chosen).map(({ header }) => header.grid.name) };
  const columns = layout.filter(({ required }) => required).map(({ label }) => label);
  throw new Refusal('excel.error.noHeader', { columns: columns.join(', ') });
}

export async function readSheet(bytes: Uint8Array, layout: Layout): Promise<SheetContents> {
  const grids = await openFile(
    bytes,
    layout.flatMap(({ names, aliases }) => [...names, ...aliases]),
  );
  const { header, records, skipped, otherSheets, problems: ofRows } = chooseSheet(grids, layout);
  if (records.length > importLimits.rows) throw new Refusal('excel.error.tooManyRows', { limit: importLimits.rows });
  const problems = [...headerProblems(header), ...ofRows];
  if (records.length === 0 && problems.length === 0) throw new Refusal('excel.error.noRows');

  const places = [...header.places].map(([column, [place = 0]]) => ({ column, place }));
  const letters = Object.fromEntries(places.map(({ column, place }) => [column.key, utils.encode_col(place)]));
  const readers = places
    .filter(({ column }) => !problems.some((problem) => problem.column === column.key))
    .map(({ column, place }) => ({ column, place, read: cellReader(column, header.grid.date1904) }));

  const rows = records.map(({ line, cells }) => {
    const values: Record<string, CellValue> = {};
    for (const { column, place, read } of readers) {
      const value = read(cells[place]);
      if (typeof value === 'object') {
        const params = { field: column.label, ...value.params };
        problems.push({ line, column: column.key, key: `excel.error.${value.cause}`, params });
      } else if (value !== undefined) values[column.key] = value;
    }
    return { line, values };
  });
  const otherHeaders = (header.grid.rows[header.row] ?? [])
    .filter((cell, place) => !isEmpty(cell) && !places.some((known) => known.place === place))
    .map((cell) => tidyText(String(cell?.v)).slice(0, 30));
  return { headerLine: header.row + 1, otherHeaders, otherSheets, skipped, letters, rows, problems };
}
