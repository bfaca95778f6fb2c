import type { PileRow } from '@shared/stock/piles';
import { t } from '../api/texts';
import { dotted } from './words';

/** A pile's `id` is its oldest piece's, and changes when someone takes that. */
export const keyOf = ({ productId, status, place, placeId, condition, code }: PileRow) =>
  [productId, status, place, placeId, condition, code].join();

export const placeOf = ({ placeName, bins }: PileRow) => `${placeName} ${bins ?? ''}`.trim();

export const isParked = ({ status }: PileRow) => status === 'personalStorage' || status === 'publicStorage';

/** What tells its pieces from new ones in stock. */
export const kindOf = (pile: PileRow) =>
  dotted(
    isParked(pile) && t('bench.tool.parked'),
    pile.wear === 'good' ? t('tool.wear.good') : pile.condition !== 'new' && t(`tool.condition.${pile.condition}`),
    typeof pile.lifeLeft === 'number' && t('bench.tool.lifeLeft', { percent: pile.lifeLeft }),
  );
