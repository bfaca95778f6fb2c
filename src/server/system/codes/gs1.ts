// A maker's article number (GTIN) reaches a scan field in many spellings, by symbology and by the scanner's settings.
import { parseBarcode } from 'gs1-barcode-parser-mod';
import { isGTIN, isValid } from 'gtin';
import { asScanned } from '@shared/core/scan-text';

/** Such as `]E0`, which a scanner may send first. A Chinese input method turns its bracket into `】`. */
const symbologyIdentifier = /^[\]】][A-Za-z]\d/;

const isArticleNumber = (digits: string) => digits !== '' && isGTIN(digits) && isValid(digits);

function elementsOf(text: string) {
  try {
    return new Map(parseBarcode(text).parsedCodeItems.map(({ ai, data }) => [ai, String(data)]));
  } catch {
    // Most of what is scanned is no GS1 code.
    return undefined;
  }
}

/** The article number, with 14 digits, and the batch in an EAN, UPC-A, ITF-14 or GS1 element string. */
export function readGs1(scanned: string) {
  const text = asScanned(scanned).replace(symbologyIdentifier, '').replaceAll(' ', '');
  if (isArticleNumber(text)) return { gtin: text.padStart(14, '0'), batch: '' };
  const elements = elementsOf(text);
  const gtin = elements?.get('01') ?? '';
  return isArticleNumber(gtin) ? { gtin, batch: elements?.get('10') ?? '' } : undefined;
}

/** The ways in which a scan's article number may be stored, the shortest first. None if it holds no such number. */
export function gtinSpellings(scanned: string) {
  const gtin = readGs1(scanned)?.gtin;
  if (!gtin) return [];
  const lengths = [8, 12, 13, 14].filter((length) => Number(gtin.slice(0, 14 - length)) === 0);
  return [...lengths.map((length) => gtin.slice(-length)), `01${gtin}`];
}
