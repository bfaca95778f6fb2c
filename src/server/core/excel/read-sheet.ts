// The one reader of the files that people import. It runs in the worker process.
import { utils, type CellObject } from 'xlsx';
import { importLimits } from '@shared/core/api/imports';
import { Refusal } from '../refusal';
import { cellReader, isEmpty, type CellResult } from './cells';
import { findHeader, headerProblems, mostColumns, type Header } from './find-header';
import { recordsUnder, type Records } from './find-records';
import type { CellValue, FileColumn, Layout, LayoutColumn, SheetContents, SheetRequest } from './layout';
import { headerMatcher, unitOf } from './match-headers';
import { fillMerged, isRepeated } from './merged-cells';
import { formatOf, formatter, numberAsText } from './number-formats';
import { openFile, type Grid } from './open-file';
import { dittoMark, tidyText } from './tidy';
import { splitUnit, unitInBrackets } from './units';

const hasCells = (cells: Grid['rows'][number]) => cells.some((cell) => !isEmpty(cell));

/** The sheet that was asked for, or that has the columns and data under them. Failing that, the one that comes nearest. */
function chooseSheet(grids: Grid[], layout: Layout, request: SheetRequest) {
  const { sheet: name, headerLine } = request.matching ?? {};
  if (name !== undefined && !grids.some((grid) => grid.name === name))
    throw new Refusal('excel.error.noSuchSheet', { name });
  grids.forEach(fillMerged);
  const matcher = headerMatcher(layout);
  const isAskedFor = (grid: Grid) => grid.name === name;
  const sheets = grids
    .flatMap((grid) => {
      // Letters and a row number that were chosen for one sheet say nothing about the others.
      const own = name === undefined || isAskedFor(grid) ? request : { remembered: request.remembered };
      return findHeader(grid, layout, matcher, own) ?? [];
    })
    .map((header) => ({ header, ...recordsUnder(header) }))
    .toSorted(
      ({ header: a }, { header: b }) =>
        a.missing.length - b.missing.length || b.places.size - a.places.size || b.grid.rows.length - a.grid.rows.length,
    );

  // Where no column is required, any sheet with one familiar word would do, such as a template's rules.
  const fewestColumns = layout.some(({ required }) => required) ? 0 : 2;
  const usable = sheets
    .filter(({ header }) => header.missing.length === 0 && header.places.size >= fewestColumns)
    .filter(({ records }) => records.length > 0)
    .sort((a, b) => grids.indexOf(a.header.grid) - grids.indexOf(b.header.grid));
  if (usable.length > 1 && name === undefined && (!request.isPreview || headerLine !== undefined))
    throw new Refusal('excel.error.severalSheets', { sheets: usable.map(({ header }) => header.grid.name).join(', ') });
  const near = sheets.filter(({ header, records }) => header.places.size > 1 && records.length > 0);
  const chosen =
    name === undefined ? (usable[0] ?? near[0] ?? sheets[0]) : sheets.find(({ header }) => isAskedFor(header.grid));
  if (chosen) {
    const others = (all: typeof sheets) => all.filter((one) => one !== chosen).map(({ header }) => header.grid.name);
    return { ...chosen, otherSheets: others(near.filter((one) => !usable.includes(one))), notChosen: others(usable) };
  }
  const columns = layout.filter(({ required }) => required).map(({ label }) => label);
  throw new Refusal('excel.error.noHeader', { columns: columns.join(', ') });
}

/** How many rows a preview shows. */
const sampleSize = 4;

/** Roughly what Excel shows. */
function shownIn(cell: CellObject | undefined, date1904: boolean) {
  if (typeof cell?.v !== 'number' || cell.t === 'e') return cell?.t === 'e' ? '#' : tidyText(String(cell?.v ?? ''));
  const format = formatOf(cell.z);
  const day = formatter.is_date(format) && formatter.parse_date_code(cell.v, { date1904 });
  return day ? `${day.y}/${day.m}/${day.d}` : numberAsText(Number(cell.v.toPrecision(15)), format, false);
}

