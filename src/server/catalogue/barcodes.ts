import { sql } from 'kysely';
import { barcodes } from '@shared/catalogue/barcodes';
import { asScanned, scanKey } from '@shared/core/scan-text';
import type { Reading, Work } from '@server/core/context';
import { batches, findRow, lockRow, saveEdit } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { found, Refusal } from '@server/core/refusal';
import { claimCodes, lockCodes } from '@server/system/codes/claim';
import { gtinSpellings, readGs1 } from '@server/system/codes/gs1';
import { isArticle, meaningOf, type CodeSource } from '@server/system/codes/owners';
import { survivorId } from './merged';
import { productNamed } from './product-named';

const label = productNamed('product');

export const barcodeCodes: CodeSource = {
  kind: 'barcode',
  column: ['productBarcode', 'code'],
  records: sql`select barcode.id, code, ${label} as name, cast(null as integer) as "orgId"
    from "productBarcode" as barcode join product on product.id = barcode."productId"`,
};

/** A GS1 code's batch and dates differ from box to box, so only its article number is kept. */
const asStored = (scanned: string) => gtinSpellings(scanned)[0] ?? scanKey(scanned);

interface Barcode {
  productId: number;
  code: string;
  quantity: number;
}

const field = 'code';

/** A code that its product has already only gets the new quantity. One that means anything else is refused. */
export async function attachBarcodes(work: Work, wanted: readonly Barcode[]) {
  const { tx } = work;
  const fresh = new Map<string, Barcode>();
  for (const barcode of wanted) {
    const code = asStored(barcode.code);
    if (!code) throw new Refusal('barcode.error.empty', {}, { field });
    if ((fresh.get(code) ?? barcode).productId !== barcode.productId)
      throw new Refusal('barcode.error.twice', { code }, { field });
    fresh.set(code, { productId: barcode.productId, code, quantity: barcode.quantity });
  }
  if (fresh.size === 0) return;

  await lockCodes(tx);
  for (const codes of batches([...fresh.keys()])) {
    const stored = await tx
      .selectFrom('productBarcode as barcode')
      .innerJoin('product', 'product.id', 'barcode.productId')
      .select(['barcode.id', 'productId', 'code', 'quantity', label.as('product')])
      .where('code', 'in', codes)
      .orderBy('barcode.id')
      .execute();
    for (const { id, code, product, ...before } of stored) {
      const { productId, quantity } = found(fresh.get(code));
      if (productId !== before.productId) throw new Refusal('barcode.error.taken', { code, product }, { field });
      if (quantity !== before.quantity) await saveEdit(tx, 'productBarcode', { id }, { quantity });
      fresh.delete(code);
    }
  }
  await claimCodes(
    work,
    [...fresh.keys()].map((code) => ({ kind: 'barcode', code, field })),
  );
  for (const rows of batches([...fresh.values()])) await tx.insertInto('productBarcode').values(rows).execute();
  work.changed('product');
}

/** Adds each product's barcodes as one text, such as `2000000000015, 2000000000022 ×10`. */
export async function withBarcodes<Product extends { id: number }>(products: Product[], { db }: { db: Db }) {
  const texts = new Map<number, string[]>();
  for (const ids of batches(products.map(({ id }) => id))) {
    const rows = await db
      .selectFrom('productBarcode')
      .selectAll()
      .where('productId', 'in', ids)
      .orderBy('id')
      .execute();
    for (const { productId, code, quantity } of rows)
      texts.set(productId, [...(texts.get(productId) ?? []), quantity > 1 ? `${code} ×${quantity}` : code]);
  }
  return products.map((product) => Object.assign(product, { barcodes: texts.get(product.id)?.join(', ') ?? '' }));
}

/** The product that a material code or a barcode means, and how many pieces of it. */
export async function scannedProduct(reading: Reading, text: string) {
  const owner = await meaningOf(reading, text, isArticle);
  if (!owner) return undefined;
  if (owner.kind === 'material') return { productId: await survivorId(reading.db, owner.id), quantity: 1 };
  const { productId, quantity } = found(await findRow(reading.db, 'productBarcode', owner.id));
  return { productId, quantity };
}

export const barcodeEndpoints = [
  read(barcodes.ofProduct, ({ db }, { productId }) =>
    db.selectFrom('productBarcode').selectAll().where('productId', '=', productId).orderBy('id').execute(),
  ),
  write(barcodes.attach, async (work, barcode) => {
    await lockRow(work.tx, 'product', barcode.productId);
    await attachBarcodes(work, [barcode]);
  }),
  write(barcodes.detach, async ({ tx, changed }, { id }) => {
    found(await tx.deleteFrom('productBarcode').where('id', '=', id).returning('id').executeTakeFirst());
    changed('product');
  }),
  write(barcodes.read, async (work, { text }) => {
    const scanned = await scannedProduct(work, text);
    if (!scanned) throw new Refusal('barcode.error.unknown', { text: asScanned(text) });
    return { ...scanned, batch: readGs1(text)?.batch ?? '' };
  }),
];
