// Many systems "export to Excel" by saving a web page. xlsx's own reading of those leaves most entities as they are.
import { Parser } from 'htmlparser2';
import type { CellObject, Range } from 'xlsx';
import type { Grid } from './open-file';

const longestSpan = 1000;
const spanOf = (attribute: string | undefined) =>
  Math.min(Math.max(Number.parseInt(attribute ?? '') || 1, 1), longestSpan);

interface Table {
  rows: CellObject[][];
  merges: Range[];
  /** For each column, the last row that a cell from above reaches. */
  takenUntil: number[];
  column: number;
  cell?: CellObject;
}

function openCell(table: Table, { rowspan, colspan }: Record<string, string>) {
  if (table.rows.length === 0) table.rows.push([]);
  const r = table.rows.length - 1;
  while ((table.takenUntil[table.column] ?? -1) >= r) table.column += 1;
  const [s, e] = [
    { r, c: table.column },
    { r: r + spanOf(rowspan) - 1, c: table.column + spanOf(colspan) - 1 },
  ];
  if (e.r > s.r) table.merges.push({ s, e });
  for (; table.column <= e.c; table.column += 1) table.takenUntil[table.column] = e.r;
  (table.rows[r] as CellObject[])[s.c] = table.cell = { t: 's', v: '' };
}

const widthOf = ({ rows }: Table) => rows.reduce((most, { length }) => Math.max(most, length), 0);

/** Reports start a new table for each page, and grids keep their header in one of its own. */
function joined(tables: Table[]): Grid[] {
  const grids: Grid[] = [];
  let width = 0;
  for (const table of tables.filter(widthOf)) {
    const last = widthOf(table) === width && grids.at(-1);
    const grid = last || { name: String(grids.length + 1), rows: [], merges: [], date1904: false };
    if (!last) grids.push(grid);
    width = widthOf(table);
    const [above, bottom] = [grid.rows.length, table.rows.length - 1];
    for (const { s, e } of table.merges)
      grid.merges.push({ s: { ...s, r: above + s.r }, e: { ...e, r: above + Math.min(e.r, bottom) } });
    for (const row of table.rows) grid.rows.push(row);
  }
  return grids;
}

/** The tables of a page, with every cell as text. */
export function htmlTables(html: string): Grid[] {
  const lowered = html.toLowerCase();
  const ends = ['</table', '</body', '</html'].map((tag) => lowered.lastIndexOf(tag));
  if (lowered.lastIndexOf('<td') > Math.max(...ends)) throw new Error('The page breaks off inside a table');

  const [tables, open]: [Table[], Table[]] = [[], []];
  let hidden = false;
  function append(text: string) {
    const cell = open.at(-1)?.cell;
    if (cell && !hidden) cell.v = `${String(cell.v)}${text}`;
  }

  new Parser({
    onopentag(name, attributes) {
      const table = open.at(-1);
      hidden = name === 'script' || name === 'style';
      if (name === 'table') {
        const opened = { rows: [], merges: [], takenUntil: [], column: 0 };
        tables.push(opened);
        open.push(opened);
      } else if (name === 'br' || name === 'p' || name === 'div') append(' ');
      else if (table && (name === 'td' || name === 'th')) openCell(table, attributes);
      else if (table && name === 'tr') {
        table.rows.push([]);
        table.column = 0;
      }
    },
    ontext: append,
    onclosetag(name) {
      const table = open.at(-1);
      hidden = false;
      if (name === 'table') open.pop();
      else if (table && (name === 'td' || name === 'th')) table.cell = undefined;
    },
  }).end(html);
  return joined(tables);
}
