import { sql } from 'kysely';
import { batches } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { lookupOf, together } from '@server/core/imports/lookup';
import { inTurns } from '@server/core/imports/sheet';

/** What tells a product that has no material code from the others. */
export const identityOf = ({
  productName = '',
  specification = '',
  brandName = '',
}: Partial<Record<'productName' | 'specification' | 'brandName', string>>) =>
  together(productName, specification, brandName);

/** Differs after any product or brand was added, edited or deleted. */
async function editionOf(db: Db) {
  const of = (table: string) =>
    sql`(select count(*) || ' ' || coalesce(max(id), 0) || ' ' || coalesce(sum(version), 0) from ${sql.table(table)})`;
  return (await sql<{ edition: string }>`select ${of('product')} || ' ' || ${of('brand')} as edition`.execute(db))
    .rows[0]?.edition;
}

/** Every product, by its code and by its identity. */
export async function productIndex(db: Db) {
  const edition = await editionOf(db);
  const described = db
    .selectFrom('product')
    .innerJoin('brand', 'brand.id', 'product.brandId')
    .selectAll('product')
    .select('brand.name as brandName');
  const all: (Row<'product'> & { brandName: string })[] = [];
  for await (const batch of inTurns(batches(await db.selectFrom('product').select('id').orderBy('id').execute())))
    all.push(
      ...(await described.where((eb) => eb.between('product.id', batch[0]?.id ?? 0, batch.at(-1)?.id ?? 0)).execute()),
    );
  return {
    byCode: await lookupOf(all, ({ materialCode }) => [materialCode]),
    byIdentity: await lookupOf(all, (product) => [identityOf(product)]),
    isCurrent: async (now: Db) => (await editionOf(now)) === edition,
  };
}

export type ProductIndex = Awaited<ReturnType<typeof productIndex>>;
