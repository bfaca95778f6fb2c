import { sql } from 'kysely';
import { deliveries, canSendAgain, deliveryStatuses, reachesAccount } from '@shared/alarms/deliveries';
import { recipients } from '@shared/alarms/recipients';
import type { Reading } from '@server/core/context';
import { lockRows } from '@server/core/db/rows';
import { read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { Refusal } from '@server/core/refusal';
import { causeOf, contentOf } from '../wording';
import { addressed, announceDelivery, firstState, recipientsWithUser, waysOf } from './outbox';

/** A recipient's message stores its user only if it goes to their account. For the others the recipient says, unless it has been renamed since. */
export const personTold = sql<number | null>`(select id from "user" where "user".id = coalesce(delivery."userId",
  (select recipient."userId" from recipient
    where recipient.id = delivery."recipientId" and recipient.notifier = delivery.notifier)))`.as('personId');

const visible = ({ db, scope }: Reading) =>
  db
    .selectFrom('delivery')
    .leftJoin('alarm', 'alarm.id', 'delivery.alarmId')
    .selectAll('delivery')
    .select(['kind', 'objectName', 'facts', personTold])
    .select(
      sql<number | null>`case when delivery.status = 'waiting' and way <> 'desktop' then "nextAt" end`.as('retryAt'),
    )
    .where((eb) => scope.filter(eb.ref('delivery.orgId')));

const worded = async (selected: Awaited<ReturnType<ReturnType<typeof visible>['execute']>>, reading: Reading) =>
  selected.map((row) => ({ ...row, content: contentOf(reading, row), cause: causeOf(reading.t, row.cause) }));

export const deliveryEndpoints = [
  ...listing(deliveries.list, { query: visible, order: ['id desc'] }, worded).endpoints(deliveries.export),
  read(recipients.testResults, async (reading, { ids }) => {
    const tests = visible(reading).where('delivery.id', 'in', ids).where('alarmId', 'is', null);
    return worded(await tests.orderBy('delivery.id').execute(), reading);
  }),
  write(deliveries.retry, async (work, { ids }) => {
    const { tx, scope, now } = work;
    const chosen = await lockRows(tx, 'delivery', ids);
    const everyone = await recipientsWithUser(tx).execute();
    for (const delivery of chosen) {
      const { id, notifier, way, status } = delivery;
      scope.require(delivery);
      if (!canSendAgain(delivery))
        throw new Refusal('delivery.error.wrongStatus', { notifier, status: { key: deliveryStatuses.label(status) } });
      const recipient = everyone.find((one) => one.id === delivery.recipientId);
      const listed = recipient?.enabled && waysOf(recipient).includes(way) ? addressed(recipient, way) : undefined;
      const { userId } = delivery;
      // One who was called for help needs no place among the recipients.
      const to = userId !== null && !reachesAccount(way) ? { way, userId } : listed;
      if (!to) throw new Refusal('delivery.error.unwanted', { notifier });
      await tx
        .updateTable('delivery')
        .set({ ...to, ...firstState(to, now) })
        .where('id', '=', id)
        .execute();
      announceDelivery(work, { ...delivery, ...to });
    }
  }),
];
