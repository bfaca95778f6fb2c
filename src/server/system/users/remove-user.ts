import { openCabinetOrderStatuses } from '@shared/crib/order-flow';
import type { Work } from '@server/core/context';
import { isReferenced, requireNoHistory } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';
import { keepingAnAdministrator } from '../rights/grants';
import { endSessions } from '../access/credentials';
import { isSelf, managedUser } from './user-changes';

const mostListed = 10;

const listOf = ({ t }: Work, items: string[]) =>
  (items.length > mostListed ? [...items.slice(0, mostListed), '…'] : items).join(t('common.separator'));

/** What they have parked for themselves is still theirs. */
async function requireEmptyHanded(work: Work, { id, nickName: name }: Row<'user'>) {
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
  throw new Refusal('user.error.holdsTools', { name, total, tools: listOf(work, lines) });
}

async function requireNoOpenOrders(work: Work, { id, nickName: name }: Row<'user'>) {
  const open = await work.tx
    .selectFrom('workOrder')
    .select('code')
    .where('status', 'in', openCabinetOrderStatuses)
    .where((eb) => eb.or({ receiverId: id, holderId: id }))
    .orderBy('id')
    .execute();
  const codes = open.map(({ code }) => code);
  if (codes.length > 0) throw new Refusal('user.error.hasOpenOrders', { name, orders: listOf(work, codes) });
}

async function isInLedger(db: Db, id: number) {
  const movements = db
    .selectFrom('movement')
    .select('id')
    .where((eb) => eb.or([eb('holderId', '=', id), eb.and({ actorKind: 'user', actorId: id })]));
  return !!(await movements.limit(1).executeTakeFirst());
}

/** Only an account that has left no trace in the crib or in production can go. Any other is disabled instead. */
export const removeUser = (work: Work, id: number) =>
  keepingAnAdministrator(work, async () => {
    const { tx } = work;
    const user = await managedUser(work, id);
    const name = user.nickName;
    if (isSelf(work, id)) throw new Refusal('user.error.removeSelf');
    await requireEmptyHanded(work, user);
    await requireNoOpenOrders(work, user);
    await requireNoHistory(
      tx,
      { id, name },
      ['workOrder', 'receiverId'],
      ['workOrder', 'holderId'],
      ['workOrder', 'originatorId'],
      ['stockCount', 'creatorId'],
      ['countLine', 'counterId'],
      ['approvalRequest', 'requesterId'],
      ['productionWorkOrder', 'originatorId'],
      ['productionPlan', 'operatorId'],
      ['outputReport', 'operatorId'],
      ['outputReport', 'actorId'],
      ['lotBooking', 'actorId'],
    );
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
