import { priceImport, supplierPrices } from '@shared/catalogue/prices';
import { shownUnitPrice } from '@shared/core/api/values';
import { searchKey } from '@shared/core/search-text';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { folded } from '@server/core/excel/tidy';
import { compositeName, lookupOf } from '@server/core/imports/lookup';
import { serveImport } from '@server/core/imports/serve-import';
import { changesTo } from '@server/core/imports/sheet';
import { found } from '@server/core/refusal';
import { productLabel } from '../../products';
import { supplierNamed } from '../../suppliers';
import { priceColumns, type PriceLine, type PriceSheet } from './columns';
import { figureReader } from './figures';
import { offerOf, requireEnabledSupplier, saveOffer } from '../../prices/offers';
import { holdingOn, pricesOf, todayOf } from '../../prices/price-book';

const named = ({ values: { materialCode, supplierCode, productName, specification } }: PriceLine) =>
  [materialCode ?? supplierCode, productName, specification].filter(Boolean).join(' ');

/** Finds a row's product by our code, by the supplier's, or by what it is. A supplier's names are seldom ours. */
async function productFinder({ tx }: Work) {
  const all = await tx
    .selectFrom('product')
    .select(['id', 'mergedIntoId', 'materialCode', 'nameKey', 'specificationKey', 'brandLabel'])
    .orderBy('id')
    .execute();
  const offers = await tx
    .selectFrom('supplierProduct')
    .selectAll()
    .where('supplierCode', '<>', '')
    .orderBy('id')
    .execute();
  const byCode = await lookupOf(all, ({ materialCode }) => [materialCode]);
  const byTheirs = await lookupOf(offers, (one) => [compositeName(`${one.supplierId}`, one.supplierCode)]);
  const unmerged = all.filter(({ mergedIntoId }) => mergedIntoId === null);
  const bySize = Map.groupBy(unmerged, ({ specificationKey }) => specificationKey);

  return ({ values }: PriceLine, supplierId: number): number[] => {
    const { materialCode = '', supplierCode = '', productName = '', specification = '', brandName = '' } = values;
    const size = searchKey(specification);
    const ours = byCode(materialCode).map(({ id, mergedIntoId }) => mergedIntoId ?? id);
    // A quotation's "item code" is the supplier's.
    const theirs = byTheirs(compositeName(`${supplierId}`, supplierCode || materialCode));
    if (ours.length > 0 || theirs.length > 0) return ours.length > 0 ? ours : theirs.map(({ productId }) => productId);
    const [name, brand] = [searchKey(productName), searchKey(brandName)];
    const alike = (bySize.get(size) ?? []).filter(
      ({ brandLabel }) => !brand || !brandLabel || searchKey(brandLabel) === brand,
    );
    const sameName = alike.filter(({ nameKey }) => nameKey === name);
    // D8 may be a drill or a reamer. A designation such as CNMG120408 says what it is under any name.
    const speaksForItself = !!size && (!name || /^[a-z]{4}\d{4}/.test(size));
    return (sameName.length > 0 || !speaksForItself ? sameName : alike).map(({ id }) => id);
  };
}

function supplierFinder(work: Work, chosenId?: number) {
  const known = new Map<string, Row<'supplier'>>();
  const added: string[] = [];
  async function supplierOf(line: PriceLine) {
    const { supplierName = '' } = line.values;
    const key = folded(supplierName);
    if (!known.has(key)) {
      const byName = await supplierNamed(work, supplierName);
      if (byName?.isNew) added.push(byName.name);
      const id = byName?.id ?? chosenId;
      if (!id) return line.refuse('supplierName', 'excel.error.noSupplier');
      known.set(key, found(await findRow(work.tx, 'supplier', id)));
    }
    return known.get(key);
  }
  return { supplierOf, added };
}

