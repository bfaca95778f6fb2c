// Saves the products of a sheet. Stock serves the route, since the same sheet brings opening stock and bins.
import type { Insertable } from 'kysely';
import { products } from '@shared/catalogue/products';
import { readSizes } from '@shared/catalogue/read-sizes';
import { sizeKeys } from '@shared/catalogue/sizes';
import { scanKey } from '@shared/core/scan-text';
import { searchKey } from '@shared/core/search-text';
import { piecePriceOf } from '@shared/core/unit-prices';
import type { Reading, Work } from '@server/core/context';
import { batches, lockRow, saveEdit } from '@server/core/db/rows';
import type { Tables } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';
import { changesTo, withPauses } from '@server/core/imports/sheet';
import { hooksOf } from '@server/core/module';
import { tryClaims } from '@server/system/codes/claim';
import { nextNumbers } from '@server/system/numbering/next-numbers';
import { attachBarcodes, withBarcodes } from '../barcodes';
import { withDerived } from '../derived';
import { followProduct } from '../prices/price-book';
import { calibrationOf } from '../products';
import { sizesToSave } from '../sizes';
import type { ProductLine, ProductSheet, Stored } from './columns';
import { productIdentifier, productIndex, type Whereabouts } from './identify';
import { linkFinder } from './links';
import { kindOf, unclearLength } from './questions';
import { requireOwnSide } from './taxed-header';
import { unitReader, type RowUnit } from './units';

/** A row's product. Rows of one product share it. A new one has no id until it is saved, which a preview may spare. */
export interface Imported {
  id?: number;
  isNew: boolean;
  enabled: boolean;
}

export interface ImportedRow {
  line: ProductLine;
  product: Imported;
  unit: RowUnit;
}

type Fields = Partial<Stored>;
type NewProduct = {
  row: Fields & Pick<Stored, 'productName' | 'specification' | 'materialCode' | 'brandId'>;
  product: Imported;
};

const defaults = {
  specification: '',
  material: '',
  materialCode: '',
  picture: '',
  price: 0,
  supplierId: null,
  ownContact: '',
  packUnit: '',
  pieceUnit: '',
  ...products.add.input
    .pick({
      kind: true,
      loanDays: true,
      marked: true,
      auditExempt: true,
      packSize: true,
      minStock: true,
      enabled: true,
    })
    .parse({}),
};

const defined = <Given extends object>(given: Given) =>
  Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) as Partial<Given>;

const ownKeys = [
  ...(['productName', 'specification', 'material', 'packSize', 'packUnit', 'pieceUnit', 'kind', 'loanDays'] as const),
  ...(['calibrationMonths', 'marked', 'auditExempt', 'enabled', ...sizeKeys] as const),
];

/** The row's cells that are stored as they are, and its price and minimum for single pieces. */
function fieldsOf({ values }: ProductLine, { piecesIn }: RowUnit): Fields {
  const { price, minStock } = values;
  return defined({
    ...Object.fromEntries(ownKeys.map((key) => [key, values[key]])),
    price: price && piecePriceOf(price, piecesIn('price')),
    minStock: minStock && minStock * piecesIn('minStock'),
  });
}

/** `2000000000015, 2000000000022 ×10`, as an export has them. One without a quantity stands for the row's unit. */
const barcodesIn = (text = '', pieces = 1) =>
  text.split(/[,;、]/).flatMap((part) => {
    const [, code = '', quantity] = /^\s*(.*?)(?:\s*[×*]\s*([1-9]\d{0,2}|1000))?\s*$/.exec(part) ?? [];
    return code ? { code, quantity: Number(quantity ?? pieces) } : [];
  });

