import type { Translate } from '@shared/core/i18n/messages';

/** A product's own words for a pack and a piece, or else the general ones. */
export const unitsOf = (
  { packUnit, pieceUnit }: { packUnit?: string | null; pieceUnit?: string | null },
  t: Translate,
) => ({
  pack: packUnit || t('product.pack'),
  piece: pieceUnit || t('product.piece'),
});
