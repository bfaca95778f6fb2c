// One sheet brings products, their opening stock and their bins.
import * as z from 'zod';
import { productImport, products } from '@shared/catalogue/products';
import { anyText } from '@shared/core/api/values';
import { scanKey } from '@shared/core/scan-text';
import { amountOf } from '@shared/core/unit-prices';
import { optionalBinName } from '@shared/stock/bins';
import { productSheetColumns } from '@server/catalogue/imports/columns';
import {
  importProducts,
  prepareProducts,
  type Imported,
  type ImportedRow,
} from '@server/catalogue/imports/import-products';
import { survivorOf, withMerged } from '@server/catalogue/merged';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { batches, lockRow } from '@server/core/db/rows';
import { folded } from '@server/core/excel/tidy';
import { column } from '@server/core/imports/columns';
import { serveImport } from '@server/core/imports/serve-import';
import { withPauses, type Line, type Sheet } from '@server/core/imports/sheet';
import { Refusal } from '@server/core/refusal';
import { scopeFor } from '@server/system/access/data-scope';
import { notVoided } from '../ledger/movements';
import { enterOpening, mostImportedPieces } from './arrivals';
import { moveToBins, placeInBins } from './bins';
import { addStoreroom } from './storerooms';

/** A price list or an order has these too. */
const vagueHeaders = ['数量', 'Quantity', 'Qty'];

const columns = {
  ...productSheetColumns,
  stock: column.decimal(z.number().min(0).max(mostImportedPieces), {
    label: 'excel.label.opening',
    hint: 'storedStock',
    aliases: [
      ...'库存数量 库存量 现存量 现存数量 现有库存 当前库存 即时库存 结存数量 实存数量 在库数量 库存数 库存 结存 期初数量'.split(
        ' ',
      ),
      ...['Stock', 'On hand', 'Qty on hand', 'Quantity on hand', 'QOH', 'In stock', 'Stock qty', 'Current stock'],
      ...vagueHeaders,
    ],
  }),
  bin: column.code(optionalBinName, {
    label: 'field.bins',
    hint: 'created',
    aliases: [
      '货架位 货位 库位 储位 仓位 货位号 库位号 货架号 货架 存放位置 存放地点 位置'.split(' '),
      ['Bin location', 'Bin No', 'Shelf', 'Location', 'Storage location'],
    ].flat(),
  }),
  storeroomName: column.text(anyText(50), {
    hint: 'whichStoreroom',
    aliases: ['仓库', '仓库名称', '库房', '库别', 'Warehouse', 'Stockroom'],
  }),
};
type StockSheet = Sheet<typeof columns>;
type StockLine = Line<typeof columns>;
type StockRow = Omit<ImportedRow, 'line'> & { line: StockLine };
type Storeroom = { id: number; name: string };

/** Whether the quantities are stock. Under a header that may mean something else, someone has to say so. */
function hasStock({ t }: Work, sheet: StockSheet) {
  const header = sheet.headerOf('stock');
  if (!header || !/^(?:数量|數量|quantity|qty)/.test(folded(header)) || /hand/i.test(header))
    return header !== undefined;
  const answer = sheet.ask({
    id: 'isStock',
    text: t('excel.question.isStock', { header }),
    choices: (['yes', 'no'] as const).map((value) => ({ value, label: t(`common.${value}`) })),
    proposed: 'yes',
    unanswered: 'no',
    lines: [],
  });
  if (answer === 'no') sheet.noteNames('notTaken', [header]);
  return answer === 'yes';
}

