// What typed words may mean at the counter: people by name, and products with what there is of them.
import { sql, type SqlBool } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { searchKey } from '@shared/core/search-text';
import { counterSearch } from '@shared/crib/counter-search';
import { whereIs } from '@shared/stock/piles';
import { parkedStatuses, stockStatuses } from '@shared/stock/tool-flow';
import { productNameColumns } from '@server/catalogue/products';
import { bestProductFirst, matchingProducts, productRank } from '@server/catalogue/search';
import { can } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { matchesWords, naturally } from '@server/core/db/text-search';
import { read, write } from '@server/core/endpoint';
import { Refusal } from '@server/core/refusal';
import { withLifeLeft } from '@server/stock/ledger/life-left';
import { scopeFor } from '@server/system/access/data-scope';
import { personActedFor } from '@server/system/users/person';
import { completed, mostOffered, pilesToHandIn, pilesToTake, readers } from './scan';
import { stillGoodOf } from './still-good';

type Search = Parsed<typeof counterSearch.find>;

const mostListed = 6;

/** Someone who has left is offered for as long as they have tools to hand in. */
async function peopleNamed({ db, actor, scope }: Reading, text: string) {
  if (!can(actor, 'cutter:tool:onBehalf')) return [];
  const actedFor = await scopeFor(db, actor, 'cutter:tool:onBehalf');
  const key = searchKey(text);
  const exact = sql<number>`case when lower(replace("nickName", ' ', '')) = ${key} or "user".initials = ${key} then 1 else 0 end`;
  const holdsTools = sql<SqlBool>`exists (select 1 from "toolTotal" as total
    where total.place = 'person' and total."placeId" = "user".id and total.quantity > 0)`;
  return db
    .selectFrom('user')
    .innerJoin('org', 'org.id', 'user.orgId')
    .select(['user.id', 'nickName as name', 'userName', 'org.name as orgName', exact.as('exact')])
    .where(({ ref }) => matchesWords([ref('nickName'), ref('user.initials')], text))
    .where(({ and, ref }) => and([scope, actedFor].map((one) => one.filter(ref('user.orgId'), ref('user.id')))))
    .where((eb) => eb.or([eb('user.enabled', '=', 1), holdsTools]))
    .where('user.supplierId', 'is', null)
    .orderBy('exact', 'desc')
    .orderBy(({ ref }) => naturally(ref('nickName')))
    .orderBy('user.id')
    .limit(mostListed + 1)
    .execute();
}

/** The size that was typed comes before what is in stock, or Enter would issue Φ100 when Φ10 has run out. */
function productsNamed({ db }: Reading, { text, mode }: Search, person: Row<'user'>) {
  const stocked = db
    .selectFrom('toolTotal')
    .select('productId')
    .where('status', 'in', [...stockStatuses, ...parkedStatuses])
    .where('quantity', '>', 0);
  const held = db
    .selectFrom('tool')
    .select('productId')
    .where('holderId', '=', person.id)
    .where('status', 'in', ['inUse', 'consumed']);
  const isThere = sql<SqlBool>`product.id in ${mode === 'take' ? stocked : held}`;
  return matchingProducts(db, text)
    .select(['product.id', ...productNameColumns, 'materialCode'])
    .select(sql<number>`case when ${isThere} then 1 else 0 end`.as('there'))
    .where(mode === 'take' ? sql<SqlBool>`product.enabled = 1` : isThere)
    .orderBy(sql.join([productRank(text) ?? [], sql`there desc`, bestProductFirst()].flat()))
    .limit(mostListed + 1)
    .execute();
}

/** What choosing the product would offer, summed by place. */
async function supplyOf(reading: Reading, { mode }: Search, person: Row<'user'>, id: number) {
  const product = await reading.db.selectFrom('product').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
  let atAttendant = 0;
  const piles = await (mode === 'take' ? pilesToTake : pilesToHandIn)(reading, product, person).catch(
    (error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      atAttendant = Number(error.key === 'counter.error.askAttendant');
      return [];
    },
  );
  const places = [...Map.groupBy(piles, (pile) => (mode === 'take' ? whereIs(pile) : ''))].map(([name, there]) => ({
    name,
    quantity: there.reduce((sum, { quantity }) => sum + quantity, 0),
  }));
  const [first] = await withLifeLeft(reading, piles.slice(0, mode === 'take' ? 1 : 0));
  const offered = first?.stillGoodId ? { place: whereIs(first), lifeLeft: first.lifeLeft } : undefined;
  const stillGood = mode === 'take' ? (offered ?? (await stillGoodOf(reading, id))) : undefined;
  return { places, orMore: Number(piles.length >= mostOffered), atAttendant, stillGood };
}

async function find(reading: Reading, search: Search) {
  const person = await personActedFor(reading, search.userId);
  reading.scope.require({ orgId: person.orgId, ownerId: person.id });
  const [people, matches] = [await peopleNamed(reading, search.text), await productsNamed(reading, search, person)];
  const products = [];
  for (const product of matches.slice(0, mostListed)) {
    const supply = product.there
      ? await supplyOf(reading, search, person, product.id)
      : { places: [], orMore: 0, atAttendant: 0 };
    products.push({ ...product, productId: product.id, ...supply });
  }
  const more = Number(Math.max(people.length, matches.length) > mostListed);
  return { people: people.slice(0, mostListed), products, more };
}

export const findEndpoints = [
  read(counterSearch.find, find),
  write(counterSearch.choose, async (work, { kind, id, ...scan }) =>
    completed(work, await readers[kind === 'person' ? 'badge' : 'material'](work, id, { ...scan, text: '' })),
  ),
];
