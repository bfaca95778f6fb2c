// One sheet brings products, their opening stock and their bins.
import { sql, type SqlBool } from 'kysely';
import { productImport, products } from '@shared/catalogue/products';
import { scanKey } from '@shared/core/scan-text';
import { amountOf } from '@shared/core/unit-prices';
import { importProducts, prepareProducts } from '@server/catalogue/imports/import-products';
import { withMergedIn } from '@server/catalogue/merged';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { batches, lockRow } from '@server/core/db/rows';
import { folded } from '@server/core/excel/tidy';
import { serveImport } from '@server/core/imports/serve-import';
import { withPauses } from '@server/core/imports/sheet';
import { Refusal } from '@server/core/refusal';
import { scopeFor } from '@server/system/access/data-scope';
import { notVoided } from '../ledger/movements';
import { enterOpening, mostImportedPieces } from './arrivals';
import { binChanges } from './sheet-bins';
import { columns, type StockLine, type StockRow, type StockSheet } from './sheet-columns';
import { addStoreroom } from './storerooms';

type Storeroom = { id: number; name: string; orgId: number };

/** Whether the quantities are stock. Under a header that may mean something else, someone has to say so. */
function hasStock({ t }: Work, sheet: StockSheet) {
  const header = sheet.headerOf('stock');
  if (!header || !/^(?:数量|數量|quantity|qty)/.test(folded(header)) || /hand|stock/i.test(header))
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

/** The rows whose stock is to be booked. A figure that is merged over the bins of one product counts once. */
function rowsWithStock({ t }: Work, sheet: StockSheet, rows: readonly StockRow[]) {
  const negative: number[] = [];
  const stocked = rows.filter(({ line, product }, index) => {
    const { stock = 0, storeroomName } = line.values;
    if (stock < 0) {
      negative.push(line.number);
      sheet.ask({
        id: 'negative',
        text: t('excel.question.negative', { line: line.number, value: stock }),
        choices: [{ value: 'noStock', label: t('excel.answer.noStock') }],
        proposed: 'noStock',
        lines: [line],
        column: 'stock',
      });
      line.shown.stock = '0';
    }
    if (stock <= 0 || !line.isMerged('stock')) return stock > 0;
    const above = rows[index - 1];
    if (above?.product === product && above.line.values.storeroomName === storeroomName) line.shown.stock = '';
    else line.refuse('stock', 'excel.error.mergedAmount');
    return false;
  });
  sheet.noteNames('negative', negative);
  return new Set(stocked);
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
    created.push({ name, orgId, id: await addStoreroom(work, { name, orgId, note: '', enabled: 1 }) });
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
  // Each product's ledger is read only up to its first arrival.
  const arrivals = sql<SqlBool>`exists (select 1 from movement
    where movement."productId" in ${withMergedIn('product.id')}
      and "toPlace" = 'storeroom' and "toPlaceId" = ${storeroomId} and ${notVoided})`;
  for (const ids of batches([...new Set(stored)]))
    for (const { id } of await tx.selectFrom('product').select('id').where('id', 'in', ids).where(arrivals).execute())
      held.add(id);
  return held;
}

const nameOf = ({ values }: StockLine) => values.materialCode ?? `${values.productName} ${values.specification}`;

interface OpeningLine {
  productId: number;
  quantity: number;
  amount?: number;
  batch: string;
  bin: string;
  /** Set where the pieces are consigned. */
  consignor?: string;
}

/** The supplier that a row names, else its stored product's. */
async function supplierNameOf({ tx }: Work, { values }: StockLine, productId: number | undefined) {
  const usual = tx
    .selectFrom('product')
    .innerJoin('supplier', 'supplier.id', 'product.supplierId')
    .select('supplier.name')
    .where('product.id', '=', productId ?? 0);
  return values.supplierName || (await usual.executeTakeFirst())?.name;
}

/** Resolves to the lines of an opening balance, and the products whose stock stays as it is. */
async function openingLines(work: Work, sheet: StockSheet, storeroomId: number, rows: readonly StockRow[]) {
  const held = await everHeld(work, storeroomId, rows);
  const [lines, kept] = [[] as OpeningLine[], [] as string[]];
  for (const { line, product, unit } of rows) {
    const { stock = 0, price } = line.values;
    const pieces = unit.piecesIn('stock');
    const quantity = Number((stock * pieces).toFixed(6));
    if (pieces > 1) line.shown.stock = `${stock} × ${pieces} = ${quantity}`;
    const consignor = line.values.consigned ? await supplierNameOf(work, line, product.id) : undefined;
    if (held.has(product.id)) kept.push(nameOf(line));
    else if (!Number.isInteger(quantity)) line.refuse('stock', 'excel.error.fraction', { value: quantity });
    else if (!product.enabled) line.refuse('stock', 'product.error.disabled', { name: nameOf(line) });
    else if (line.values.consigned && !consignor)
      line.refuse('consigned', 'stores.error.consignedByWhom', { product: nameOf(line) });
    else {
      if (!product.isNew) sheet.change(line, 'stock');
      const amount = price && amountOf(quantity / unit.piecesIn('price'), price);
      lines.push({ productId: product.id ?? 0, quantity, amount, batch: '', bin: '', consignor });
    }
  }
  return { lines, kept };
}

async function stockAndBins(importing: Work, sheet: StockSheet, rows: readonly StockRow[], chosenId?: number) {
  const withStock = rowsWithStock(importing, sheet, hasStock(importing, sheet) ? rows : []);
  const placed = rows.filter((row) => withStock.has(row) || row.line.values.bin);
  if (placed.length === 0) return;
  const binned = placed.find(({ line }) => line.values.bin);
  const [stocked] = withStock;
  await stocked?.line.attempt(() => requirePermission(importing.actor, 'cutter:stores:opening'), 'stock');
  await binned?.line.attempt(() => requirePermission(importing.actor, 'cutter:bin:edit'), 'bin');
  if (placed.some(({ line }) => !line.valid)) return;

  const permission = stocked ? 'cutter:stores:opening' : 'cutter:bin:edit';
  const work = { ...importing, scope: await scopeFor(importing.tx, importing.actor, permission) };
  const binScope = await scopeFor(importing.tx, importing.actor, 'cutter:bin:edit');
  const finder = await storeroomFinder(work, sheet, chosenId);
  const byStoreroom = new Map<Storeroom, StockRow[]>();
  for await (const row of withPauses(placed)) {
    const storeroom = await row.line.attempt(() => finder.storeroomOf(row.line), 'storeroomName');
    if (storeroom && row.line.values.bin) await row.line.attempt(() => binScope.require(storeroom), 'bin');
    if (storeroom)
      byStoreroom
        .set(storeroom, byStoreroom.get(storeroom) ?? [])
        .get(storeroom)
        ?.push(row);
  }

  const plans = [];
  for (const [{ id, name }, own] of byStoreroom) {
    const { lines, kept } = await openingLines(
      work,
      sheet,
      id,
      own.filter((row) => withStock.has(row)),
    );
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
    for (const [supplierName, own] of Map.groupBy(lines, ({ consignor }) => consignor)) {
      const owner = { supplierName, consigned: Number(!!supplierName) };
      for await (const some of withPauses(batches(own, 5)))
        await enterOpening(work, { ...opening, ...owner, storeroomId, lines: some });
    }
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
