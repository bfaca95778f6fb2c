import { nextOrderStatus } from '@shared/crib/order-flow';
import type { CabinetOrderDetails } from '@shared/crib/cabinet-orders';
import type { Translate } from '@shared/core/i18n/messages';

const steps = [
  'accept',
  'start',
  'load',
  'collect',
  'takeNew',
  'depositOld',
  'deposit',
  'pickUp',
  'finish',
  'settle',
] as const;

/** Says who has to do what next, so that someone without a button knows whom the order waits for. */
export function nextStepOf(order: CabinetOrderDetails, t: Translate) {
  const linesDone = order.lines.every(({ left }) => left === 0);
  const step = steps
    .filter((one) => !linesDone || (one !== 'load' && one !== 'collect'))
    .find((one) => nextOrderStatus(order, one));
  if (step === 'settle') return t(order.abnormal ? 'workOrder.flagLead' : 'workOrder.next.settle');
  const person = step === 'deposit' ? (order.holderName ?? '') : order.receiverName;
  return step && t(`workOrder.next.${step}`, { person });
}
