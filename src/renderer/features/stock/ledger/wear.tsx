import type { Translate } from '@shared/core/i18n/messages';
import type { PileRow } from '@shared/stock/piles';
import { wears } from '@shared/stock/wear';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';

type Worn = Pick<PileRow, 'wear' | 'lifeLeft'> & Partial<Pick<PileRow, 'status'>>;

/** Once a tool is out again, only its remaining life is still news. */
export function wearText({ wear, lifeLeft, status }: Worn, t: Translate) {
  const isOut = status === 'inUse' || status === 'personalStorage' || status === 'publicStorage';
  if (lifeLeft != null) return t(isOut ? 'tool.lifeLeft' : 'tool.stillGoodWith', { percent: lifeLeft });
  return wear && !isOut ? t(wears.label(wear)) : '';
}

export function WearTag({ of }: { of: Worn }) {
  const text = wearText(of, useT());
  return text && <ColourTag colour={wears.colour(of.wear ?? 'good')}>{text}</ColourTag>;
}
