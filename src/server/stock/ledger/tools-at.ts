import type { ToolStatus } from '@shared/stock/tool-flow';
import type { Db, Row } from '@server/core/db/schema';
import type { Place } from './position';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { shortList } from '@server/system/users/remove-user';

/** The tools of one status in one place that are neither frozen nor reserved, oldest first. */
export const toolsAt = (db: Db, { place, placeId }: Place, status: ToolStatus) =>
  db
    .selectFrom('tool')
    .selectAll()
    .where('place', '=', place)
    .where('placeId', placeId === null ? 'is' : '=', placeId)
    .where('status', '=', status)
    .where('frozen', '=', 0)
    .where('reservedFor', 'is', null)
    .orderBy('receivedAt')
    .orderBy('id');

/** What they have parked for themselves is still theirs. */
export async function requireEmptyHanded(work: Work, { id, nickName: name }: Row<'user'>) {
  const held = await work.tx
    .selectFrom('tool')
    .innerJoin('product', 'product.id', 'tool.productId')
    .select((eb) => ['productName', 'specification', eb.fn.countAll<number>().as('quantity')])
    .where('holderId', '=', id)
    .where('status', 'in', ['inUse', 'personalStorage'])
    .groupBy(['product.id', 'productName', 'specification'])
    .orderBy('product.id')
    .execute();
  if (held.length === 0) return;
  const lines = held.map(({ productName, specification, quantity }) => `${productName} ${specification} × ${quantity}`);
  const total = held.reduce((sum, { quantity }) => sum + quantity, 0);
  throw new Refusal('user.error.holdsTools', { name, total, tools: shortList(work, lines) });
}
