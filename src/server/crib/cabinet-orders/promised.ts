// A tool that a person holds can be on one open order only: to be replaced, or to be handed over.
import { sql } from 'kysely';
import { productLabel } from '@server/catalogue/products';
import type { Db, Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { toolsAt } from '@server/stock/ledger/piles';
import { withPerson, type Tool } from '@server/stock/ledger/position';

/** The lines of the orders that still wait for this person to put a tool in. */
const promisesOf = (db: Db, holderId: number) =>
  db
    .selectFrom('workOrder')
    .innerJoin('workOrderLine as line', 'line.workOrderId', 'workOrder.id')
    .leftJoin('tool', 'tool.id', 'line.oldToolId')
    .innerJoin('product', (join) => join.on('product.id', '=', sql`coalesce(tool."productId", line."productId")`))
    .select(['workOrder.code', 'product.id as productId', 'product.marked', 'line.oldToolId', 'line.quantity'])
    .where('workOrder.holderId', '=', holderId)
    .where('workOrder.status', 'in', ['pending', 'received', 'underway', 'replacing'])
    .where((eb) => eb('workOrder.type', '=', 'handOver').or('line.oldToolId', 'is not', null))
    .orderBy('line.id')
    .execute();

/**
 * What a person holds, oldest first, each tool with the order that it is promised to, if any. An order that names a
 * marked tool has that one. Unmarked pieces are interchangeable, so there it has any of them. Nothing is reserved: a
 * promised tool can still be returned at the counter.
 */
export async function heldForOrders(db: Db, holderId: number) {
  const tools = await toolsAt(db, withPerson(holderId), 'inUse').execute();
  const held: (Tool & { promisedTo?: string })[] = tools;
  for (const { code, productId, marked, oldToolId, quantity } of await promisesOf(db, holderId)) {
    const fitting = held.filter((tool) => (marked ? tool.id === oldToolId : tool.productId === productId));
    for (const tool of fitting.filter(({ promisedTo }) => !promisedTo).slice(0, quantity)) tool.promisedTo = code;
  }
  return held;
}

interface Wanted {
  holder: Row<'user'>;
  product: Row<'product'>;
  quantity: number;
  /** Only these will do, if the product is marked. */
  toolIds?: readonly number[];
  field: string;
}

/**
 * Held tools that no open order has yet, or fewer if the person holds fewer. The caller has locked the product, so two
 * orders made at once cannot both get them.
 */
export async function unpromised(db: Db, { holder, product, quantity, toolIds, field }: Wanted): Promise<Tool[]> {
  const fitting = (await heldForOrders(db, holder.id)).filter(
    ({ id, productId }) => productId === product.id && (!product.marked || !toolIds || toolIds.includes(id)),
  );
  const free = fitting.filter(({ promisedTo }) => !promisedTo);
  const code = fitting.find(({ promisedTo }) => promisedTo)?.promisedTo;
  if (free.length >= quantity || !code) return free.slice(0, quantity);
  const about = { person: holder.nickName, product: productLabel(product), code, free: free.length };
  throw new Refusal('workOrder.error.alreadyPromised', about, { field });
}
