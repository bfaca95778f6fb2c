/** An optional sign, an integer without leading zeros, and optional decimals. Stricter than `Number`, which takes '' and '0x1F'. */
export const isNumberText = (text: string) => /^[+-]?(0|[1-9]\d*)(\.\d+)?$/.test(text);

/** A number as people type it: full-width digits and commas between thousands are fine. Undefined if it is in doubt. */
export function readTypedNumber(typed: string): number | undefined {
  const text = typed.normalize('NFKC').replaceAll('。', '.').trim();
  const plain = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text) ? text.replaceAll(',', '') : text;
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : undefined;
}
