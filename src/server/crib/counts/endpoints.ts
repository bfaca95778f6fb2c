import { sql, type SqlBool } from 'kysely';
import { scanKey } from '@shared/core/scan-text';
import { wordsOf } from '@shared/core/search-text';
import { counts, type LineResult } from '@shared/crib/counts';
import { scannedProduct } from '@server/catalogue/barcodes';
import { productNameColumns } from '@server/catalogue/products';
import { productMatches } from '@server/catalogue/search';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { allOf, anyOf, matchesWords } from '@server/core/db/text-search';
import { read, write, type Endpoint } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { binsOf } from '@server/stock/ledger/bin-names';
import { cancelCount, startCount, submitCount } from './counts';
import { addCountLine, enterCount, nameMissing } from './enter';
import { bookQuantitiesOf, lateEntriesOf, movesSince, readCodes } from './lines';

const sumOf = (term: string) => sql<number>`coalesce(sum(${sql.raw(term)}), 0)`;

async function figuresOf({ db }: Reading, ids: number[]) {
  const ofLines = await db
    .selectFrom('countLine as line')
    .leftJoin('approvalRequest as request', 'request.lineId', 'line.id')
    .select(({ fn }) => ['line.countId', fn.countAll<number>().as('lines')])
    .select(({ fn }) => fn.count<number>('line.counted').as('countedLines'))
    .select(sumOf('case when counted < book then book - counted end').as('shortage'))
    .select(sumOf('case when counted > book then counted - book end').as('surplus'))
    .select(sumOf("case when request.status = 'unapproved' then 1 end").as('waiting'))
    .where('line.countId', 'in', ids)
    .groupBy('line.countId')
    .execute();
  // What leaves for "gone" is a shortage, or a voided surplus.
  const posted = await db
    .selectFrom('movement')
    .select([
      'documentId',
      sumOf(`case when "toPlace" = 'gone' then -1 else 1 end * (value - "consignedValue")`).as('postedValue'),
    ])
    .where('documentKind', '=', 'stockCount')
    .where('documentId', 'in', ids)
    .groupBy('documentId')
    .execute();
  const values = new Map(posted.map(({ documentId, postedValue }) => [documentId, postedValue]));
  return ofLines.map((row) => [row.countId, { ...row, postedValue: values.get(row.countId) ?? 0 }] as const);
}

const noFigures = { lines: 0, countedLines: 0, shortage: 0, surplus: 0, waiting: 0, postedValue: 0 };

export const countList = listing(
  counts.list,
  {
    query: ({ db, scope }) =>
      db
        .selectFrom('stockCount')
        .leftJoin('cabinet', 'cabinet.id', 'stockCount.cabinetId')
        .leftJoin('storeroom', 'storeroom.id', 'stockCount.storeroomId')
        .selectAll('stockCount')
        .select(
          sql<'cabinet' | 'storeroom'>`case when cabinet.id is null then 'storeroom' else 'cabinet' end`.as('place'),
        )
        .select(sql<string>`coalesce(cabinet.name, storeroom.name)`.as('placeName'))
        .where((eb) => scope.filter(eb.ref('stockCount.orgId'), eb.ref('stockCount.creatorId'))),
    order: ['id desc'],
  },
  async (rows, reading) => {
    const figures = new Map<number, typeof noFigures>();
    for (const ids of batches(rows.map(({ id }) => id)))
      for (const [id, ofCount] of await figuresOf(reading, ids)) figures.set(id, ofCount);
    return rows.map((row) => ({ ...row, ...(figures.get(row.id) ?? noFigures) }));
  },
);

const result = sql<LineResult>`case when line.counted is null then 'blank' when line.counted = line.book then 'matches'
  when line.counted < line.book then 'shortage' else 'surplus' end`;

const bins = binsOf('stockCount.storeroomId', 'line.productId');

/** Each word names the place or the product, or the whole is a product's barcode. */
async function isSearched(reading: Reading, keyword = '') {
  const named = wordsOf(keyword).map((word) =>
    anyOf([matchesWords([sql.ref('slot.position'), bins], word), productMatches(word)]),
  );
  const scanned = await scannedProduct(reading, keyword);
  return scanned ? anyOf([allOf(named), sql<boolean>`product.id = ${scanned.productId}`]) : allOf(named);
}

