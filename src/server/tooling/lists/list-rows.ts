// The lines of tool lists with their names, as pages and other programs read them.
import { sql } from 'kysely';
import { toolLines, toolListLookups, toolLists } from '@shared/tooling/tool-lists';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveOptions } from '@server/core/lists/options';
import { found } from '@server/core/refusal';
import { partOptions } from '@server/production/lookups';
import { saveList } from './save-list';
import { usualEdges } from './tool-lines';

const namedLines = (db: Db) =>
  db
    .selectFrom('toolLine')
    .innerJoin('operation', 'operation.id', 'toolLine.operationId')
    .innerJoin('product', 'product.id', 'toolLine.productId')
    .selectAll('toolLine')
    .select(['operation.sequence', 'operation.name as operationName', ...productNameColumns, 'product.materialCode']);

export const linesOfPart = (db: Db, partId: number) =>
  namedLines(db).where('operation.partId', '=', partId).orderBy('operation.sequence').orderBy('toolLine.tNumber');

async function listOf({ db }: Reading, { id }: { id: number }) {
  const { version } = found(await findRow(db, 'part', id));
  return { id, version, lines: await linesOfPart(db, id).execute() };
}

const lineRows = listing(toolLines.list, {
  query: ({ db }) =>
    namedLines(db)
      .innerJoin('part', 'part.id', 'operation.partId')
      .select(['operation.partId', 'part.name as partName', 'part.drawingNumber', 'part.revision']),
  order: ['drawingNumber', 'revision', 'partId', 'sequence', 'tNumber', 'id'],
});

const hasList = sql<boolean>`exists (select 1 from operation join "toolLine" on "operationId" = operation.id
  where operation."partId" = part.id)`;

export const listEndpoints = [
  ...lineRows.endpoints(toolLines.export),
  read(toolLists.get, listOf),
  write(toolLists.save, async (work, list) => {
    await saveList(work, list);
    return listOf(work, list);
  }),
  read(toolLists.listedParts, async ({ db }) => {
    const parts = await db.selectFrom('part').select('id').where(hasList).orderBy('id').execute();
    return { ids: parts.map(({ id }) => id) };
  }),
  read(toolLists.defaults, async ({ db }, { productId }) => {
    const product = found(await findRow(db, 'product', productId));
    return { edges: await usualEdges(db, product), lent: Number(product.kind === 'lent') };
  }),
  serveOptions(toolListLookups.parts, partOptions),
  // A part that is no longer made still has a list to copy.
  serveOptions(toolListLookups.listedParts, (reading) => {
    const parts = reading.db.selectFrom(partOptions(reading).where(hasList).as('listed'));
    return parts.select(['value', 'label', 'terms', 'hint', sql<number>`1`.as('enabled')]);
  }),
];

export const anyParts = async (db: Db) => !!(await db.selectFrom('part').select('id').limit(1).executeTakeFirst());
