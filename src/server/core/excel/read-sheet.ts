// The one reader of the files that people import. It runs in the worker process.
import { utils, type CellObject } from 'xlsx';
import { importLimits } from '@shared/api/imports';
import { Refusal } from '../refusal';
import { cellReader, isEmpty } from './cells';
import { findHeader, headerKey, headerProblems, type Header } from './find-header';
import type { CellValue, Layout, SheetContents } from './layout';
import { openFile, type Grid } from './open-file';
import { folded, tidyText } from './tidy';

type Cells = Grid['rows'][number];

const totalsLabel =
  /^(?:本[页頁])?(?:[合总總小共累][计計]|[汇彙][总總]|(?:grand|sub)?totals?|sum)(?:$|[:(,\d]|金[额額]|[数數]量)|^共\d+[条條项項行]/;
const footnote =
  /^(?:[备備]?[注註]|[说說]明|[制製填]表(?:人|日期|[时時][间間])?|[审審]核人?|批准人?|核准人?|notes?|remarks?|source|(?:prepared|checked|approved)by):/;

/** Cells that were repeated from above, and so do not make a row by themselves. */
const repeated = new WeakSet<CellObject>();

/** A cell that is merged over several rows holds for each of them. One merged sideways belongs to its first column. */
function fillMerged({ rows, merges }: Grid) {
  for (const { s, e } of merges) {
    const top = rows[s.r]?.[s.c];
    if (!top || isEmpty(top)) continue;
    const copy = { ...top };
    repeated.add(copy);
    for (let r = s.r + 1; r <= Math.min(e.r, rows.length - 1); r += 1) (rows[r] ??= [])[s.c] = copy;
  }
}

/** The rows below a header that are records, rather than empty, totals, a footnote or the header again. */
function recordsUnder({ grid, row: headerRow, places }: Header) {
  const found = [...places].map(([column, [place = 0]]) => ({ ...column, place }));
  const namingColumns = found.filter(({ kind, required }) => required && (kind === 'text' || kind === 'code'));
  const isOwn = (cell: CellObject | undefined) => !!cell && !isEmpty(cell) && !repeated.has(cell);
  const isHeader = (cell: CellObject | undefined, place: number) =>
    typeof cell?.v === 'string' && headerKey(cell.v) === headerKey(String(grid.rows[headerRow]?.[place]?.v));

  function isRecord(cells: Cells) {
    const filled = found.filter(({ place }) => isOwn(cells[place]));
    if (filled.every(({ place }) => isHeader(cells[place], place))) return false;
    if (filled.every(({ place }) => /^(?:SUM|SUBTOTAL|COUNTA?)\(/i.test(cells[place]?.f ?? ''))) return false;
    const first = cells.find(isOwn)?.v;
    const label = typeof first === 'string' ? folded(first) : '';
    if (!totalsLabel.test(label) && !footnote.test(label)) return true;
    // A record may be called "Total" too, but then it has everything else that names one.
    return (
      namingColumns.length > 1 && namingColumns.every(({ place }) => !/^[-—/ ]*$/.test(String(cells[place]?.v ?? '')))
    );
  }

  const records: { line: number; cells: Cells }[] = [];
  grid.rows.forEach((cells, row) => row > headerRow && isRecord(cells) && records.push({ line: row + 1, cells }));
  return records;
}

/** The sheet that has the columns, and data under them. Failing that, the one that comes nearest. */
function chooseSheet(grids: Grid[], layout: Layout) {
  if (!grids.some(({ rows }) => rows.some((cells) => cells.some((cell) => !isEmpty(cell)))))
    throw new Refusal('excel.error.empty');
  grids.forEach(fillMerged);
  const sheets = grids
    .flatMap((grid) => findHeader(grid, layout) ?? [])
    .map((header) => ({ header, records: recordsUnder(header) }))
    .toSorted(
      (a, b) => a.header.missing.length - b.header.missing.length || b.header.places.size - a.header.places.size,
    );

  const usable = sheets.filter(({ header, records }) => header.missing.length === 0 && records.length > 0);
  if (usable.length > 1)
    throw new Refusal('excel.error.severalSheets', { sheets: usable.map(({ header }) => header.grid.name).join(', ') });
  const chosen =
    usable[0] ?? sheets.find(({ header, records }) => header.places.size > 1 && records.length > 0) ?? sheets[0];
  if (chosen) return chosen;
  const columns = layout.filter(({ required }) => required).map(({ label }) => label);
  throw new Refusal('excel.error.noHeader', { columns: columns.join(', ') });
}

export async function readSheet(bytes: Uint8Array, layout: Layout): Promise<SheetContents> {
  const { header, records } = chooseSheet(await openFile(bytes), layout);
  if (records.length > importLimits.rows) throw new Refusal('excel.error.tooManyRows', { limit: importLimits.rows });
  const problems = headerProblems(header);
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
  return { headerLine: header.row + 1, otherHeaders, letters, rows, problems };
}
