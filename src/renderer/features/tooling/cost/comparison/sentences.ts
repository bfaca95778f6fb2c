import { productTitle } from '@shared/catalogue/products';
import type { Received } from '@shared/core/api/route';
import type { Translate } from '@shared/core/i18n/messages';
import type { comparisons } from '@shared/tooling/comparison';
import { formatNumber } from '@renderer/kit/format';

export type Comparison = Received<typeof comparisons.offered>[number];

/** An estimate has no fen. */
export const inWholeYuan = (yuan = 0) => formatNumber(Math.round(yuan) + 0);

export function leadOf(t: Translate, { verdict, sides, yearlySaving }: Comparison) {
  const [first, second] = [productTitle(sides[0]), productTitle(sides[1])];
  const { amount, least, most } = yearlySaving ?? {};
  const lacking = sides.filter((side) => (verdict === 'noPrice' ? side.price === 0 : side.piecesPerEdge === null));
  return t(`comparison.lead.${verdict}`, {
    first,
    second,
    amount: inWholeYuan(amount),
    least: inWholeYuan(least),
    most: inWholeYuan(most),
    names: lacking.map(productTitle).join(' / '),
  });
}

/** What would settle it, and what the verdict leaves out. */
export function remarksOf(t: Translate, { verdict, sides, moreTools, cheaperToolId, cycleTime }: Comparison) {
  const cheaperTool = sides.find(({ productId }) => productId === cheaperToolId);
  const isJudged = verdict === 'saving' || verdict === 'unclear';
  return [
    verdict === 'tooFew' && t('comparison.untilMeasured', { tools: moreTools ?? 0 }),
    verdict === 'unclear' && (moreTools ? t('comparison.untilSettled', { tools: moreTools }) : t('comparison.equal')),
    cheaperTool && t('comparison.cheaperTool', { name: productTitle(cheaperTool) }),
    verdict === 'saving' && sides[0].isListed && t('comparison.alreadyListed'),
    isJudged && cycleTime !== 'counted' && t(`comparison.cycleTime.${cycleTime}`),
  ].filter(Boolean);
}
