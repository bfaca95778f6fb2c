// A return's wear and its reason are asked as one choice, so that saying the wear costs nothing.
import type { Translate } from '@shared/core/i18n/messages';
import { returnReasons, type ReturnReason } from '@shared/stock/tool-flow';
import { reasonOf, wears, type Wear } from '@shared/stock/wear';

export interface ReturnChoice {
  reason: ReturnReason;
  wear?: Wear | null;
}

/** In the order of their keys: the everyday ones first, then those that take Shift. */
export const returnChoices: readonly ReturnChoice[] = [
  { wear: 'worn', reason: 'grinding' },
  { wear: 'worn', reason: 'scrap' },
  { wear: 'good', reason: 'changeLine' },
  { wear: null, reason: 'wrongTake' },
  { wear: 'chipped', reason: 'grinding' },
  { wear: 'chipped', reason: 'scrap' },
  { wear: 'broken', reason: 'scrap' },
];

export const isChoice = (
  choice: ReturnChoice,
  { reason, wear }: { reason?: ReturnReason | null; wear?: Wear | null },
) => choice.reason === reason && (choice.wear ?? null) === (wear ?? null);

export function choiceText({ reason, wear }: ReturnChoice, t: Translate) {
  if (!wear) return t(returnReasons.label(reason));
  if (reasonOf({ wear })) return t(wears.label(wear));
  return t(reason === 'grinding' ? 'tool.toRegrind' : 'tool.toScrap', { wear: t(wears.label(wear)) });
}
