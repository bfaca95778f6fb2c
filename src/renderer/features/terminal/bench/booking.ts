import type { PileRow } from '@shared/stock/piles';
import type { ReturnReason } from '@shared/stock/tool-flow';
import type { Wear } from '@shared/stock/wear';
import { submit } from '../api/queries';
import { t } from '../api/texts';
import { isParked } from './piles';
import { routes } from './routes';

export interface WayBack {
  label: string;
  reason?: ReturnReason;
  wear?: Wear;
}

/** The counter's choices: a wear and its reason are one tap. A factory without tool lists is asked no wear. */
export function waysBack(pile: PileRow, asksWear: boolean): WayBack[] {
  const plain = (reason: ReturnReason) => ({ reason, label: t(`tool.reason.${reason}`) });
  if (pile.status === 'consumed') return [plain('wrongTake')];
  if (pile.lent)
    return [{ label: t('bench.exchange.inOrder') }, { reason: 'grinding', label: t('counter.repair') }, plain('scrap')];
  if (!asksWear) return (['grinding', 'scrap', 'changeLine', 'wrongTake'] as const).map(plain);
  return [
    ...(['worn', 'chipped'] as const).flatMap((wear): WayBack[] => [
      { wear, reason: 'grinding', label: t('tool.toRegrind', { wear: t(`tool.wear.${wear}`) }) },
      { wear, reason: 'scrap', label: t('tool.toScrap', { wear: t(`tool.wear.${wear}`) }) },
    ]),
    { wear: 'broken', reason: 'scrap', label: t('tool.wear.broken') },
    { wear: 'good', reason: 'changeLine', label: t('tool.wear.good') },
    plain('wrongTake'),
  ];
}

interface Booking {
  userId: number;
  quantity: number;
  job?: { orderId: number; stepId: number; machineId: number } | null;
}

/** Gives the place to put them. */
export async function giveBack(pile: PileRow, { reason, wear }: WayBack, { userId, quantity, job }: Booking) {
  const { code, productId, condition } = pile;
  const pieces = code ? { code } : { productId, condition, quantity };
  return (await submit(routes.return, { ...pieces, userId, reason, wear, orderId: job?.orderId })).place;
}

/** Gives the limits' warnings. */
export async function take(pile: PileRow, replacesBroken: boolean, { userId, quantity, job }: Booking) {
  const { productId, status, place, placeId, condition, holderId, code } = pile;
  const pieces = { userId, quantity, condition, codes: code ? [code] : null, machineId: job?.machineId };
  if (isParked(pile)) {
    await submit(routes.takeAgain, { ...pieces, productId, status, place, placeId, holderId });
    return [];
  }
  const taken = { ...pieces, stepId: job?.stepId, replacesBroken };
  const { warnings = [] } = await (place === 'slot'
    ? submit(routes.take, { ...taken, slotId: placeId ?? 0 })
    : submit(routes.issue, { ...taken, storeroomId: placeId ?? 0, productId }));
  return warnings.map(({ message }) => message);
}