/** Slow work that needs no transaction. */
export async function prepareProducts({ db }: Reading, lines: readonly ProductLine[], isPreview: boolean) {
  const initials = new Map<string, string>();
  for await (const name of withPauses(new Set(lines.map(({ values }) => values.productName ?? ''))))
    initials.set(name, isPreview ? '' : await initialsOf(name));
  const stated = new Map<string, ReturnType<typeof readSizes>>();
  for await (const specification of withPauses(new Set(lines.map(({ values }) => values.specification ?? ''))))
    stated.set(specification, readSizes(specification));
  return { initials, stated, index: await productIndex(db, lines) };
}

type Prepared = Awaited<ReturnType<typeof prepareProducts>>;

async function update(work: Work, id: number, changes: Fields, isPriceGiven: boolean) {
  const { tx, modules } = work;
  const before = await lockRow(tx, 'product', id);
  const calibration = calibrationOf({ ...before, ...changes });
  const after = { ...before, ...changes, ...calibration };
  for (const hook of hooksOf({ modules }, 'beforeProductEdit')) await hook(tx, before, after);
  const { productName, specification, materialCode, brandId } = after;
  const [named] = await withDerived(tx, [{ productName, specification, materialCode, brandId }]);
  await saveEdit(
    tx,
    'product',
    { id },
    { ...changes, ...calibration, ...sizesToSave(specification, changes, before), ...named },
  );
  await followProduct(work, before, after, isPriceGiven);
}

async function claimMaterialCodes(work: Work, lines: readonly ProductLine[]) {
  const field = 'materialCode';
  for await (const batch of withPauses(batches(lines))) {
    const claims = batch.map(({ values }) => ({ kind: 'material', code: values.materialCode ?? '', field }) as const);
    for (const [index, refusal] of (await tryClaims(work, claims)).entries())
      if (refusal) batch[index]?.refuse(field, refusal.key, refusal.params);
  }
}

/** Those with a code go in first, so that the numbering rule passes over their codes. */
async function addAll(work: Work, added: readonly NewProduct[], { initials }: Prepared) {
  for (const hasCode of [true, false])
    for await (const batch of withPauses(
      batches(
        added.filter(({ row }) => !!row.materialCode === hasCode),
        100,
      ),
    )) {
      const codes = hasCode ? [] : await nextNumbers(work, 'product', batch.length);
      const coded = batch.map(({ row }, index) => ({ ...row, materialCode: codes[index] ?? row.materialCode }));
      const rows = (await withDerived(work.tx, coded, initials)) as Insertable<Tables['product']>[];
      const saved = await work.tx.insertInto('product').values(rows).returning(['id', 'materialCode']).execute();
      const ids = new Map(saved.map(({ id, materialCode }) => [materialCode, id]));
      for (const [index, { product }] of batch.entries()) product.id = ids.get(coded[index]?.materialCode ?? '');
    }
}

