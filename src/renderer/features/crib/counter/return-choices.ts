// A return's wear and its reason are asked as one choice, so that saying the wear costs nothing.
import type { Translate } from '@shared/core/i18n/messages';
import { hasToolLists } from '@shared/crib/travellers';
import { returnReasons, type ReturnReason } from '@shared/stock/tool-flow';
import { reasonOf, wears, type Wear } from '@shared/stock/wear';
import { queryClient, useRead } from '@renderer/api/queries';

export interface ReturnChoice {
  reason: ReturnReason;
  wear?: Wear | null;
}

/** In the order of their keys: the everyday ones first, then those that take Shift. */
const withWear: readonly ReturnChoice[] = [
  { wear: 'worn', reason: 'grinding' },
  { wear: 'worn', reason: 'scrap' },
  { wear: 'good', reason: 'changeLine' },
  { wear: null, reason: 'wrongTake' },
  { wear: 'chipped', reason: 'grinding' },
  { wear: 'chipped', reason: 'scrap' },
  { wear: 'broken', reason: 'scrap' },
];

const reasonsAlone: readonly ReturnChoice[] = withWear.slice(0, 4).map(({ reason }) => ({ reason, wear: null }));

/** A key gives the same reason either way. */
export const returnChoices = (asksWear: boolean) => (asksWear ? withWear : reasonsAlone);

// Kept while no page asks, so that only the first form of a session has to wait for it.
queryClient.setQueryDefaults([hasToolLists.path], { gcTime: Infinity });

export const useAsksWear = () => useRead(hasToolLists, {}, { quiet: true }).data ?? false;

export const isChoice = (
  choice: ReturnChoice,
  { reason, wear }: { reason?: ReturnReason | null; wear?: Wear | null },
) => choice.reason === reason && (choice.wear ?? null) === (wear ?? null);

export function choiceText({ reason, wear }: ReturnChoice, t: Translate) {
  if (!wear) return t(returnReasons.label(reason));
  if (reasonOf({ wear })) return t(wears.label(wear));
  return t(reason === 'grinding' ? 'tool.toRegrind' : 'tool.toScrap', { wear: t(wears.label(wear)) });
}