/** A bin's label, or its whole name, finds just that bin's lines: A-1-1 is not A-1-10. */
async function linesFoundBy(reading: Reading, countId = 0, keyword = '') {
  const { db } = reading;
  const storeroomId = db.selectFrom('stockCount').select('storeroomId').where('id', '=', countId);
  const key = scanKey(keyword);
  const bin =
    key &&
    (await db
      .selectFrom('bin')
      .select('id')
      .where('storeroomId', 'in', storeroomId)
      .where((eb) => eb.or([eb('nameKey', '=', key), eb(sql`upper(code)`, '=', key)]))
      .orderBy('id')
      .executeTakeFirst());
  if (!bin) return isSearched(reading, keyword);
  return sql<SqlBool>`line."productId" in (select "productId" from "binProduct" where "binId" = ${bin.id})`;
}

const lineList = listing(
  counts.lines,
  {
    query: async (reading, { countId, keyword }) =>
      reading.db
        .selectFrom('countLine as line')
        .innerJoin('stockCount', 'stockCount.id', 'line.countId')
        .innerJoin('product', 'product.id', 'line.productId')
        .leftJoin('slot', (join) => join.on('line.place', '=', 'slot').onRef('slot.id', '=', 'line.placeId'))
        .selectAll('line')
        .select([
          'stockCount.code as countCode',
          'stockCount.status as countStatus',
          'stockCount.createdAt as startedAt',
        ])
        .select([...productNameColumns, 'materialCode', 'marked', result.as('result'), bins.as('bins')])
        .select(sql<string>`coalesce(slot.position, '')`.as('position'))
        .select(sql<number | null>`line.counted - line.book`.as('difference'))
        .where((eb) => reading.scope.filter(eb.ref('line.orgId'), eb.ref('stockCount.creatorId')))
        .where((eb) => eb.and({ 'line.countId': countId }))
        .where(await linesFoundBy(reading, countId, keyword)),
    order: ['id'],
  },
  async (rows, { db }) => {
    const toCount = rows.flatMap(({ id, book, countStatus }) =>
      book === null && countStatus === 'counting' ? id : [],
    );
    const books = await bookQuantitiesOf(db, toCount);
    const [first] = rows;
    const lastMove =
      first?.countStatus === 'counting' ? await movesSince(db, first.startedAt, first.countId) : undefined;
    const entries = [];
    for (const ids of batches(rows.map(({ id }) => id))) entries.push(...(await lateEntriesOf(db, ids)));
    const late = Map.groupBy(entries, ({ lineId }) => lineId);
    return rows.map((row) => ({
      ...row,
      lateEntries: late.get(row.id) ?? [],
      lateChange: late.get(row.id)?.reduce((sum, { change }) => sum + change, 0) ?? null,
      book: row.book ?? books.get(row.id) ?? null,
      movedAt: lastMove?.(row) ?? null,
      bookCodes: readCodes(row.bookCodes),
      missingCodes: readCodes(row.missingCodes),
    }));
  },
);

export const countEndpoints: Endpoint[] = [
  ...countList.endpoints(counts.export),
  ...lineList.endpoints(counts.exportLines),
  read(counts.get, (reading, { id }) => countList.one(reading, id)),
  read(counts.sheet, async (reading, { id }) =>
    lineList.all(reading, { countId: (await countList.one(reading, id)).id }),
  ),
  write(counts.start, async (work, input) => countList.one(work, (await startCount(work, input)).id)),
  write(counts.enter, async (work, input) => lineList.one(work, (await enterCount(work, input)).id)),
  write(counts.nameMissing, async (work, input) => lineList.one(work, (await nameMissing(work, input)).id)),
  write(counts.addLine, async (work, input) => lineList.one(work, (await addCountLine(work, input)).id)),
  write(counts.submit, async (work, input) => countList.one(work, (await submitCount(work, input)).id)),
  write(counts.cancel, async (work, input) => countList.one(work, (await cancelCount(work, input)).id)),
];
