import type { Translate } from '@shared/core/i18n/messages';
import { amountOf } from '@shared/core/unit-prices';

/** A product's own words for a pack and a piece, or else the general ones. */
export const unitsOf = (
  { packUnit, pieceUnit }: { packUnit?: string | null; pieceUnit?: string | null },
  t: Translate,
) => ({
  pack: packUnit || t('product.pack'),
  piece: pieceUnit || t('product.piece'),
});

/** What the server will make of a quantity and a unit price as they are typed. Undefined until both are numbers. */
export const yuanFor = (quantity: unknown, price: unknown) =>
  typeof quantity === 'number' && typeof price === 'number'
    ? amountOf(quantity, Math.round(price * 10_000)) / 100
    : undefined;
