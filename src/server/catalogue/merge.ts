// Merges one product into another. Whatever is current passes to the survivor. The ledger and the closed months stay as
// they were written, and are read through `merged.ts`.
import { merging, movedKinds, type MovedKind } from '@shared/catalogue/merging';
import { sizeKeys } from '@shared/catalogue/sizes';
import type { Parsed } from '@shared/core/api/route';
import { passAlarms } from '@server/alarms/episodes';
import type { Reading, Work } from '@server/core/context';
import { findRow, requireVersion, saveEdit } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { hooksOf } from '@server/core/module';
import { found, Refusal } from '@server/core/refusal';
import { withDerived } from './derived';
import { candidateOf, couldBeOne } from './likeness';
import { usageOf } from './look-alikes';
import { requireUnmerged } from './merged';
import { passPrices } from './prices/price-book';
import { productLabel, productRows } from './products';
import { passSubstitutes, substitutesOf } from './substitutes';
import { distinctFrom, markDistinct } from './twins';

type Product = Row<'product'>;

export interface Pair {
  from: Product;
  into: Product;
}

/** What a merge means to one module. */
export interface MergePart {
  moves: Partial<Record<MovedKind, number>>;
  obstacle?: Refusal;
  /** Both products are locked, and the lower modules have done their parts. */
  apply: (work: Work) => Promise<void>;
}

declare module '@server/core/module' {
  interface Hooks {
    /** It only reads, so that the preview shows just what the merge will do. */
    planMerge: (reading: Reading, pair: Pair) => Promise<MergePart>;
  }
}

/** Quantities are added as they are, which is wrong for boxes and pieces, but right for two words for a piece. */
const unitsDiffer = ({ from, into }: Pair) => !!from.pieceUnit && !!into.pieceUnit && from.pieceUnit !== into.pieceUnit;

/** The survivor keeps its own values. It takes the other's where it has none, the higher safety stock and the shorter calibration interval. */
function adoptedBy({ from, into }: Pair): Partial<Product> {
  const blanks = (['specification', 'material', 'picture', 'price', 'pieceUnit'] as const).filter(
    (key) => !into[key] && from[key],
  );
  const hasItsSize = !into.specification || from.specificationKey === into.specificationKey;
  const sizes = sizeKeys.filter((key) => hasItsSize && !into[key] && from[key]);
  const { calibrationMonths } = from;
  const isStricter = calibrationMonths > 0 && calibrationMonths < (into.calibrationMonths || Infinity);
  const takesPack = into.packSize === 1 && !into.packUnit && from.packSize > 1 && !unitsDiffer({ from, into });
  return {
    ...(takesPack && { packSize: from.packSize, packUnit: from.packUnit }),
    ...(isStricter && into.kind === 'lent' && into.marked && { calibrationMonths }),
    ...Object.fromEntries([...blanks, ...sizes].map((key) => [key, from[key]])),
    ...(!into.brandLabel && from.brandLabel && { brandId: from.brandId }),
    ...(!into.supplierId && from.supplierId && { supplierId: from.supplierId, ownContact: from.ownContact }),
    ...(from.minStock > into.minStock && { minStock: from.minStock }),
  };
}

async function mergeInCatalogue({ db }: Reading, pair: Pair): Promise<MergePart> {
  const { from, into } = pair;
  const distinct = await distinctFrom(db, from.id);
  const barcodes = await db.selectFrom('productBarcode').select('id').where('productId', '=', from.id).execute();
  const substitutes = (await substitutesOf(db, from.id)).filter(({ id }) => id !== into.id);

  async function apply(work: Work) {
    const { tx, actor, now } = work;
    await saveEdit(
      tx,
      'product',
      { id: from.id },
      { mergedIntoId: into.id, enabled: 0, minStock: 0, supplierId: null },
    );
    await tx.updateTable('product').set({ mergedIntoId: into.id }).where('mergedIntoId', '=', from.id).execute();
    await tx
      .insertInto('productMerge')
      .values({ productId: from.id, intoId: into.id, actorName: actor.name, mergedAt: now })
      .execute();

    const { productName, specification, materialCode, brandId } = into;
    const [values] = await withDerived(tx, [{ productName, specification, materialCode, brandId, ...adoptedBy(pair) }]);
    await saveEdit(tx, 'product', { id: into.id }, found(values));

    await tx
      .deleteFrom('distinctPair')
      .where((eb) => eb.or({ productId: from.id, otherId: from.id }))
      .execute();
    await markDistinct(
      work,
      into.id,
      distinct.filter((id) => id !== into.id),
    );
    await tx.updateTable('productBarcode').set({ productId: into.id }).where('productId', '=', from.id).execute();
    await passSubstitutes(work, from.id, into.id);
    await passPrices(work, from, into, adoptedBy(pair));
    await passAlarms(work, from.id, into.id);
    work.changed('product');
  }

  const disabled = !!from.enabled && !into.enabled;
  return {
    moves: { barcodes: barcodes.length, substitutes: substitutes.length },
    obstacle: disabled ? new Refusal('merge.error.intoDisabled', { name: productLabel(into) }) : undefined,
    apply,
  };
}

async function pairOf({ db, scope }: Reading, { fromId, intoId }: { fromId: number; intoId: number }) {
  if (!scope.isEverything) throw new Refusal('merge.error.wholeFactory', {}, { code: 403 });
  if (fromId === intoId) throw new Refusal('merge.error.itself', {}, { field: 'intoId' });
  return { from: await unmerged(db, fromId), into: await unmerged(db, intoId) };
}

async function unmerged(db: Db, id: number) {
  await requireUnmerged(db, id);
  return found(await findRow(db, 'product', id));
}

async function partsOf(reading: Reading, pair: Pair) {
  const parts = [await mergeInCatalogue(reading, pair)];
  for (const hook of hooksOf(reading, 'planMerge')) parts.push(await hook(reading, pair));
  return parts;
}

async function preview(reading: Reading, input: Parsed<typeof merging.preview>) {
  const pair = await pairOf(reading, input);
  const parts = await partsOf(reading, pair);
  const usage = await usageOf(reading, [input.fromId, input.intoId]);
  const described = async (id: number) => ({ ...(await productRows.one(reading, id)), ...usage(id) });
  return {
    from: await described(input.fromId),
    into: await described(input.intoId),
    adopted: Object.keys(adoptedBy(pair)),
    mayDiffer: !couldBeOne(candidateOf(pair.from), candidateOf(pair.into)) || unitsDiffer(pair),
    moves: movedKinds
      .map((kind) => ({ kind, quantity: parts.reduce((total, { moves }) => total + (moves[kind] ?? 0), 0) }))
      .filter(({ quantity }) => quantity > 0),
    obstacles: parts.flatMap(({ obstacle }) => (obstacle ? reading.t(obstacle.key, obstacle.params) : [])),
  };
}

async function mergeProducts(work: Work, input: Parsed<typeof merging.merge>) {
  // Unlike the usual lock, this one also waits for whoever is adding a row that refers to either product.
  await work.tx
    .selectFrom('product')
    .select('id')
    .where('id', 'in', [input.fromId, input.intoId])
    .orderBy('id')
    .forUpdate()
    .execute();
  const pair = await pairOf(work, input);
  requireVersion(pair.from, input.fromVersion);
  requireVersion(pair.into, input.intoVersion);
  const parts = await partsOf(work, pair);
  for (const { obstacle } of parts) if (obstacle) throw obstacle;
  for (const { apply } of parts) await apply(work);
}

export const mergeEndpoints = [read(merging.preview, preview), write(merging.merge, mergeProducts)];
