// The bins that a product sheet names.
import { scanKey } from '@shared/core/scan-text';
import { optionalBinName } from '@shared/stock/bins';
import type { Imported } from '@server/catalogue/imports/import-products';
import type { Work } from '@server/core/context';
import { withPauses } from '@server/core/imports/sheet';
import { moveToBins, placeInBins } from './bins';
import type { StockLine, StockRow, StockSheet } from './sheet-columns';

/** A cell may list several: `A1, A2`. */
function binsOf(line: StockLine) {
  const names = (line.values.bin ?? '').split(/\s*[,;、]\s*/).filter(scanKey);
  const limit = optionalBinName.maxLength ?? 0;
  if (names.some(({ length }) => length > limit)) line.refuse('bin', 'input.tooLong', { limit });
  return names;
}

/** A product with no bin there gets the sheet's. One that has others moves only with updating ticked. */
export async function binChanges({ tx }: Work, sheet: StockSheet, storeroomId: number, rows: readonly StockRow[]) {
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
    const names = [...new Map(own.flatMap((row) => binsOf(row.line)).map((name) => [scanKey(name), name])).values()];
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
