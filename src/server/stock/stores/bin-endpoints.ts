import { mostOptions } from '@shared/core/api/options';
import type { Parsed } from '@shared/core/api/route';
import { bins } from '@shared/stock/bins';
import { productLabel } from '@server/catalogue/products';
import type { Reading, Work } from '@server/core/context';
import { batches, findRow, insertRow, lockRow, saveEdit } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { matchesWords } from '@server/core/db/text-search';
import { read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveResource } from '@server/core/lists/resource';
import { found, Refusal } from '@server/core/refusal';
import { nextNumber } from '@server/system/numbering/next-numbers';
import { walkingOrder } from '../ledger/bin-names';
import { chosenStoreroom } from '../ledger/piles';
import { addPlacements, announceBins, moveToBins, nameColumns } from './bins';

type BinForm = Parsed<typeof bins.add>;

const visibleBins = ({ db, scope }: Reading) =>
  db
    .selectFrom('bin')
    .innerJoin('storeroom', 'storeroom.id', 'bin.storeroomId')
    .where((eb) => scope.filter(eb.ref('storeroom.orgId')));

const binIdsOf = (db: Db, productId: number) =>
  db.selectFrom('binProduct').select('binId').where('productId', '=', productId);

async function productsIn(db: Db, binIds: readonly number[]) {
  const placed = [];
  for (const ids of batches(binIds))
    placed.push(
      ...(await db
        .selectFrom('binProduct')
        .innerJoin('product', 'product.id', 'binProduct.productId')
        .select(['binId', 'productId', 'productName', 'specification', 'brandLabel'])
        .where('binId', 'in', ids)
        .orderBy('binProduct.id')
        .execute()),
    );
  return Map.groupBy(placed, ({ binId }) => binId);
}

const rows = listing(
  bins.list,
  {
    query: (reading, { productId }) =>
      visibleBins(reading)
        .selectAll('bin')
        .select('storeroom.name as storeroomName')
        .$if(!!productId, (query) => query.where('bin.id', 'in', binIdsOf(reading.db, productId ?? 0))),
    order: ['storeroomId', 'name', 'id'],
  },
  async (selected, { db, t }) => {
    const binIds = selected.map(({ id }) => id);
    const byBin = await productsIn(db, binIds);
    return selected.map((bin) => {
      const placed = byBin.get(bin.id) ?? [];
      const productNames = placed.map(productLabel);
      const productIds = placed.map(({ productId }) => productId);
      return { ...bin, productIds, productNames, products: productNames.join(t('common.separator')) };
    });
  },
);

async function checkedName({ tx }: Work, { storeroomId, name }: BinForm, except = 0) {
  const columns = nameColumns(name);
  const other = await tx
    .selectFrom('bin')
    .select('name')
    .where((eb) => eb.and({ storeroomId, nameKey: columns.nameKey }))
    .where('id', '!=', except)
    .executeTakeFirst();
  if (other) throw new Refusal('bin.error.nameTaken', other, { field: 'name' });
  return columns;
}

async function saveProducts(work: Work, binId: number, { productIds }: BinForm) {
  if (!productIds) return;
  const { tx } = work;
  for (const id of productIds)
    if (!(await findRow(tx, 'product', id))) throw new Refusal('common.error.choiceGone', {}, { field: 'productIds' });
  await tx
    .deleteFrom('binProduct')
    .where('binId', '=', binId)
    .where('productId', 'not in', [0, ...productIds])
    .execute();
  const pairs = productIds.map((productId) => ({ binId, productId }));
  await addPlacements(work, pairs);
}

async function lockBin(work: Work, id: number) {
  const bin = await lockRow(work.tx, 'bin', id);
  const storeroom = found(await findRow(work.tx, 'storeroom', bin.storeroomId));
  work.scope.require(storeroom);
  announceBins(work, storeroom);
  return bin;
}

async function binsOfProduct(reading: Reading, { productId }: { productId: number }) {
  const placed = await visibleBins(reading)
    .select(['storeroomId', 'storeroom.name as storeroomName', 'bin.name'])
    .where('bin.id', 'in', binIdsOf(reading.db, productId))
    .orderBy('storeroomId')
    .orderBy(walkingOrder)
    .orderBy('bin.id')
    .execute();
  return [...Map.groupBy(placed, ({ storeroomId }) => storeroomId).values()].map((inOne) => ({
    ...found(inOne[0]),
    names: inOne.map(({ name }) => name),
  }));
}

async function suggestedNames(reading: Reading, { storeroomId, keyword }: Parsed<typeof bins.names>) {
  const matching = await visibleBins(reading)
    .select('bin.name')
    .where('storeroomId', '=', storeroomId)
    .where((eb) => matchesWords([eb.ref('bin.name')], keyword))
    .orderBy(walkingOrder)
    .orderBy('bin.id')
    .limit(mostOptions)
    .execute();
  return matching.map(({ name }) => name);
}

export const binEndpoints = [
  ...serveResource(bins, rows, {
    async add(work, form) {
      const { storeroomId, note } = form;
      announceBins(work, await chosenStoreroom(work, storeroomId));
      // The numbering rule's lock also keeps two people from adding one name.
      const code = await nextNumber(work, 'storeroomBin');
      const id = await insertRow(work.tx, 'bin', { ...(await checkedName(work, form)), storeroomId, note, code });
      await saveProducts(work, id, form);
      return id;
    },
    async edit(work, { id, version, ...form }) {
      if ((await lockBin(work, id)).storeroomId !== form.storeroomId)
        throw new Refusal('bin.error.otherStoreroom', {}, { field: 'storeroomId' });
      await saveEdit(work.tx, 'bin', { id, version }, { ...(await checkedName(work, form, id)), note: form.note });
      await saveProducts(work, id, form);
    },
    async remove(work, id) {
      await lockBin(work, id);
      await work.tx.deleteFrom('bin').where('id', '=', id).execute();
    },
  }),
  write(bins.place, moveToBins),
  read(bins.ofProduct, binsOfProduct),
  read(bins.names, suggestedNames),
];