/** The file's columns and first rows as they stand, for the user to match. */
function describe(header: Header, records: Records['records']): Pick<SheetContents, 'columns' | 'sample'> {
  const { grid, row, texts, places, undecided, beaten, chosen } = header;
  const below =
    records.length > 0
      ? records
      : grid.rows.flatMap((cells, at) => (at > row && hasCells(cells) ? { line: at + 1, cells } : []));
  const width = below.reduce((most, { cells }) => Math.max(most, cells.length), texts.length);
  const placed = [...places];

  const columns = Array.from({ length: Math.min(width, mostColumns) }).flatMap((_, place): FileColumn[] => {
    const [column, rivals = []] = placed.find(([, found]) => found.includes(place)) ?? [];
    if (!texts[place] && !column && below.every(({ cells }) => isEmpty(cells[place]))) return [];
    const candidates = rivals.length > 1 && column ? [column] : (undecided.get(place) ?? []);
    return [
      {
        letter: utils.encode_col(place),
        header: texts[place] ?? '',
        key: rivals.length === 1 && column ? column.key : null,
        candidates: candidates.map(({ key }) => key),
        isPassedOver: beaten.includes(place) || chosen.get(place) === null,
      },
    ];
  });
  const sample = below.slice(0, sampleSize).map(({ line, cells }) => {
    const shown = (letter: string) => shownIn(cells[utils.decode_col(letter)], grid.date1904).slice(0, 100);
    return { line, typed: Object.fromEntries(columns.map(({ letter }) => [letter, shown(letter)])) };
  });
  return { columns, sample };
}

/** Makes a function that is given a column's cells from the top, since one may refer to that above it. */
function columnReader(column: LayoutColumn, header: string, { date1904 }: Grid) {
  const read = cellReader(column, date1904);
  const [ofHeader = ''] = unitInBrackets.exec(unitOf(header)) ?? [];
  let above: CellObject | undefined;
  return (typed: CellObject | undefined) => {
    if (column.literal || typeof typed?.v !== 'string' || !dittoMark.test(typed.v.trim())) above = typed;
    const [cell, unit = ofHeader] = column.namesUnit ? splitUnit(above) : [above, undefined];
    return { value: read(cell), unit };
  };
}

export async function readSheet(bytes: Uint8Array, layout: Layout, request: SheetRequest = {}): Promise<SheetContents> {
  const known = layout.flatMap(({ names, aliases }) => [...names, ...aliases]);
  const grids = (await openFile(bytes, known)).filter(({ rows }) => rows.some(hasCells));
  if (grids.length === 0) throw new Refusal('excel.error.empty');
  const { header, records, problems: ofRows, ...leftOut } = chooseSheet(grids, layout, request);
  if (records.length > importLimits.rows) throw new Refusal('excel.error.tooManyRows', { limit: importLimits.rows });
  const problems = [...headerProblems(header), ...ofRows];
  if (records.length === 0 && problems.length === 0) throw new Refusal('excel.error.noRows');
  const { grid, choices, isRemembered } = header;

  function keep(values: Record<string, CellValue>, line: number, { key, label }: LayoutColumn, value: CellResult) {
    if (typeof value === 'object')
      problems.push({
        line,
        column: key,
        key: `excel.error.${value.cause}`,
        params: { field: label, ...value.params },
      });
    else if (value !== undefined) values[key] = value;
  }
  const fixed: Record<string, CellValue> = {};
  for (const column of layout.filter(({ key }) => key in header.values))
    keep(fixed, header.row + 1, column, cellReader(column, false)({ t: 's', v: header.values[column.key] }));

  const places = [...header.places].map(([column, [place = 0]]) => ({ column, place }));
  const readers = places
    .filter(({ column }) => !problems.some((problem) => problem.column === column.key))
    .map(({ column, place }) => ({ column, place, read: columnReader(column, header.texts[place] ?? '', grid) }));
  const rows = records.map(({ line, cells }) => {
    const row: SheetContents['rows'][number] = { line, values: { ...fixed } };
    for (const { column, place, read } of readers) {
      const { value, unit } = read(cells[place]);
      keep(row.values, line, column, value);
      if (isRepeated(cells[place])) (row.merged ??= []).push(column.key);
      if (column.namesUnit && value) (row.units ??= {})[column.key] = unit;
    }
    return row;
  });

  return {
    sheet: grid.name,
    sheets: grids.map(({ name }) => name),
    headerLine: header.row + 1,
    letters: Object.fromEntries(places.map(({ column, place }) => [column.key, utils.encode_col(place)])),
    ...describe(header, records),
    ...leftOut,
    hidden: records.map(({ line }) => line).filter((line) => grid.hidden?.has(line - 1)),
    fixed,
    choices,
    isRemembered,
    rows,
    problems,
  };
}
