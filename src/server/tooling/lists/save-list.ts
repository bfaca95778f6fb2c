// The rules of a part's tool list, for the editor, other programs and the import alike.
import type { MessageParams, RefusalKey } from '@shared/core/i18n/messages';
import { nextTNumber, readTNumber, tName } from '@shared/tooling/t-numbers';
import type { GivenLine } from '@shared/tooling/tool-lists';
import { holdProducts } from '@server/catalogue/merged';
import { productLabel } from '@server/catalogue/products';
import type { Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { countAsEdit } from '@server/production/parts/parts';
import { keepFormerLines } from './former-lines';
import { toolLinesOf, type ToolLine } from './tool-lines';

type NewLine = Omit<ToolLine, 'id'>;

interface Fault {
  index: number;
  field: 'sequence' | 'productId' | 'tNumber';
  key: RefusalKey;
  params: MessageParams;
}

export const operationsOf = (db: Db, partId: number) =>
  db.selectFrom('operation').selectAll().where('partId', '=', partId).orderBy('sequence').execute();

async function productsOf(db: Db, given: readonly GivenLine[]) {
  const products = [];
  for (const ids of batches([...new Set(given.map(({ productId }) => productId))]))
    products.push(...(await db.selectFrom('product').selectAll().where('id', 'in', ids).execute()));
  return new Map(products.map((product) => [product.id, product]));
}

/** A line without a T number (0) keeps the one that its product has there, so that a program which sends none renumbers nothing. */
function giveNumbers(lines: readonly NewLine[], stored: readonly ToolLine[]) {
  for (const [operationId, own] of Map.groupBy(lines, (line) => line.operationId)) {
    const used = new Set(own.map(({ tNumber }) => tNumber));
    const before = stored.filter((line) => line.operationId === operationId);
    const formerNumber = ({ productId }: NewLine) =>
      before.find((line) => line.productId === productId && !used.has(line.tNumber))?.tNumber ?? 0;
    for (const line of own) used.add((line.tNumber ||= formerNumber(line)));
    for (const line of own) used.add((line.tNumber ||= nextTNumber(used)));
  }
}

/** A product that an operation lists already may stay, even if it has been disabled or the operation outsourced since. */
async function checkLines(db: Db, partId: number, given: readonly GivenLine[]) {
  const operations = await operationsOf(db, partId);
  const stored = await toolLinesOf(
    db,
    operations.map(({ id }) => id),
  );
  const products = await productsOf(db, given);
  const [lines, faults]: [NewLine[], Fault[]] = [[], []];

  for (const [index, { sequence, tNumber: typed, productId, mounted, edges, piecesPerEdge, note }] of given.entries()) {
    const fault = (field: Fault['field'], key: RefusalKey, params = {}) => faults.push({ index, field, key, params });
    const operation = operations.find((one) => one.sequence === sequence);
    if (!operation) {
      fault('sequence', 'toolList.error.noOperation', { sequence, most: operations.length });
      continue;
    }
    const { id: operationId, name } = operation;
    const product = products.get(productId);
    const isKept = stored.some((one) => one.operationId === operationId && one.productId === productId);
    if (operation.supplierId && !isKept) fault('sequence', 'toolList.error.outsourced', { operation: name });
    if (!product) fault('productId', 'toolList.error.noProduct', { id: productId });
    else if (!product.enabled && !isKept)
      fault('productId', 'toolList.error.disabled', { name: productLabel(product) });

    const tNumber = typed ? readTNumber(typed) : 0;
    if (tNumber === undefined) fault('tNumber', 'toolList.error.tNumber', { typed });
    else if (tNumber && lines.some((one) => one.operationId === operationId && one.tNumber === tNumber))
      fault('tNumber', 'toolList.error.twice', { tNumber: tName(tNumber), operation: name });
    lines.push({ operationId, tNumber: tNumber ?? 0, productId, mounted, edges, piecesPerEdge, note });
  }
  giveNumbers(lines, stored);
  return { lines, stored, faults };
}

const columns = ['productId', 'mounted', 'edges', 'piecesPerEdge', 'note'] as const;
const placeOf = ({ operationId, tNumber }: NewLine) => `${operationId} ${tNumber}`;

/** `lines` take the place of `stored`. */
async function replaceLines({ tx, changed }: Work, stored: readonly ToolLine[], lines: readonly NewLine[]) {
  await keepFormerLines(tx, stored, lines);
  const gone = new Map(stored.map((line) => [placeOf(line), line]));
  const added = [];
  for (const line of lines) {
    const before = gone.get(placeOf(line));
    gone.delete(placeOf(line));
    if (!before) added.push(line);
    else if (columns.some((column) => before[column] !== line[column]))
      await tx.updateTable('toolLine').set(line).where('id', '=', before.id).execute();
  }
  for (const ids of batches([...gone.values()].map(({ id }) => id)))
    await tx.deleteFrom('toolLine').where('id', 'in', ids).execute();
  for (const some of batches(added)) await tx.insertInto('toolLine').values(some).execute();
  changed('part');
}

interface List {
  id: number;
  version?: number | null;
  lines: readonly GivenLine[];
}

/** Saves the list unless a line has a fault. It counts as an edit of the part, since lines name their operations by place. */
export async function trySaveList(work: Work, list: List) {
  const { tx } = work;
  await countAsEdit(work, list);
  await holdProducts(
    tx,
    list.lines.map(({ productId }) => productId),
  );
  const { lines, stored, faults } = await checkLines(tx, list.id, list.lines);
  if (faults.length === 0) await replaceLines(work, stored, lines);
  return faults;
}

export async function saveList(work: Work, list: List) {
  const faults = await trySaveList(work, list);
  const [first] = faults;
  if (!first) return;
  const fields = faults.map(
    ({ index, field, key, params }) => [`lines.${index}.${field}`, work.t(key, params)] as const,
  );
  throw new Refusal(first.key, first.params, { fields: Object.fromEntries(fields) });
}
