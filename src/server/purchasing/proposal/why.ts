import type { Translate } from '@shared/core/i18n/messages';
import { jobMarginDays } from '@shared/purchasing/reorder';
import type { Figures } from './proposal';

function causeOf({ quantity, laterShort, reorderPoint, extraNeed, minStock, leadUse, safetyStock }: Figures) {
  if (quantity === 0) return laterShort > 0 ? 'later' : reorderPoint > 0 ? 'enough' : 'unwanted';
  if (extraNeed > 0) return 'jobs';
  return minStock >= leadUse + safetyStock ? 'minimum' : 'use';
}

/** Why a product is proposed, or why not, in a sentence. */
export function whyOf(figures: Figures, t: Translate) {
  const { minStock, reorderPoint, dailyUse, leadDays, leadUse, safetyStock, jobNeed, laterShort } = figures;
  const have = (['inStock', 'atGrinder', 'onOrder', 'drafted'] as const)
    .filter((part) => part === 'inStock' || figures[part] > 0)
    .map((part) => t(`purchase.have.${part}`, { pieces: figures[part] }))
    .join(' + ');
  const days = leadDays + jobMarginDays;
  const named = { have, days, minStock, reorderPoint, dailyUse, leadDays, leadUse, safetyStock, jobNeed, laterShort };
  return t(`purchase.why.${causeOf(figures)}`, named);
}
