// Which rows under a header are records, rather than empty, totals, a footnote or the header again.
import type { CellObject } from 'xlsx';
import type { Header } from './find-header';
import type { Problem } from './layout';
import { plainHeader } from './match-headers';
import { isOwn } from './merged-cells';
import { formatOf, formatter } from './number-formats';
import type { Grid } from './open-file';
import { readNumber } from './parse-text';
import { folded, standsForNothing } from './tidy';

type Cells = Grid['rows'][number];

const totalsLabel =
  /^(?:本[页頁])?(?:[合总總小共累][计計]|[汇彙][总總]|(?:grand|sub)?totals?|sum)(?:$|[:(,\d]|金[额額]|[数數]量)|^共\d+[条條项項行]/;
/** What Excel's Subtotal command writes, after the group's name. */
const groupLabel = /.(?:[汇彙][总總]|[小合][计計]|total)$/;
const footnote =
  /^(?:[备備]?[注註]|[说說]明|(?:[制製填]表|[导導匯][出]|打印|列印|[审審]核|批准|核准)(?:人|日期|[时時][间間])?|notes?|remarks?|source|(?:prepared|checked|approved)by):|^\(?以下空白\)?$/;
/** What else a totals row holds where a record has its name. */
const filler = /^(?:[-—/]*|共?(?:[1-9][\d,]*|0)(?:\.\d+)?(?:[条條项項行个個种種台人件]|items?|rows?)?)$/;
const captioned = /^\D{1,8}:/;
const instruction = /^\(?(?:必填|[选選]填|required|optional)\)?$/;

const wordIn = (cell: CellObject | undefined) => folded(String(cell?.v ?? ''));

/** Whether a cell could be a record's, in a row that starts like totals or a footnote. */
function tellsRecord(cell: CellObject | undefined) {
  const word = wordIn(cell);
  if (typeof cell?.v === 'number' && formatter.is_date(formatOf(cell.z))) return true;
  return ![totalsLabel, footnote, filler, captioned].some((pattern) => pattern.test(word));
}

function figureIn(cell: CellObject | undefined) {
  const figure = typeof cell?.v === 'string' ? readNumber(cell.v, 'money') : cell?.v;
  return typeof figure === 'number' ? figure : 0;
}

export interface Records {
  records: { line: number; cells: Cells }[];
  /** The rows that were taken for headings, totals or footnotes. */
  skipped: number[];
  problems: Problem[];
}

export function recordsUnder({ grid, row: headerRow, texts, places, asHeader }: Header): Records {
  const found = [...places].map(([column, [place = 0]]) => ({ ...column, place }));
  const isFigure = ({ kind }: (typeof found)[number]) => ['whole', 'money', 'decimal'].includes(kind);
  // Each with the column that may stand in for it.
  const naming = found
    .filter((column) => column.required && !isFigure(column))
    .map((column) => [column, ...found.filter(({ key }) => key === column.required)]);
  const { records, skipped, problems }: Records = { records: [], skipped: [], problems: [] };

  /** A record may be called "Total" too, or start with a note, but then it has everything else that names one. */
  function isNamed(cells: Cells) {
    const given = naming.map((either) => either.find(({ place }) => !/^[-—/]*$/.test(wordIn(cells[place]))));
    // In "制表人：" | "张三" the second cell belongs to the first.
    if (!given.every((column) => !!column)) return false;
    if ([cells.find(isOwn), ...given.map(({ place }) => cells[place])].some((cell) => wordIn(cell).endsWith(':')))
      return false;
    return given.some(({ kind, place }) =>
      kind === 'date' ? /^\d/.test(wordIn(cells[place])) : tellsRecord(cells[place]),
    );
  }

  /** Totals without a label are known by their formulas, or by being right. */
  const isSum = (cells: Cells, column: (typeof found)[number]) =>
    /^(?:SUM|SUBTOTAL|COUNTA?)\(/i.test(cells[column.place]?.f ?? '') ||
    (isFigure(column) &&
      records.length > 1 &&
      cells === lastRow &&
      Math.abs(
        records.reduce((sum, above) => sum + figureIn(above.cells[column.place]), 0) - figureIn(cells[column.place]),
      ) < 0.005);

  const lastRow = grid.rows.findLast((cells: Cells | undefined) => found.some(({ place }) => isOwn(cells?.[place])));
  let inFootnote = false;
  function isSummary(cells: Cells, filled: typeof found) {
    const label = wordIn(cells.find(isOwn));
    // A footnote goes on over the rows that hold one cell each.
    inFootnote = footnote.test(label) || (inFootnote && cells.filter(isOwn).length === 1);
    if (inFootnote || totalsLabel.test(label)) return !isNamed(cells);
    const others = filled.filter((column) => !isSum(cells, column));
    return others.length < filled.length && others.every(({ place }) => groupLabel.test(wordIn(cells[place])));
  }

  // A group's heading is merged across the whole table.
  const across = grid.merges.filter(({ s, e }) => found.every(({ place }) => s.c <= place && place <= e.c));
  const headings = new Set(found.length > 2 ? across.map(({ s }) => s.r) : []);

  const headers = texts.map(plainHeader);
  let otherHeader: number | undefined;
  grid.rows.forEach((cells, row) => {
    const filled = found.filter(({ place }) => isOwn(cells[place]));
    if (row === headerRow || filled.length === 0) return;
    const other = asHeader(cells);
    if (row < headerRow) {
      // The rows of a table above the header would be taken for titles.
      if (other?.isWhole) otherHeader = row + 1;
      else if (otherHeader && filled.length > 1 && problems.length === 0)
        problems.push({ line: headerRow + 1, key: 'excel.error.secondHeader', params: { other: otherHeader } });
      return;
    }
    if (other) {
      if (!other.isSame)
        problems.push({ line: row + 1, key: 'excel.error.secondHeader', params: { other: headerRow + 1 } });
      return;
    }
    const isHeading = (text: unknown, place: number) =>
      typeof text === 'string' && (instruction.test(folded(text)) || plainHeader(text) === headers[place]);
    if (filled.every(({ place }) => isHeading(cells[place]?.v, place))) return;
    if (filled.every(({ place }) => standsForNothing.test(wordIn(cells[place])))) return;
    if (isSummary(cells, filled) || headings.has(row)) skipped.push(row + 1);
    else records.push({ line: row + 1, cells });
  });
  return { records, skipped, problems: [...problems, ...shiftedRows(grid, headerRow, records)] };
}

/** In a CSV file, a comma without quotes moves the rest of its row. Some programs end every row with one more. */
function shiftedRows({ widths }: Grid, headerRow: number, records: Records['records']): Problem[] {
  if (!widths) return [];
  const width = widths[headerRow] ?? widths[(records[0]?.line ?? 1) - 1] ?? 0;
  const narrowest = records.reduce((least, { line }) => Math.min(least, widths[line - 1] ?? 0), Infinity);
  return records
    .filter(({ line, cells }) => (widths[line - 1] ?? 0) > Math.max(width, narrowest) || cells.slice(width).some(isOwn))
    .map(({ line }) => ({ line, key: 'excel.error.shifted' }));
}
