import { readTNumber, tName } from '@shared/tooling/t-numbers';
import { mostToolLines, toolLines, toolListImport, type GivenLine } from '@shared/tooling/tool-lists';
import { productLabel } from '@server/catalogue/products';
import type { Work } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { folded } from '@server/core/excel/tidy';
import { serveImport } from '@server/core/imports/serve-import';
import { changesTo, withPauses } from '@server/core/imports/sheet';
import { linesOfPart } from '../lists/list-rows';
import { trySaveList } from '../lists/save-list';
import { usualEdges } from '../lists/tool-lines';
import { listColumns, type ListLine, type ListSheet } from './columns';
import { rowsByPart } from './find-operations';
import { productFinder } from './find-products';
import { edgesIn, lifeIn } from './read-figures';

interface PlacedRow {
  line: ListLine;
  operation: Row<'operation'>;
}
interface ReadRow extends PlacedRow {
  product: Row<'product'>;
  tNumber?: number;
}
/** A line of the list that is to be saved, with the row that names it. */
type Entry = GivenLine & { line?: ListLine };
type FindProduct = Awaited<ReturnType<typeof productFinder>>;

async function readRows(sheet: ListSheet, rows: readonly PlacedRow[], list: readonly Entry[], find: FindProduct) {
  const read: ReadRow[] = [];
  for await (const { line, operation } of withPauses(rows)) {
    const own = list.filter(({ sequence }) => sequence === operation.sequence);
    const product = await find(line, new Set(own.map(({ productId }) => productId)));
    const { tNumber: typed = '' } = line.values;
    const tNumber = readTNumber(typed);
    if (typed && !tNumber) line.refuse('tNumber', 'toolList.error.tNumber', { typed });
    if (!product || !line.valid) continue;
    Object.assign(line.shown, { operationName: operation.name, productName: productLabel(product) });
    if (tNumber) line.shown.tNumber = tName(tNumber);

    const twin = tNumber && read.find((row) => row.operation === operation && row.tNumber === tNumber);
    const offsetIn = ({ values }: ListLine) => /\d\d(\d\d)$/.exec(folded(values.tNumber ?? ''))?.[1];
    const offsets = new Set(twin ? [offsetIn(twin.line), offsetIn(line)].filter(Boolean) : []);
    // T0303 and T0313 are one tool with two offsets.
    if (twin && twin.product.id === product.id && offsets.size === 2) sheet.join(line);
    else if (twin) line.refuse('tNumber', 'excel.error.sameKey', { value: tName(tNumber), other: twin.line.number });
    else read.push({ line, operation, product, tNumber });
  }
  return read;
}

/** Puts a row into the list, and says whether that has changed it. An empty cell leaves what is stored. */
async function putRow(work: Work, sheet: ListSheet, list: Entry[], { line, operation, product, tNumber }: ReadRow) {
  const [{ sequence }, { mounted, note }, productId] = [operation, line.values, product.id];
  const stored = list.find(
    (one) =>
      one.sequence === sequence && !one.line && (tNumber ? one.tNumber === tNumber : one.productId === productId),
  );
  // Another product has edges and a life of its own.
  const same = stored?.productId === productId ? stored : undefined;
  const edges = edgesIn(work, sheet, line, product) ?? same?.edges ?? (await usualEdges(work.tx, product));
  const piecesPerEdge = lifeIn(work, sheet, line, edges) ?? same?.piecesPerEdge ?? null;
  const given = { productId, edges, piecesPerEdge };
  if (!stored) {
    sheet.add(line);
    list.push({ ...given, sequence, tNumber, mounted: mounted ?? 1, note: note ?? '', line });
    return true;
  }
  stored.line = line;
  const changes = changesTo(stored, { ...given, mounted, note });
  const isUpdated = sheet.shouldUpdate(changes, line);
  if (isUpdated) Object.assign(stored, changes);
  return isUpdated;
}

/** A sheet may be a whole new list, or only add to one. A program that does not answer removes nothing. */
function withoutUnnamed({ t }: Work, sheet: ListSheet, list: Entry[], rows: readonly PlacedRow[]) {
  const rowOf = (entry: Entry) => rows.find(({ operation }) => operation.sequence === entry.sequence);
  const unnamed = sheet.updates && rows.every(({ line }) => line.valid) ? list.filter((one) => !one.line) : [];
  const lines = unnamed.flatMap((entry) => rowOf(entry)?.line ?? []);
  if (lines.length === 0) return list;
  const answer = sheet.ask({
    id: 'unnamed',
    text: t('toolList.question.unnamed'),
    choices: (['keep', 'remove'] as const).map((value) => ({ value, label: t(`toolList.answer.${value}`) })),
    proposed: 'keep',
    unanswered: 'keep',
    lines,
  });
  return answer === 'remove' ? list.filter((entry) => entry.line || !rowOf(entry)) : list;
}

/** The cell that a row has named it in. */
function columnOf({ values }: ListLine, field: 'sequence' | 'productId' | 'tNumber') {
  if (field === 'productId') return values.materialCode ? 'materialCode' : 'productName';
  return field === 'sequence' && !values.sequence ? 'operationName' : field;
}

export const listImportEndpoints = serveImport(toolListImport, {
  name: 'toolList',
  list: toolLines.list,
  columns: listColumns,
  async apply(work, sheet) {
    const find = await productFinder(work, sheet);
    let removed = 0;
    for await (const [id, rows] of withPauses(await rowsByPart(work, sheet))) {
      const tooMany = () =>
        rows.at(-1)?.line.complain('', { key: 'toolList.error.tooMany', params: { limit: mostToolLines } });
      if (rows.length > mostToolLines) {
        tooMany();
        continue;
      }
      const list: Entry[] = await linesOfPart(work.tx, id).execute();
      const read = await readRows(sheet, rows, list, find);
      let isChanged = false;
      // A row without a T number must not take the line that a later row names by its number.
      for (const row of read.toSorted((a, b) => Number(!a.tNumber) - Number(!b.tNumber)))
        if (await putRow(work, sheet, list, row)) isChanged = true;

      const lines = withoutUnnamed(work, sheet, list, rows);
      removed += list.length - lines.length;
      if (lines.length > mostToolLines) tooMany();
      else if (isChanged || lines.length < list.length)
        for (const { index, field, key, params } of await trySaveList(work, { id, lines })) {
          const line = lines[index]?.line;
          line?.refuse(columnOf(line, field), key, params);
        }
    }
    if (removed > 0) sheet.note('toolLinesRemoved', { total: removed });
  },
});