async function importPrices(work: Work, sheet: PriceSheet, { supplierId: chosenId }: { supplierId?: number }) {
  const { tx, t } = work;
  const today = todayOf(work);
  const [productsOf, figures] = [await productFinder(work), await figureReader(work, sheet)];
  const { supplierOf, added } = supplierFinder(work, chosenId);
  const [unknown, unpriced] = [[] as string[], [] as number[]];

  function leaveOut(line: PriceLine) {
    if (!named(line)) return line.refuse('materialCode', 'excel.error.noProduct');
    const answer = sheet.ask({
      id: 'unknownProducts',
      text: t('excel.question.unknownProducts', { line: line.number, product: named(line) }),
      choices: [{ value: 'leaveOut', label: t('excel.answer.leaveThemOut') }],
      proposed: 'leaveOut',
      lines: [line],
      column: 'materialCode',
    });
    if (answer) unknown.push(named(line));
    return undefined;
  }

  async function importRow(line: PriceLine, product: Row<'product'>, supplier: Row<'supplier'>) {
    const { supplierCode, leadDays, validFrom: stated = today } = line.values;
    const offer = { productId: product.id, supplierId: supplier.id };
    const [stored, prices] = [await offerOf(tx, offer), await pricesOf(tx, offer)];
    const isUsual = product.supplierId === supplier.id;
    const heldOn = (day: string) => holdingOn(prices, day)?.price ?? (isUsual ? product.price : undefined);
    const price = await figures.priceOf(line, product, supplier, heldOn(stated));
    // A price that was edited in an export still has the old one's date beside it, and must not rewrite the past.
    const isOldDate = stated < today && price !== heldOn(stated) && prices.some((one) => one.validFrom === stated);
    const validFrom = isOldDate ? today : stated;
    const held = heldOn(validFrom);
    if (!sheet.claim(line, 'materialCode', [product.id, supplier.id, stated], productLabel(product))) return;

    line.shown.productName = productLabel(product);
    if (isOldDate) line.shown.validFrom = today;
    const figure = (['price', 'net', 'gross'] as const).find((key) => line.values[key]);
    if (figure && price) {
      const change = [...(held && held !== price ? [held] : []), price].map((one) => shownUnitPrice.encode(one));
      line.shown[figure] = t(`supplierPrice.each.${figures.side ?? 'plain'}`, { price: change.join(' → ') });
    }

    const usualDays = stored?.leadDays ?? supplier.leadDays ?? work.settings.leadDays;
    const before = { price: held, supplierCode: stored?.supplierCode ?? '', leadDays: usualDays };
    const changes = changesTo(before, { price, supplierCode, leadDays });
    if (stored || isUsual) {
      if (!sheet.shouldUpdate(changes, line)) return;
    } else if (price) sheet.add(line);
    else return void unpriced.push(line.number);
    requireEnabledSupplier(supplier, 'supplierName');
    const unchanged = { price: undefined, supplierCode: undefined, quoted: undefined, perPack: undefined };
    await saveOffer(work, { ...offer, ...unchanged, ...changes, validFrom });
  }

  const hasFigures = (['price', 'net', 'gross', 'supplierCode', 'leadDays'] as const).some(
    (key) => sheet.headerOf(key) !== undefined,
  );
  if (!hasFigures) return sheet.all[0]?.refuse('price', 'excel.error.columnMissing', { field: t('field.price') });

  for await (const line of sheet.lines) {
    const supplier = line.valid && (await line.attempt(() => supplierOf(line)));
    if (!supplier) continue;
    const [productId, another] = new Set(productsOf(line, supplier.id));
    if (another) line.refuse('materialCode', 'excel.error.several', { value: named(line) });
    else if (!productId) leaveOut(line);
    else await line.attempt(async () => importRow(line, found(await findRow(tx, 'product', productId)), supplier));
  }
  sheet.noteNames('suppliers', added);
  sheet.noteNames('unknownProducts', unknown);
  sheet.noteNames('unpriced', unpriced);
  figures.note();
}

export const priceImportEndpoints = serveImport(priceImport, {
  name: 'supplierPrice',
  list: supplierPrices.list,
  columns: priceColumns,
  apply: importPrices,
});