/** Makes a function that gives a row's storeroom: the one that it names, else the chosen one, else the only one. */
async function storeroomFinder(work: Work, sheet: StockSheet, chosenId: number | undefined) {
  const { tx, t, actor, scope } = work;
  const all = await tx.selectFrom('storeroom').select(['id', 'name', 'orgId', 'enabled']).orderBy('id').execute();
  const usable = all.filter((one) => one.enabled && scope.covers(one));
  const created: Storeroom[] = [];

  async function named(name: string) {
    const matches = (one: Storeroom) => folded(one.name) === folded(name);
    const known = [...usable, ...created].find(matches);
    if (known) return known;
    if (all.some(matches)) throw new Refusal('excel.error.storeroomClosed', { name });
    requirePermission(actor, 'cutter:storeroom:add');
    const { orgId } = await lockRow(tx, 'user', actor.id);
    created.push({ name, id: await addStoreroom(work, { name, orgId, note: '', enabled: 1 }) });
    return created.at(-1);
  }

  async function storeroomOf(line: StockLine) {
    const { storeroomName } = line.values;
    if (storeroomName) return named(storeroomName);
    if (chosenId && !usable.some(({ id }) => id === chosenId))
      throw new Refusal('excel.error.storeroomClosed', { name: chosenId });
    if (usable.length === 0) return named(t('storeroom.first'));
    const choices = usable.map(({ id, name }) => ({ value: String(id), label: name }));
    const ask = () => sheet.ask({ id: 'storeroom', text: t('excel.question.storeroom'), choices, lines: [] });
    const id = chosenId ?? (usable.length === 1 ? usable[0]?.id : Number(ask()));
    return usable.find((one) => one.id === id);
  }
  return { storeroomOf, created };
}

/** The stored products that the storeroom has ever held. Only the others get opening stock, so no sheet adds it twice. */
async function everHeld({ tx }: Work, storeroomId: number, rows: readonly StockRow[]) {
  const stored = rows.flatMap(({ product }) => (product.isNew ? [] : (product.id ?? [])));
  const held = new Set<number | undefined>();
  for (const ids of batches(await withMerged(tx, [...new Set(stored)]))) {
    const arrivals = tx
      .selectFrom('movement')
      .select(survivorOf('movement.productId').as('productId'))
      .distinct()
      .where('productId', 'in', ids)
      .where((eb) => eb.and({ toPlace: 'storeroom', toPlaceId: storeroomId }))
      .where(notVoided);
    for (const { productId } of await arrivals.execute()) held.add(productId);
  }
  return held;
}

const nameOf = ({ values }: StockLine) => values.materialCode ?? `${values.productName} ${values.specification}`;

/** Resolves to the lines of an opening balance, and the products whose stock stays as it is. */
async function openingLines(work: Work, sheet: StockSheet, storeroomId: number, rows: readonly StockRow[]) {
  const held = await everHeld(work, storeroomId, rows);
  const [lines, kept] = [
    [] as { productId: number; quantity: number; amount?: number; batch: string; bin: string }[],
    [] as string[],
  ];
  for (const { line, product, pieces } of rows) {
    const { stock = 0, price } = line.values;
    const quantity = Number((stock * pieces).toFixed(6));
    if (pieces > 1) line.shown.stock = `${stock} × ${pieces} = ${quantity}`;
    if (quantity === 0) continue;
    if (held.has(product.id)) kept.push(nameOf(line));
    else if (!Number.isInteger(quantity)) line.refuse('stock', 'excel.error.fraction', { value: quantity });
    else if (!product.enabled) line.refuse('stock', 'product.error.disabled', { name: nameOf(line) });
    else {
      if (!product.isNew) sheet.change(line, 'stock');
      lines.push({ productId: product.id ?? 0, quantity, amount: price && amountOf(stock, price), batch: '', bin: '' });
    }
  }
  return { lines, kept };
}

/** A product with no bin there gets the sheet's. One that has others moves only with updating ticked. */
async function binChanges({ tx }: Work, sheet: StockSheet, storeroomId: number, rows: readonly StockRow[]) {
  const stored = await tx
    .selectFrom('bin')
    .leftJoin('binProduct', 'binProduct.binId', 'bin.id')
    .select(['nameKey', 'productId'])
    .where('storeroomId', '=', storeroomId)
    .execute();
  const [known, ofProduct] = [
    new Set(stored.map(({ nameKey }) => nameKey)),
    Map.groupBy(stored, (one) => one.productId),
  ];
  const [placed, moved] = [[] as [Imported, string][], [] as [Imported, string[]][]];
  const created: string[] = [];

  for (const [product, own] of Map.groupBy(
    rows.filter(({ line }) => line.values.bin),
    (row) => row.product,
  )) {
    const [{ line }] = own as [StockRow];
    const names = own.map((row) => row.line.values.bin ?? '');
    const present = (ofProduct.get(product.id ?? 0) ?? []).map(({ nameKey }) => nameKey);
    if (names.every((name) => present.includes(scanKey(name)))) continue;
    if (present.length > 0 && !sheet.updates) {
      if (!line.outcome) sheet.shouldUpdate({ bin: names }, line);
      continue;
    }
    if (!product.isNew) sheet.change(line, 'bin');
    if (present.length > 0) moved.push([product, names]);
    for (const name of names) {
      if (present.length === 0) placed.push([product, name]);
      if (!known.has(scanKey(name))) created.push(name);
      known.add(scanKey(name));
    }
  }
  async function save(work: Work) {
    await placeInBins(
      work,
      storeroomId,
      placed.map(([{ id = 0 }, bin]) => ({ productId: id, bin })),
    );
    for await (const [{ id = 0 }, names] of withPauses(moved))
      await moveToBins(work, { storeroomId, productId: id, names });
  }
  return { created, save };
}

