import type { Work } from '@server/core/context';
import { isReferenced } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { keepingAnAdministrator } from '../rights/grants';
import { endSessions } from './credentials';
import { isSelf, managedUser } from './user-changes';

const mostListed = 10;

async function requireEmptyHanded({ tx, t }: Work, { id, nickName: name }: Row<'user'>) {
  const held = await tx
    .selectFrom('tool')
    .innerJoin('product', 'product.id', 'tool.productId')
    .select((eb) => ['productName', 'specification', eb.fn.countAll<number>().as('quantity')])
    .where('place', '=', 'person')
    .where('placeId', '=', id)
    .groupBy(['product.id', 'productName', 'specification'])
    .orderBy('product.id')
    .execute();
  if (held.length === 0) return;
  const lines = held.map(({ productName, specification, quantity }) => `${productName} ${specification} × ${quantity}`);
  const listed = lines.length > mostListed ? [...lines.slice(0, mostListed), '…'] : lines;
  const total = held.reduce((sum, { quantity }) => sum + quantity, 0);
  throw new Refusal('user.error.holdsTools', { name, total, tools: listed.join(t('common.separator')) });
}

async function isInLedger(db: Db, id: number) {
  const movements = db
    .selectFrom('movement')
    .select('id')
    .where((eb) => eb.or([eb('holderId', '=', id), eb.and({ actorKind: 'user', actorId: id })]));
  return !!(await movements.limit(1).executeTakeFirst());
}

/** Only an account that has left no trace in the ledger can go. Any other is disabled instead. */
export const removeUser = (work: Work, id: number) =>
  keepingAnAdministrator(work, async () => {
    const { tx } = work;
    const user = await managedUser(work, id);
    const name = user.nickName;
    if (isSelf(work, id)) throw new Refusal('user.error.removeSelf');
    await requireEmptyHanded(work, user);
    if (await isInLedger(tx, id)) throw new Refusal('common.error.hasHistory', { name });
    if (await isReferenced(tx, 'slot', 'occupantId', id)) throw new Refusal('user.error.occupiesSlot', { name });

    await endSessions(work, user);
    await tx
      .deleteFrom('image')
      .where('key', '=', user.avatar.split('/').at(-1) ?? '')
      .where('uploadedBy', '=', id)
      .execute();
    await tx.deleteFrom('user').where('id', '=', id).execute();
    work.changed('user', { orgId: user.orgId, ownerId: id });
  });
