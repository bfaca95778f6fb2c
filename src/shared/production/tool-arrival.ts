import * as z from 'zod';
import { date, rowId } from '../core/api/values';
import type { Translate } from '../core/i18n/messages';

/** The delivery that ends a job's wait for a tool. */
export const toolArrival = z.object({
  purchaseOrderId: rowId,
  purchaseOrderCode: z.string(),
  dueOn: date,
  /** Otherwise the day follows from the lead time. */
  promised: z.boolean(),
  /** Otherwise it is the last that is on order, and the job will still be short. */
  enough: z.boolean(),
});
export type ToolArrival = z.output<typeof toolArrival>;

export function arrivalWords(t: Translate, { dueOn, promised, enough }: ToolArrival, today: string) {
  const when = t(`schedule.arrival.${dueOn < today ? 'late' : promised ? 'due' : 'about'}`, { date: dueOn });
  return enough ? when : t('schedule.arrival.tooFew', { when });
}
