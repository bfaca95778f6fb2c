// Where a tool lies, for someone at a machine. Booking checks everything again.
import type { Parsed } from '@shared/core/api/route';
import { maxQuantity } from '@shared/core/api/values';
import { asScanned } from '@shared/core/scan-text';
import { day } from '@shared/core/time';
import { tools } from '@shared/crib/tools';
import { whereIs } from '@shared/stock/piles';
import { issuableStatuses } from '@shared/stock/tool-flow';
import { bench } from '@shared/terminal/tools';
import { survivorId } from '@server/catalogue/merged';
import { productNameColumns } from '@server/catalogue/products';
import { substitutesOf } from '@server/catalogue/substitutes';
import { can } from '@server/core/auth/actor';
import { everything, Scope } from '@server/core/auth/scope';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { read } from '@server/core/endpoint';
import { found, Refusal } from '@server/core/refusal';
import { freePiles, pilesToTake } from '@server/crib/counter/scan';
import { stockServing } from '@server/crib/counter/sources';
import { markedCode, toolInScope, toolsWithPlace } from '@server/stock/ledger/piles';
import { routeScope } from '@server/system/access/data-scope';
import { ownersOfOne, type Owner } from '@server/system/codes/owners';
import { personActedFor } from '@server/system/users/person';

type Person = Row<'user'>;

const named = (db: Db) => db.selectFrom('product').select(['product.id as productId', ...productNameColumns]);

async function meantBy(db: Db, { kind, id }: Owner): Promise<{ productId: number | null; code?: string | null }[]> {
  if (kind === 'material') return [{ productId: await survivorId(db, id) }];
  if (kind === 'tool')
    return toolsWithPlace(db)
      .select(['tool.productId', markedCode.as('code')])
      .where('tool.id', '=', id)
      .execute();
  if (kind === 'bin')
    return db.selectFrom('binProduct').select('productId').where('binId', '=', id).orderBy('productId').execute();
  if (kind === 'slot') return db.selectFrom('slot').select('productId').where('id', '=', id).execute();
  if (kind === 'barcode') return db.selectFrom('productBarcode').select('productId').where('id', '=', id).execute();
  return [];
}

async function labelled(reading: Reading, { text }: { text: string }) {
  const { db } = reading;
  const products = [];
  for (const owner of await ownersOfOne(reading, asScanned(text)))
    for (const { productId, code = null } of await meantBy(db, owner))
      for (const product of await named(db)
        .where('product.id', '=', productId ?? 0)
        .execute())
        products.push({ ...product, code, slotId: owner.kind === 'slot' ? owner.id : null });
  return products;
}

/** Stock in the counter's order, and then what is parked. */
async function sourcesOf(reading: Reading, product: Row<'product'>, person: Person) {
  const stock = await stockServing(reading, product.id, person);
  const offered = await pilesToTake(reading, product, person).catch((error: unknown) => {
    if (error instanceof Refusal) return [];
    throw error;
  });
  const parked = offered.filter(({ status }) => status === 'personalStorage' || status === 'publicStorage');
  return [
    ...stock.map((pile) => Object.assign(pile, { most: Math.min(pile.quantity, pile.takeLimit ?? maxQuantity) })),
    ...parked.map((pile) => Object.assign(pile, { most: Math.min(pile.quantity, maxQuantity) })),
  ];
}

const heldOf = (reading: Reading, productId: number, person: Person) =>
  freePiles({ ...reading, scope: everything() }, ['inUse', 'consumed'])
    .where((eb) => eb.and({ 'tool.holderId': person.id, 'tool.productId': productId }))
    .where((eb) => eb('tool.status', '=', 'inUse').or('tool.takenAt', '>', reading.now - day))
    .orderBy('id')
    .execute();

/** People know what their own team has at its machines. Other names take the right to list who holds what. */
async function holdersOf({ db, actor, scope }: Reading, productId: number, person: Person) {
  const listed = can(actor, tools.holdings.permission) ? await routeScope(db, actor, tools.holdings) : new Scope([]);
  const holders = await toolsWithPlace(db)
    .innerJoin('user as holder', 'holder.id', 'tool.holderId')
    .select(['holder.nickName as name', 'holder.orgId'])
    .select(({ fn }) => fn.countAll<number>().as('quantity'))
    .where((eb) => eb.and({ 'tool.productId': productId, 'tool.status': 'inUse' }))
    .where('holder.id', '<>', person.id)
    .where(toolInScope(scope))
    .groupBy(['holder.id', 'holder.nickName', 'holder.orgId'])
    .orderBy('holder.id')
    .execute();
  const isNamed = ({ orgId }: { orgId: number }) => orgId === person.orgId || listed.covers({ orgId });
  const others = holders.filter((one) => !isNamed(one)).reduce((sum, { quantity }) => sum + quantity, 0);
  return [...holders.filter(isNamed), ...(others > 0 ? [{ name: null, quantity: others }] : [])];
}

async function whereabouts(reading: Reading, { productId }: Parsed<typeof bench.product>) {
  const { db } = reading;
  const person = await personActedFor(reading, null);
  const product = found(await findRow(db, 'product', productId));
  const [sources, held] = [await sourcesOf(reading, product, person), await heldOf(reading, productId, person)];
  const open = new Set(sources.map(({ id }) => id));
  const inStorerooms = await freePiles(reading, issuableStatuses)
    .where((eb) => eb.and({ 'product.id': productId, 'product.enabled': 1, 'storeroom.enabled': 1 }))
    .orderBy('id')
    .execute();
  for (const substitute of await substitutesOf(db, productId)) {
    sources.push(...(await sourcesOf(reading, substitute, person)));
    held.push(...(await heldOf(reading, substitute.id, person)));
  }
  return {
    ...(await named(db).where('product.id', '=', productId).executeTakeFirstOrThrow()),
    sources,
    held,
    atAttendant: [...new Set(inStorerooms.filter(({ id }) => !open.has(id)).map(whereIs))],
    holders: await holdersOf(reading, productId, person),
  };
}

export const findToolEndpoints = [read(bench.labelled, labelled), read(bench.product, whereabouts)];
