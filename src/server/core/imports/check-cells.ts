import { checkInput } from '@shared/core/api/check-input';
import type { RequestContext } from '../context';
import type { Layout, SheetContents } from '../excel/layout';
import { folded } from '../excel/tidy';
import type { ImportColumns, Values } from './columns';
import type { Importer } from './importer';
import { Line } from './line';
import { inTurns } from './sheet';

/** Puts each cell through its field's schema, as a form would. It needs no database, so it comes before the transaction. */
export async function checkCells(
  { t, settings }: RequestContext,
  { list, columns }: Importer,
  layout: Layout,
  contents: SheetContents,
) {
  const problems = Map.groupBy(contents.problems, ({ line }) => line);
  function lineAt(number: number, unreadable: ReadonlySet<string>) {
    const line = new Line(number, columns, unreadable);
    for (const { column = '', ...message } of problems.get(number) ?? []) line.complain(column, message);
    return line;
  }
  const unreadable = new Set(lineAt(contents.headerLine, new Set()).complaints.keys());
  const firstWith = new Map<string, number>();

  const lines: Line<ImportColumns>[] = [];
  for await (const { line: number, values: cells } of inTurns(contents.rows)) {
    const line = lineAt(number, unreadable);
    lines.push(line);
    for (const { key, label } of layout) {
      const [cell, column] = [cells[key], columns[key]];
      if (!column || !line.understood(key)) continue;
      const { required, unique, schema } = column;
      if (cell === undefined) {
        const hasStandIn = typeof required === 'string' && (required in cells || !line.understood(required));
        if (required && !hasStandIn) line.refuse(key, 'input.required');
        continue;
      }
      const checked = checkInput({ input: schema, area: list.area, label }, cell, settings, t);
      const claim = unique && `${key} ${folded(String(cell))}`;
      const other = claim && firstWith.get(claim);
      if (!checked.ok) line.complain(key, Object.values(checked.fields).join());
      else if (other) line.refuse(key, 'excel.error.sameKey', { value: String(cell), other });
      else (line.values as Values<ImportColumns>)[key] = checked.value ?? undefined;
      if (claim && !other) firstWith.set(claim, number);
    }
  }
  // The header, and any other row that has a problem but is no record.
  const numbers = new Set(lines.map(({ number }) => number));
  const headers = [...problems.keys()]
    .filter((number) => !numbers.has(number))
    .map((number) => lineAt(number, new Set()));
  return { headers, lines };
}
