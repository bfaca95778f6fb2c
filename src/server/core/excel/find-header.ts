// Which row is the header, and which of its cells names which column.
import { utils, type CellObject } from 'xlsx';
import type { Layout, LayoutColumn, Problem } from './layout';
import type { Grid } from './open-file';
import { folded } from './tidy';

/** How many rows with something in them may come before the header. */
const mostTitleRows = 50;

const brackets = /[([【〔][^)\]】〕]*[)\]】〕]|\/[^/]{1,6}$/g;
/** A unit that would make every figure of the column wrong. */
export const otherUnit =
  /[万萬千百分角时時周週月盒箱包]|美元|欧元|歐元|日元|港|usd|eur|jpy|hkd|[€£]|(?<!nt)\$|000|thousand|cents?|fen|min|hours?|weeks?|months?|box|pack|[(/][hk]\b/;

/** A pack's size is in pieces for each box. */
const perPack = /^(?:包[装裝]|pack).*\((?:[把支个個件片只隻根]|pcs?)\/[^)]+\)$/;

const withoutMarks = (header: string) => folded(header).replace(/[*★_]|:$/g, '');
export const headerKey = (header: string) => withoutMarks(header).replace(brackets, '').replace(/:$/, '');

export interface Header {
  grid: Grid;
  /** From 0. */
  row: number;
  /** Where each column was found. More than one place is a problem. */
  places: Map<LayoutColumn, number[]>;
  missing: LayoutColumn[];
  /** Where another row has the columns, if it is a header too. */
  asHeader: (cells: Grid['rows'][number]) => Pick<Header, 'places' | 'missing'> | undefined;
}

const textOf = (cell: CellObject | undefined) => (typeof cell?.v === 'string' ? cell.v : '');

function headerMatcher(layout: Layout) {
  const index = (namesOf: (column: LayoutColumn) => string[]) =>
    new Map(layout.toReversed().flatMap((column) => namesOf(column).map((name) => [headerKey(name), column] as const)));
  const [byName, byAlias] = [index(({ names }) => names), index(({ aliases }) => aliases)];

  const columnOf = (key: string) => byName.get(key) ?? byAlias.get(key);

  /** A header in two languages, such as "图号 Drawing number", counts if both name the same column. */
  function keyOf(text: string) {
    const key = headerKey(text);
    const [, chinese = '', english = ''] = /^([^\0-~]+)\/?([a-z][ -~]*)$/.exec(key) ?? [];
    return chinese && !columnOf(key) && columnOf(chinese) === columnOf(english) ? chinese : key;
  }

  return (cells: Grid['rows'][number]) => {
    const [named, aliased] = [new Map<LayoutColumn, number[]>(), new Map<LayoutColumn, number[]>()];
    cells.forEach((cell, place) => {
      const key = keyOf(textOf(cell));
      const [found, column] = byName.has(key) ? [named, byName.get(key)] : [aliased, byAlias.get(key)];
      if (key && column) found.set(column, [...(found.get(column) ?? []), place]);
    });
    return new Map([...aliased, ...named]);
  };
}

/** The row that names most columns, and of several the first. */
export function findHeader(grid: Grid, layout: Layout): Header | undefined {
  const match = headerMatcher(layout);
  let best: Pick<Header, 'row' | 'places'> | undefined;
  let seen = 0;
  grid.rows.some((cells, row) => {
    const places = match(cells);
    if (places.size > (best?.places.size ?? 0)) best = { row, places };
    return cells.some(textOf) && (seen += 1) > mostTitleRows;
  });
  if (!best) return undefined;

  function missingFrom(places: Header['places']) {
    const keys = new Set<unknown>([...places.keys()].map(({ key }) => key));
    return layout.filter(({ key, required }) => required && !keys.has(key) && !keys.has(required));
  }
  function asHeader(cells: Grid['rows'][number]) {
    // This is asked of every row, and nearly all are told by a number or by their first cells.
    if (cells.some((cell) => typeof cell?.v === 'number')) return undefined;
    const texts = cells.filter(textOf);
    if (match(texts.slice(0, 4)).size === 0) return undefined;
    const places = match(cells);
    return places.size > Math.max(1, texts.length / 2) ? { places, missing: missingFrom(places) } : undefined;
  }
  return { grid, ...best, missing: missingFrom(best.places), asHeader };
}

export function headerProblems({ grid, row, places, missing }: Header): Problem[] {
  const line = row + 1;
  const problems = missing.map(({ key, label }): Problem => ({
    line,
    column: key,
    key: 'excel.error.columnMissing',
    params: { field: label },
  }));
  for (const [{ key, kind, label, names }, found] of places) {
    const header = textOf(grid.rows[row]?.[found[0] ?? 0]);
    const unit = withoutMarks(header).match(brackets)?.join('') ?? '';
    // A list of times is text, but its header names a unit.
    const hasUnit = kind === 'whole' || kind === 'money' || names.some((name) => /[(（]/.test(name));
    const isOwnUnit =
      perPack.test(withoutMarks(header)) || names.some((name) => withoutMarks(name) === withoutMarks(header));
    if (found.length > 1) {
      const letters = found.map((place) => utils.encode_col(place)).join(', ');
      problems.push({ line, column: key, key: 'excel.error.columnTwice', params: { field: label, letters } });
    } else if (hasUnit && !isOwnUnit && otherUnit.test(unit))
      problems.push({ line, column: key, key: 'excel.error.otherUnit', params: { header: header.slice(0, 60) } });
  }
  return problems;
}