/** Resolves to the rows that are in order, each with its product. */
export async function importProducts(work: Work, sheet: ProductSheet, prepared: Prepared, whereabouts: Whereabouts) {
  await requireOwnSide(work, sheet);
  const index = (await prepared.index.isCurrent(work.tx)) ? prepared.index : await productIndex(work.tx, sheet.all);
  const identifier = await productIdentifier(work, sheet, index, whereabouts);
  const [links, unitOf] = [await linkFinder(work, sheet), unitReader(work, sheet)];
  const rows = new Map<ProductLine, ImportedRow & { stored?: Stored }>();
  const [added, newlyCoded, barcoded] = [[] as NewProduct[], [] as ProductLine[], [] as ImportedRow[]];

  async function lacksBarcodes(stored: Stored, { values }: ProductLine) {
    const plain = (text?: string) => barcodesIn(text).map(({ code }) => scanKey(code).replace(/^0+/, ''));
    const own = values.barcodes ? plain((await withBarcodes([stored], work))[0]?.barcodes) : [];
    return plain(values.barcodes).some((code) => ![...own, ...plain(stored.materialCode)].includes(code));
  }

  /** Says whether the row's barcodes are to be attached. */
  async function saveStored(line: ProductLine, stored: Stored, given: Fields, isRecoded = false) {
    // Another spelling of the same size is no change.
    const isSameSize = searchKey(given.specification ?? '') === searchKey(stored.specification);
    const changes = changesTo(stored, { ...given, ...(isSameSize && !sheet.updates && { specification: undefined }) });
    const hasNewBarcodes = await lacksBarcodes(stored, line);
    const updates = sheet.shouldUpdate({ ...changes, ...(hasNewBarcodes && { barcodes: true }) }, line);
    const materialCode = isRecoded ? line.values.materialCode : undefined;
    if (materialCode) sheet.change(line, 'materialCode');
    if (updates || materialCode)
      await line.attempt(() =>
        update(work, stored.id, defined({ ...(updates && changes), materialCode }), given.price !== undefined),
      );
    return updates && hasNewBarcodes;
  }

  for await (const line of sheet.lines) {
    const identified = identifier.identify(line);
    if (!identified) continue;
    const { first, isLeftOut, isRecoded } = identified;
    const ofFirst = first && rows.get(first);
    const stored = identified.stored ?? ofFirst?.stored;
    if (first) sheet.join(line);
    else if (isRecoded) await claimMaterialCodes(work, [line]);
    else if (!stored && line.values.materialCode) newlyCoded.push(line);
    const unit = isLeftOut ? undefined : unitOf(line, stored, ofFirst?.unit);
    if (!unit || !line.valid) continue;
    if ((line.values.minStock ?? 0) * unit.piecesIn('minStock') > 999_999)
      line.refuse('minStock', 'excel.error.packTooLarge', { limit: 999_999 });
    if (first) {
      if (ofFirst) rows.set(line, { ...ofFirst, line, unit });
      continue;
    }

    const given = { ...fieldsOf(line, unit), ...unit.fields };
    const enabled = stored && !sheet.updates ? stored.enabled : (given.enabled ?? stored?.enabled ?? 1);
    const product = { id: stored && (stored.mergedIntoId ?? stored.id), isNew: !stored, enabled: !!enabled };
    const row = { line, product, unit, stored };
    rows.set(line, row);
    // The row of a merged product names the one that it became, and says nothing about it.
    if (stored?.mergedIntoId) product.enabled = true;
    else if (stored) {
      const all = { ...given, ...defined(await links.linksOf(line, stored)) };
      if (await saveStored(line, stored, all, isRecoded)) barcoded.push(row);
    } else {
      const { productName = '', specification = '', materialCode = '' } = line.values;
      const { sizes, unclear } = prepared.stated.get(specification) ?? readSizes(specification);
      const asked = defined({ ...unclearLength(work, sheet, line, unclear), kind: kindOf(work, sheet, line) });
      const { brandId, ...linked } = await links.linksOf(line, undefined);
      const named = { productName, materialCode, brandId };
      const fields = { ...defaults, ...sizes, ...asked, ...given, ...defined(linked), ...named };
      added.push({ product, row: { ...fields, ...calibrationOf({ calibrationMonths: 0, ...fields }) } });
      if (line.values.barcodes) barcoded.push(row);
      sheet.add(line);
    }
  }

  await claimMaterialCodes(work, newlyCoded);
  // Only a barcode can still be refused, and it needs its product.
  if (sheet.isValid && (!sheet.isPreview || barcoded.length > 0)) await addAll(work, added, prepared);
  for await (const { line, product, unit } of withPauses(barcoded)) {
    const { id: productId } = product;
    if (!productId) continue;
    const others = barcodesIn(line.values.barcodes, unit.piecesIn('barcodes'))
      .filter(({ code }) => code !== line.values.materialCode)
      .map((one) => ({ ...one, productId }));
    await line.attempt(() => attachBarcodes(work, others), 'barcodes');
  }
  links.note();
  identifier.note();
  work.changed('product');
  return [...rows.values()];
}
