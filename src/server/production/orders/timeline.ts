import type { KeysUnder, MessageParams } from '@shared/core/i18n/messages';
import type { EventKind } from '@shared/production/flow';
import type { Reading } from '@server/core/context';

type StepEvent = KeysUnder<'productionOrder.onlyOperation'>;
const stepEvents: readonly EventKind[] = [
  'planned',
  'replanned',
  'unplanned',
  'reported',
  'reportVoided',
  'reportCorrected',
] satisfies StepEvent[];
const namesOperation = (kind: EventKind): kind is StepEvent => stepEvents.includes(kind);

/** What happened to a work order and its production order, newest first. A part's only operation goes unnamed. */
export async function timelineOf({ db, t }: Reading, workOrderId: number) {
  const events = await db
    .selectFrom('productionEvent')
    .selectAll()
    .where('workOrderId', '=', workOrderId)
    .orderBy('id', 'desc')
    .execute();
  const second = await db
    .selectFrom('orderStep')
    .innerJoin('productionOrder', 'productionOrder.id', 'orderStep.orderId')
    .select('orderStep.id')
    .where('workOrderId', '=', workOrderId)
    .where('sequence', '=', 2)
    .executeTakeFirst();
  return events.map(({ id, kind, facts, note, actorName, at }) => {
    const key =
      !second && namesOperation(kind)
        ? (`productionOrder.onlyOperation.${kind}` as const)
        : (`production.event.${kind}` as const);
    const params = JSON.parse(facts) as MessageParams & { lot?: string; deliveryNote?: string };
    const { lot = '', deliveryNote = '' } = params;
    return { id, kind, at, who: actorName, what: t(key, params), note, lot, deliveryNote };
  });
}
