// Which row is the header, and what its columns are read as: by the user's choice, from memory, or by their names.
import { createHash } from 'node:crypto';
import { utils, type CellObject } from 'xlsx';
import type { Layout, LayoutColumn, Problem, Remembered, SheetRequest } from './layout';
import { plainHeader, unitOf, type HeaderMatcher, type Match } from './match-headers';
import type { Grid } from './open-file';
import { tidyText } from './tidy';
import { twoRowHeader } from './two-row-header';
import { otherUnit, unitInBrackets } from './units';

type Cells = Grid['rows'][number];

/** How many rows with something in them may come before the header. */
const mostTitleRows = 50;
/** Columns further to the right are not looked at. */
export const mostColumns = 500;

/** A pack's size is in pieces for each box. */
const perPack = /^(?:包装|pack).*\((?:[把支个件片只根]|pcs?)\/[^)]+\)$/;

export interface Header extends Match {
  grid: Grid;
  /** From 0. It is -1 where the rows start at once. */
  row: number;
  /** By place. */
  texts: string[];
  missing: LayoutColumn[];
  /** The places that the user has chosen for, now or before. */
  chosen: Map<number, LayoutColumn | null>;
  /** By key: the text of every row in a column that the sheet lacks. */
  values: Record<string, string>;
  /** The choices in force, as they would be remembered. */
  choices: Remembered;
  isRemembered: boolean;
  /** If another row is a header too: whether it has its columns in the same places, and all that are needed. */
  asHeader: (cells: Cells) => { isSame: boolean; isWhole: boolean } | undefined;
}

const textOf = (cell: CellObject | undefined) => (typeof cell?.v === 'string' ? cell.v : '');
const textsOf = (cells: Cells = []) =>
  Array.from(cells.slice(0, mostColumns), (cell) => tidyText(String(cell?.v ?? '')).slice(0, 200));

/** What a column is remembered by, wherever it stands. One without a header has only its place. */
function headerIds(texts: readonly string[], width = texts.length) {
  const plain = Array.from({ length: width }, (_, place) => plainHeader(texts[place] ?? ''));
  return plain.map((text, place) =>
    text ? `${text} ${plain.slice(0, place).filter((other) => other === text).length}` : utils.encode_col(place),
  );
}

/** The same for the same headers in any order. */
function digestOf(texts: readonly string[]) {
  const sorted = texts.map(plainHeader).filter(Boolean).sort();
  return sorted.length > 0 ? createHash('sha256').update(sorted.join('\n')).digest('base64url') : '';
}

const sizeOf = ({ places, undecided }: Match) => places.size + undecided.size;

/** A row whose headers are remembered. Otherwise the one that names most columns, and of several the first. */
function headerRow({ rows }: Grid, { match }: HeaderMatcher, { remembered = [], matching, isPreview }: SheetRequest) {
  const top: { row: number; texts: string[]; width: number; size: number }[] = [];
  rows.some((cells, row) => {
    const texts = textsOf(cells);
    const width = new Set(texts.filter(Boolean)).size;
    return width > 0 && top.push({ row, texts, width, size: sizeOf(match(texts)) }) > mostTitleRows;
  });
  const known = new Set(remembered.map(({ headers }) => headers));
  const recalled = known.size > 0 && top.find(({ texts }) => known.has(digestOf(texts)));
  if (recalled) return recalled.row;

  const [best] = top.filter(({ size }) => size > 0).sort((a, b) => b.size - a.size);
  if (!isPreview && !matching?.columns) return best?.row;
  // The user will match it by hand. Titles are narrower than the table, and a row with a number is already a record.
  const widest = Math.max(...top.map(({ width }) => width));
  const wide = top.filter(({ width }) => width > widest / 2);
  if (best && (best.size > 1 || wide.includes(best))) return best.row;
  const first = wide[0]?.row;
  if (first === undefined) return undefined;
  return rows[first]?.some((cell) => typeof cell?.v === 'number') ? first - 1 : first;
}

