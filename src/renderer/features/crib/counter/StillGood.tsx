import type { PileRow } from '@shared/stock/piles';
import { useT } from '@renderer/state/i18n';

/** Where a still-good piece lies, which should be used up before a new one. */
export function StillGood({ piece }: { piece: PileRow['stillGood'] }) {
  const t = useT();
  if (!piece) return null;
  const { place, lifeLeft: percent } = piece;
  return (
    <span className="counter-still-good">
      {percent === null ? t('tool.stillGoodAt', { place }) : t('tool.stillGoodAtWith', { place, percent })}
    </span>
  );
}