async function stockAndBins(importing: Work, sheet: StockSheet, rows: readonly StockRow[], chosenId?: number) {
  const withStock = hasStock(importing, sheet);
  const placed = rows.filter(({ line: { values } }) => (withStock && !!values.stock) || values.bin);
  if (placed.length === 0) return;
  const binned = placed.find(({ line }) => line.values.bin);
  const stocked = placed.find(({ line }) => withStock && line.values.stock);
  await stocked?.line.attempt(() => requirePermission(importing.actor, 'cutter:stores:opening'), 'stock');
  await binned?.line.attempt(() => requirePermission(importing.actor, 'cutter:bin:edit'), 'bin');
  if (placed.some(({ line }) => !line.valid)) return;

  const permission = stocked ? 'cutter:stores:opening' : 'cutter:bin:edit';
  const work = { ...importing, scope: await scopeFor(importing.tx, importing.actor, permission) };
  const finder = await storeroomFinder(work, sheet, chosenId);
  const byStoreroom = new Map<Storeroom, StockRow[]>();
  for await (const row of withPauses(placed)) {
    const storeroom = await row.line.attempt(() => finder.storeroomOf(row.line), 'storeroomName');
    if (storeroom)
      byStoreroom
        .set(storeroom, byStoreroom.get(storeroom) ?? [])
        .get(storeroom)
        ?.push(row);
  }

  const plans = [];
  for (const [{ id, name }, own] of byStoreroom) {
    const { lines, kept } = await openingLines(work, sheet, id, withStock ? own : []);
    const total = lines.reduce((sum, { quantity }) => sum + quantity, 0);
    if (total > 0) sheet.note('stored', { total, name });
    plans.push({ id, lines, kept, total, bins: await binChanges(work, sheet, id, own) });
  }
  sheet.noteNames(
    'storerooms',
    finder.created.map(({ name }) => name),
  );
  sheet.noteNames(
    'bins',
    plans.flatMap(({ bins }) => bins.created),
  );
  sheet.noteNames(
    'storedBefore',
    plans.flatMap(({ kept }) => kept),
  );
  if (plans.reduce((sum, { total }) => sum + total, 0) > mostImportedPieces)
    throw new Refusal('excel.error.tooManyPieces', { limit: mostImportedPieces });
  if (sheet.isPreview || !sheet.isValid) return;

  const opening = { slotId: null, holderId: null, orgId: null, status: 'unused', condition: 'new', note: '' } as const;
  for (const { id: storeroomId, lines, bins } of plans) {
    await bins.save(work);
    for await (const some of withPauses(batches(lines, 5)))
      await enterOpening(work, { ...opening, storeroomId, lines: some });
  }
}

export const productImportEndpoints = serveImport(productImport, {
  name: 'product',
  list: products.list,
  columns,
  prepare: async (reading, { storeroomId }, lines, isPreview) => ({
    ...(await prepareProducts(reading, lines, isPreview)),
    storeroomId,
  }),
  async apply(work, sheet, prepared) {
    const rows = await importProducts(work, sheet, prepared, (line) => {
      const { bin = '', storeroomName = '', stock } = (line as StockLine).values;
      return { place: `${folded(storeroomName)} ${scanKey(bin)}`.trim(), hasStock: !!stock };
    });
    await stockAndBins(work, sheet, rows as StockRow[], prepared.storeroomId);
  },
});
