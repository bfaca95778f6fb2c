import { sql, type SqlBool } from 'kysely';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';

/** The rows of the caller's supplier. The factory's own people see every supplier's. */
export const isOwn = ({ actor }: Reading, column: `${string}.supplierId`) =>
  actor.supplierId
    ? sql<SqlBool>`${sql.ref(column)} = ${actor.supplierId}`
    : sql<SqlBool>`${sql.ref(column)} is not null`;

export const supplierColumns = ['supplier.id as supplierId', 'supplier.name as supplierName'] as const;

/** A product is its usual supplier's. */
export const ownProducts = (reading: Reading) =>
  reading.db
    .selectFrom('product')
    .innerJoin('supplier', 'supplier.id', 'product.supplierId')
    .select([...supplierColumns, 'product.id as productId', ...productNameColumns])
    .where(isOwn(reading, 'product.supplierId'));
