// Whether a price's header says that it includes tax.
import { taxSides, type TaxSide } from '@shared/catalogue/tax';
import type { Work } from '@server/core/context';
import { Refusal } from '@server/core/refusal';
import { sideOf } from '../prices/tax-basis';
import { taxBasisOf } from '../prices/terms';
import type { ProductSheet } from './columns';

export function sideInHeader(header: string): TaxSide | undefined {
  if (/(?:不含|[未无無])[税稅]|[税稅]前|\b(?:net|excl?|ex vat|without)\b/i.test(header)) return 'net';
  return /含[税稅]|\b(?:gross|incl?|with tax)\b/i.test(header) ? 'gross' : undefined;
}

/** A product sheet's prices are stored as they are, so they must be of the kind that the factory keeps. */
export async function requireOwnSide({ tx, t }: Work, sheet: ProductSheet) {
  const header = sheet.headerOf('price') ?? '';
  const stated = sideInHeader(header);
  const basis = stated && (await taxBasisOf(tx));
  if (basis && sideOf(basis) !== stated)
    throw new Refusal('excel.error.otherSide', { header, side: t(taxSides.label(sideOf(basis))) });
}