export function findHeader(grid: Grid, layout: Layout, matcher: HeaderMatcher, request: SheetRequest) {
  const { matching = {}, remembered = [] } = request;
  const at = matching.headerLine === undefined ? headerRow(grid, matcher, request) : matching.headerLine - 1;
  if (at === undefined) return undefined;
  const endingIn = (row: number) => {
    const texts = twoRowHeader(textsOf(grid.rows[row - 1]), textsOf(grid.rows[row]), grid.rows[row], matcher);
    return texts && { row, texts };
  };
  const { row, texts } = endingIn(at + 1) ?? endingIn(at) ?? { row: at, texts: textsOf(grid.rows[at]) };
  const [headers, ids] = [digestOf(texts), headerIds(texts, mostColumns)];
  const before = matching.forget ? undefined : remembered.find((one) => one.headers === headers);

  const columnOf = (key: string | null) => layout.find((column) => column.key === key) ?? null;
  const chosen = new Map<number, LayoutColumn | null>();
  const chosenNow = new Set(Object.values(matching.columns ?? {}).filter(Boolean));
  ids.forEach((id, place) => {
    const [now, then] = [matching.columns?.[utils.encode_col(place)], before?.columns[id]];
    const key = now === undefined && !chosenNow.has(then ?? null) ? then : now;
    if (key !== undefined) chosen.set(place, columnOf(key));
  });
  const found = matcher.match(texts, chosen);

  const given = { ...before?.values, ...matching.values };
  const fixed = layout.filter((column) => given[column.key]?.trim() && !found.places.has(column));
  const values = Object.fromEntries(fixed.map(({ key }) => [key, given[key] ?? '']));
  const columns = Object.fromEntries([...chosen].map(([place, column]) => [ids[place] ?? '', column?.key ?? null]));

  function missingFrom({ places }: Match) {
    const keys = new Set<unknown>([...places.keys(), ...fixed].map(({ key }) => key));
    return layout.filter(({ key, required }) => required && !keys.has(key) && !keys.has(required));
  }
  const byName = matcher.match(texts).places;
  function asHeader(cells: Cells) {
    // This is asked of every row, and nearly all are told by a number or by their first cells.
    if (cells.some((cell) => typeof cell?.v === 'number')) return undefined;
    const filled = cells.map(textOf).filter(Boolean);
    if (!filled.slice(0, 4).some(matcher.fitsOf)) return undefined;
    const other = matcher.match(textsOf(cells));
    if (sizeOf(other) <= Math.max(1, filled.length / 2)) return undefined;
    const isSame = [...other.places].every(([column, [place]]) => byName.get(column)?.[0] === place);
    return { isSame, isWhole: missingFrom(other).length === 0 };
  }
  const [choices, missing] = [{ headers, columns, values }, missingFrom(found)];
  return {
    grid,
    row,
    texts,
    ...found,
    missing,
    chosen,
    values,
    choices,
    isRemembered: !!before,
    asHeader,
  } satisfies Header;
}

function hasOtherUnit({ kind, names, units, namesUnit }: LayoutColumn, header: string) {
  // A list of times is text, but its header names a unit.
  const hasUnit = ['whole', 'money', 'decimal'].includes(kind) || names.some((name) => /[(（]/.test(name));
  const plain = plainHeader(header);
  if (!hasUnit || perPack.test(plain) || names.some((name) => plainHeader(name) === plain)) return false;
  const unit = namesUnit ? unitOf(header).replace(unitInBrackets, '') : unitOf(header);
  return otherUnit.test(units ? unit.replace(new RegExp(units, 'gi'), '') : unit);
}

export function headerProblems({ row, texts, places, undecided, missing }: Header): Problem[] {
  const line = row + 1;
  const problems: Problem[] = [];
  for (const [place, columns] of undecided) {
    const fields = columns.map(({ label }) => label).join(', ');
    const params = { header: texts[place] ?? '', letter: utils.encode_col(place), fields };
    // Filed under the first column that is still without a place, so that each such header is listed.
    const free = columns.find((one) => !places.has(one) && !problems.some(({ column }) => column === one.key));
    problems.push({ line, column: free?.key, key: 'excel.error.headerUndecided', params });
  }
  const mayBeThere = new Set([...undecided.values()].flat());
  for (const { key, label } of missing.filter((column) => !mayBeThere.has(column)))
    problems.push({ line, column: key, key: 'excel.error.columnMissing', params: { field: label } });
  for (const [column, found] of places) {
    const header = texts[found[0] ?? 0] ?? '';
    if (found.length > 1) {
      const params = { field: column.label, letters: found.map((place) => utils.encode_col(place)).join(', ') };
      problems.push({ line, column: column.key, key: 'excel.error.columnTwice', params });
    } else if (hasOtherUnit(column, header))
      problems.push({
        line,
        column: column.key,
        key: 'excel.error.otherUnit',
        params: { header: header.slice(0, 60) },
      });
  }
  return problems;
}
