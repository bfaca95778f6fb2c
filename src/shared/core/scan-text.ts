// How a scan field reads what it is given.

/** What a scanner typed, before a Chinese input method widened its characters and changed its punctuation. */
export const asScanned = (typed: string) =>
  typed.normalize('NFKC').replaceAll('、', '/').replaceAll('。', '.').replaceAll('——', '_').trim();

/**
 * Equal for codes that a scan cannot tell apart: those that differ only in letter case, width, spaces or invisible marks.
 * These keys are stored in `codeSpelling`, so a change here needs a migration that fills that table again.
 */
export const scanKey = (code: string) =>
  asScanned(code)
    .replace(/[\s\p{Cf}]/gu, '')
    .toUpperCase();

export const mostTypedQuantity = 999;

/** Typed into a scan field, such a number is a quantity, so no code may look like one. */
export const readsAsQuantity = (text: string) =>
  /^(0|[1-9]\d*)$/.test(scanKey(text)) && +scanKey(text) <= mostTypedQuantity;
